\ ******************************************************************************
\ Steering assistance. The autopilot holds the wheel, and the driver says where
\ on the road to be: on the racing line, or over to one side of it.
\ ******************************************************************************

\ ******************************************************************************
\       Name: AssistSteering
\       Type: Subroutine
\   Category: Controls
\    Summary: Replace the driver's steering with the autopilot's, if that is
\             wanted and the car is going the right way. SPACE takes the wheel
\             back
\ ------------------------------------------------------------------------------
\  Arguments: A         Where the driver wants to be, from -127 (the left edge)
\                       to 127
\       Cost: About 2,000 cycles, in odd ticks only
\ ******************************************************************************

.AssistSteering
{
 TAX
 LDA keysDown
 AND #KEY_QUICK
 ORA backwards
 BNE done
 LDA gear
 ASSERT REVERSE_GEAR = 0
 AND sessionAssist
 BEQ done
 LDA ticks              \ As the autopilot does, act just after each sighting
 LSR A
 BCC hold

 JSR OpenLimits
 TXA                    \ Bring in the limit on the far side from the driver's
                        \ wish, twice as far as the wish goes
 LDX #0
 ASL A
 BCS side
 INX
.side
 EOR #&FF
 JSR LimitLine
 STA lineLimit,X
 JSR SteerToLine
 STA assisted
.hold
 LDA assisted
 STA steering
.done
 RTS
}
