\ ******************************************************************************
\ The autopilot, which works the same wheel and pedals as a person. It takes the
\ rivals' advice on speed and traffic, and steers at a point down the road.
\ ******************************************************************************

AUTOPILOT_PACE = 240
LIFT_LOCK      = 100
BRAKE_LOCK     = 120
CRAWL_MPH      = 30
AIM_TICKS = 9           \ It looks this far ahead, and a segment more

\ ******************************************************************************
\       Name: Autopilot
\       Type: Subroutine
\   Category: Controls
\    Summary: Set steering, throttle and brake
\ ******************************************************************************


.Autopilot
{
 LDA ticks              \ It acts just after each sighting
 LSR A
 BCC todo5
 RTS
.todo5
 LDY playerIndex
 LDA #AUTOPILOT_PACE
 JSR GuideCar

 LDX #0
 STX throttle
 STX brake
 LDA wishSpeed
 SEC
 SBC mph
 BCS pedal
 EOR #&FF
 INX
.pedal
 CMP #4                 \ Four mph out is a pedal to the floor
 BCC todo6
 LDA #255
.todo6
 LSR A
 ROR A
 ROR A
 BCC todo7
 LDA #255
.todo7
 STA throttle,X
 LDA steering           \ Near full lock it is running wide: lift, then brake
 BPL todo8
 EOR #&FF
.todo8
 CMP #LIFT_LOCK
 BCC steer
 LDY mph
 CPY #CRAWL_MPH
 BCC steer
 LSR throttle
 CMP #BRAKE_LOCK
 BCC steer
 LDA #0
 STA throttle
 LDA brake
 ORA #96
 STA brake

.steer
 LDA #AIM_TICKS
 LDY mph
 JSR Multiply
 TAY
 CLC
 LDA product
 ADC carProgress
 STA placeProgress
 TYA
 ADC playerSlot
 TAY
 INY
 TYA
 AND #RING_MASK
 STA placeSlot

 DEY                    \ A knot holds the line at its end
 DEY
 TYA
 AND #RING_MASK
 TAY
 LDA ringLine,Y
 JSR LimitLine
 CLC                    \ Close a quarter of the difference
 ADC aimLine
 ROR A
 CLC
 ADC aimLine
 ROR A
 STA aimLine
 STA placeLine

 JSR PlaceOnTrack
 JSR ProjectPoint
 SEC
 LDA yaw
 SBC heading
 STA value
 LDA yaw + 1
 SBC heading + 1
 STA value + 1
 PHA
 JSR NegateIfMinus
 LDA mph
 LSR A
 LSR A
 LSR A
 TAY
 LDA aimGain,Y
 JSR Scale
 LDA value
 LSR value + 1
 ROR A
 LSR value + 1
 ROR A
 LDY value + 1
 BNE todo9
 CMP #128
 BCC todo10
.todo9
 LDA #127
.todo10
 STA value
 PLA
 JSR NegateIfMinus
 LDA value
 LDY mph
 BNE todo11
 TYA                    \ Hold the wheel straight at rest
.todo11
 STA steering
 RTS
}
