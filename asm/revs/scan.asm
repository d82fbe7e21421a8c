\ ******************************************************************************
\ Steers the game's scan of each edge of the road, from far to near.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ProjectEdgePoint
\       Type: Subroutine
\   Category: View
\    Summary: Find an edge point's screen line, and set the game's rules for it
\ ------------------------------------------------------------------------------
\  Arguments: X         The point's coordinates, as for FindLine
\    Returns: By way of FindLine or FindFarLine
\  Preserves: X
\      Notes: This modifies two comparisons in the game, for the point in hand.
\
\             The game takes the highest point of all for the horizon. Going
\             downhill that can be one behind the car, and then it draws no
\             road. So a near point may not be the horizon.
\
\             It also stops at the first point that is off to one side and
\             further away than an earlier one, taking it to be behind the car.
\             The far side of a hairpin can be closer than the bend itself, so
\             a far point never counts as off to one side.
\ ******************************************************************************

.ProjectEdgePoint
{
 LDA scanCount          \ For a distant section this is its place in the list,
 CMP #FAR_POINTS        \ so it counts as far
 ASSERT SECTION_POINTS <= FAR_POINTS
 SBC scanCount          \ Only the borrow is left: &FF if far and 0 if near,
 STA HORIZON_BAR + 1    \ with the carry as it was
 ORA #HALF_VIEW
 STA SIDE_BAR + 1
 BCS near
 JMP FindFarLine
.near
 JMP FindLine
}
