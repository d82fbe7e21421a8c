\ ******************************************************************************
\ Keeps the game's view of the road sound in hairpins.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ScanOffView
\       Type: Subroutine
\   Category: View
\    Summary: Keep scanning an edge until the scan has come near the player
\ ------------------------------------------------------------------------------
\ The game stops at the first point that is off screen and further away than an
\ earlier one, taking it to be behind the car. The far side of a hairpin can be
\ closer than the bend itself, which would stop the scan short of the player.
\
\  Arguments: Y         The point
\ ******************************************************************************

.ScanOffView
{
 LDA scanCount
 CMP #FAR_POINTS
 BCS nearPlayer
 JMP ScanNextPoint
.nearPlayer
 LDA edgeYaw - 1,Y      \ The patch took the place of this
 JMP ScanWindUp
}

\ ******************************************************************************
\       Name: CutFoldBack
\       Type: Subroutine
\   Category: View
\    Summary: Start drawing the road this side of where it turns back on itself
\ ------------------------------------------------------------------------------
\ The game draws from the highest edge point to the nearest. If the way out of a
\ hairpin climbs, that takes in road that is coming towards the player, with its
\ edges swapped over, so that grass is drawn for tarmac and tarmac for grass.
\
\    Returns: By way of DrawRoad
\ ******************************************************************************

.CutFoldBack
{
 LDX #LAST_FAR_POINT
 LDA #0
 STA highest

.point                  \ Work outwards, keeping the highest point so far in Y
 LDA edgeYaw,X
 CMP edgeYaw + LEFT_POINTS,X
 BMI swapped
 LDA edgeLine,X
 CMP edgeLine + LEFT_POINTS,X
 BCS compare
 LDA edgeLine + LEFT_POINTS,X
.compare
 CMP highest
 BCC next
 STA highest
 TXA
 TAY
.next
 DEX
 CPX horizonPoint
 BPL point
.draw
 JMP DrawRoad

.swapped
 LDA highest
 BEQ draw               \ The player is in the thick of the bend
 STY horizonPoint
 STA edgeLine,Y
 STA edgeLine + LEFT_POINTS,Y
 BNE draw               \ Always taken
}
