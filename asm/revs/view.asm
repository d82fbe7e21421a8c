\ ******************************************************************************
\ Keeps the game's view of the road sound in hairpins and over crests.
\ ******************************************************************************

PLAYER_POINT = 13       \ The player's own place in the scan of an edge
NEAR_POINTS  = 3        \ How far before that the nearest point can be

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
\  Arguments: C flag    Set if the point before this one was off screen too
\ ******************************************************************************

.ScanOffView
{
 PHP
 LDA scanCount
 CMP #PLAYER_POINT - NEAR_POINTS
 BCS behind
 PLP
 JMP ScanNextPoint
.behind
 PLP
 BCS finished
 JMP ScanLastPoint
.finished
 RTS
}

\ ******************************************************************************
\       Name: HideDips
\       Type: Subroutine
\   Category: View
\    Summary: Lift the edge points that a crest hides up to just above it
\ ------------------------------------------------------------------------------
\ The game works down the screen from the horizon, and drops each point that is
\ no lower than the last. Left alone, it would draw a hidden dip in place of the
\ crest in front of it.
\
\  Arguments: X         The edge point on the horizon
\             Y         The nearest edge point
\    Returns: By way of TestEdgePoint
\  Preserves: X
\ ******************************************************************************

.HideDips
{
 STX operand + 1
.crest
 LDA edgeLine,Y
.further
 DEY
 BMI done
 CPY operand + 1
 BCC done
 BEQ done
 CMP edgeLine,Y
 BMI crest
 BEQ further
 PHA
 CLC
 ADC #1
 STA edgeLine,Y
 PLA
 JMP further
.done
 JMP TestEdgePoint
}
