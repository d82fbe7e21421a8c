\ ******************************************************************************
\ Steering for the player, at a point down the road. The autopilot, steering
\ assistance and the moments after the flag all use this.
\ ******************************************************************************

AUTOPILOT_PACE = 240    \ In 256ths of the track's speeds

\ ******************************************************************************
\       Name: autopilotPace
\       Type: Variable
\   Category: Controls
\    Summary: The autopilot's pace. A tool may change it in memory
\ ******************************************************************************

.autopilotPace
 EQUB AUTOPILOT_PACE

\ ******************************************************************************
\       Name: SlowDown
\       Type: Subroutine
\   Category: Controls
\    Summary: After the flag, coast, and brake for a bend or a slower car
\ ------------------------------------------------------------------------------
\       Cost: About 2,700 cycles, in odd ticks only
\ ******************************************************************************

.SlowDown
{
 LDA ticks              \ Act just after each sighting
 LSR A
 BCC act
 RTS
.act
 LDY playerIndex
 LDA autopilotPace
 JSR GuideCar
 LDA #0
 STA throttle
 LDY wishSpeed
 CPY mph
 SBC #0                 \ A borrow makes it 255
 STA brake              \ Then fall through into SteerToLine
}

\ ******************************************************************************
\       Name: SteerToLine
\       Type: Subroutine
\   Category: Controls
\    Summary: Steer for the racing line, within lineLimit
\ ------------------------------------------------------------------------------
\    Returns: A         The steering
\ ******************************************************************************

.SteerToLine
{
 LDA #AIM_TICKS         \ Find the place to aim at: speed times ticks is in
 LDY mph                \ 256ths of a segment
 JSR Multiply
 TAY
 CLC
 LDA product
 ADC carProgress
 STA placeProgress
 TYA
 ADC playerSlot
 AND #RING_MASK
 TAY                    \ Take the line here, and aim a segment further on
 CLC
 ADC #1
 AND #RING_MASK
 STA placeSlot
 LDA ringLine,Y
 JSR LimitLine
 CLC                    \ Close a quarter of the difference, by averaging twice
 ADC aimLine
 ROR A
 CLC
 ADC aimLine
 ROR A
 STA aimLine
 STA placeLine

 JSR PlaceOnTrack
 JSR ProjectPoint
 SEC                    \ Steer in proportion to its angle from the heading
 LDA yaw
 SBC heading
 STA value
 LDA yaw + 1
 SBC heading + 1
 STA value + 1
 PHP                    \ Keep the sign, and work with the size
 JSR NegateIfMinus
 LDA mph
 LSR A
 LSR A
 LSR A
 TAY
 LDA aimGain,Y
 JSR Scale
 LDA value              \ Divide by 4, and stop at 127
 LSR value + 1
 ROR A
 LSR value + 1
 ROR A
 LDY value + 1
 BNE fullLock
 CMP #128
 BCC signed
.fullLock
 LDA #127
.signed                 \ Give it back its sign
 PLP
 BPL right
 EOR #&FF
 CLC
 ADC #1
.right
 LDY mph
 BNE turn
 TYA                    \ Hold the wheel straight at rest
.turn
 STA steering
 RTS
}
