\ ******************************************************************************
\ Keeps the game's view of the road sound over crests.
\ ******************************************************************************

\ ******************************************************************************
\       Name: HideDips
\       Type: Subroutine
\   Category: View
\    Summary: Lift the edge points that a crest hides up to just above it
\ ------------------------------------------------------------------------------
\  Arguments: X         The edge point on the horizon
\    Returns: By way of TestEdgePoint
\  Preserves: X
\      Notes: The game works down the screen from the horizon, and drops each
\             point that is no lower than the last. Left alone, it would draw a
\             hidden dip in place of the crest in front of it.
\ ******************************************************************************

.HideDips
{
 STX operand + 1
 LDY #LAST_FAR_POINT    \ Those nearer are beside the player, and hide nothing
 CPX #LEFT_POINTS
 BCC crest
 LDY #LAST_FAR_POINT + LEFT_POINTS
.crest                  \ Work outwards, with A the highest line so far
 LDA edgeLine,Y
.further
 DEY
 CPY operand + 1
 BMI done               \ A signed test, as Y is &FF after point 0
 CMP edgeLine,Y
 BMI crest              \ This point is higher still
 BEQ further
 PHA
 ADC #0                 \ The comparison set the carry, so this is a line higher
 STA edgeLine,Y
 PLA
 JMP further
.done
 JMP TestEdgePoint
}
