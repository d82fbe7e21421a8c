\ ******************************************************************************
\ Keeps the far points of the road's edges on the screen.
\ ******************************************************************************

HIGHEST_LINE = 78       \ The game allows no higher horizon
LOWEST_LINE  = 24       \ Below any horizon. Not 0, as the game moves a distant
                        \ section's line with the car's pitch for a few frames
                        \ before it projects it again, and it must not wrap

\ ******************************************************************************
\       Name: FindFarLine
\       Type: Subroutine
\   Category: View
\    Summary: Find a far point's screen line, holding it within the view
\ ------------------------------------------------------------------------------
\  Arguments: X         The point's coordinates, as for FindLine
\    Returns: pointLine The line
\             C, N      Clear, which tells the game that the point can be seen
\  Preserves: X
\      Notes: The game gives up an edge at a point above or below the screen.
\             On a hill the way out of a hairpin is such a point, and it comes
\             first. The road under the car would then be drawn as grass, and
\             the game reads the surface from the picture.
\ ******************************************************************************

.FindFarLine
{
 JSR FindLine
 BCS low                \ Too steep to project: hide it behind the nearer road
 BMI low
 CMP #HIGHEST_LINE
 BCC notHigh
 LDA #HIGHEST_LINE
.notHigh
 CMP #LOWEST_LINE       \ This leaves N clear whenever it sets the carry
 BCS store
.low
 LDA #LOWEST_LINE
.store
 STA pointLine
 CLC
 RTS
}
