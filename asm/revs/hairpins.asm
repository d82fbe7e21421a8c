\ ******************************************************************************
\ Keeps the game's view of the road sound in hairpins.
\ ******************************************************************************

\ ******************************************************************************
\       Name: CutFoldBack
\       Type: Subroutine
\   Category: View
\    Summary: Start drawing the road this side of where it turns back on itself
\ ------------------------------------------------------------------------------
\    Returns: By way of DrawRoad
\      Notes: The game draws from the highest edge point to the nearest. If the
\             way out of a hairpin climbs, that takes in road that is behind
\             the player, or coming back with its edges swapped over, so that
\             grass is drawn for tarmac and tarmac for grass.
\ ******************************************************************************

.CutFoldBack
{
 LDX #LAST_FAR_POINT
 LDA #0
 STA highest

.point                  \ Work outwards, keeping the highest point so far in Y
 LDA edgeYaw,X
 CMP edgeYaw + LEFT_POINTS,X
 BMI turnsBack          \ The right edge is to the left of the left edge
 CLC
 ADC #QUARTER_TURN
 BMI turnsBack          \ It is more than a quarter of a turn from ahead

 LDA edgeLine,X         \ Take the higher of the two edges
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
 BPL point              \ A signed test, as X is &FF after point 0
.draw
 JMP DrawRoad

.turnsBack
 LDA highest
 BEQ draw               \ The player is in the thick of the bend
 STY horizonPoint       \ Make the highest point before it the horizon, for both
 STA horizonLine        \ edges
 STA edgeLine,Y
 STA edgeLine + LEFT_POINTS,Y
 BNE draw               \ Always taken
}
