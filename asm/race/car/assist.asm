\ ******************************************************************************
\ Steering assistance. The autopilot holds the wheel, and the driver says where
\ on the road to be: on the racing line, or over to one side of it.
\ ******************************************************************************

\ ******************************************************************************
\       Name: assistWish
\       Type: Variable
\   Category: Controls
\    Summary: Where the driver has lately wanted to be, plus 128
\ ******************************************************************************

.assistWish
 EQUB 128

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

 TXA                    \ Three quarters of the wish is room enough to pass
 EOR #128
 STA temp
 LSR A
 ADC #64
 ADC temp
 ROR A

\ It takes hold gradually, so that a tap or a late correction does little: close
\ an eighth of the difference

 LDY #3
.ease
 CLC
 ADC assistWish
 ROR A
 DEY
 BNE ease
 STA assistWish

 JSR OpenLimits
 LDA assistWish         \ Bring in the limit on the far side from the wish,
                        \ twice as far as the wish goes
 EOR #128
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
 CLC                    \ At full lock, 127 either way, power would only send
                        \ the car wider
 ADC #1
 AND #&FD
 CMP #&80
 BNE done
 LSR throttle
 LSR throttle
.done
 RTS
}
