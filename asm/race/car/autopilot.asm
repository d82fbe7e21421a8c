\ ******************************************************************************
\ The autopilot, which works the same wheel and pedals as a person. It takes the
\ rivals' advice on speed and traffic, and steers at a point down the road.
\ ******************************************************************************

AUTOPILOT_PACE = 240    \ In 256ths of the track's speeds
WIDE_LOCK      = 126    \ Steering this hard, it is running wide
WIDE_BRAKE     = 160
CRAWL_MPH      = 30
LOOSE_SLIDE    = 6

\ ******************************************************************************
\       Name: autopilotPace
\       Type: Variable
\   Category: Controls
\    Summary: The autopilot's pace. A tool may change it in memory
\ ******************************************************************************

.autopilotPace
 EQUB AUTOPILOT_PACE

\ ******************************************************************************
\       Name: Autopilot
\       Type: Subroutine
\   Category: Controls
\    Summary: Set steering, throttle and brake. SteerToLine sets steering alone,
\             for the racing line within lineLimit, and returns it in A
\ ------------------------------------------------------------------------------
\       Cost: About 2,700 cycles, in odd ticks only
\ ******************************************************************************

.Autopilot
{
 LDA ticks              \ It acts just after each sighting
 LSR A
 BCC act
 RTS
.act
 LDY playerIndex
 LDA autopilotPace
 JSR GuideCar

 LDX #0                 \ Work one pedal, as hard as the speed is out
 STX throttle
 STX brake
 LDA wishSpeed
 SEC
 SBC mph
 BCS pedal              \ X is 0 for the throttle, and 1 for the brake
 EOR #&FF
 INX
.pedal
 CMP #4                 \ Four mph out is a pedal to the floor
 BCC scale
 LDA #255
.scale
 ROR A                  \ Times 64. With the carry set, 255 stays as it is
 ROR A
 ROR A
 STA throttle,X
 LDA axleSlide + 3      \ If the tail is stepping out, lift. The slide is in
 BPL slide              \ units of 2 mph
 EOR #&FF
.slide
 CMP #LOOSE_SLIDE
 BCC gripping
 LDA #0
 STA throttle
.gripping
 LDA steering           \ If it is running wide, lift and brake
 BPL lock
 EOR #&FF
.lock
 CMP #WIDE_LOCK
 BCC SteerToLine
 LDY mph
 CPY #CRAWL_MPH
 BCC SteerToLine
 LDA #0
 STA throttle
 LDA brake
 ORA #WIDE_BRAKE
 STA brake

.*SteerToLine

\ Find the place to aim at: speed times ticks is in 256ths of a segment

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
