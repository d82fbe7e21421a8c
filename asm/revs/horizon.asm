\ ******************************************************************************
\ Keeps the horizon where it belongs on steep hills.
\ ******************************************************************************

HORIZON_DROP = 28       \ Lines that the horizon may sink below level, from 18

\ ******************************************************************************
\       Name: RaiseHorizon
\       Type: Subroutine
\   Category: View
\    Summary: Make an edge point the horizon, unless it is beside the player
\ ------------------------------------------------------------------------------
\ The game takes the highest point of all. Going downhill that can be one behind
\ the car, and then it draws no road.
\
\  Arguments: A         The point's screen line, which is the highest so far
\             Y         The point
\  Preserves: X, Y
\ ******************************************************************************

.RaiseHorizon
{
 PHA
 LDA scanCount
 CMP #FAR_POINTS
 PLA
 BCS done
 STA horizonLine
 STY horizonPoint
.done
 RTS
}
