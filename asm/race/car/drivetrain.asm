\ ******************************************************************************
\ What makes the player's car go and stop: engine, gears, brakes, drag and
\ hills.
\ ******************************************************************************

CHANGE_UP_REVS   = 244
CHANGE_DOWN_REVS = 160
REVERSE_MPH      = 8    \ Reverse will not engage above this
BODY_DRAG        = 85   \ Each two notches of wing add one
TOW_DRAG         = 28   \ Less in a slipstream
ROLLING_DRAG     = 3

\ ******************************************************************************
\       Name: ChangeUp
\       Type: Subroutine
\   Category: Driving model
\    Summary: Select the next gear up; ChangeDown selects the next down
\ ******************************************************************************

.ChangeUp
 LDA gear
 CMP #TOP_GEAR
 BCS changed
 INC gear
.changed
 RTS

.ChangeDown
 LDX gear
 DEX
 BMI changed
 BNE select             \ Only reverse needs a check
 LDA mph
 CMP #REVERSE_MPH
 BCS changed
.select
 STX gear
 RTS

\ ******************************************************************************
\       Name: RunEngine
\       Type: Subroutine
\   Category: Driving model
\    Summary: Find the revs and the engine's pull, changing gear if that is
\             automatic
\ ------------------------------------------------------------------------------
\       Cost: About 320 cycles
\ ******************************************************************************

.RunEngine
{
 LDX gear               \ X keeps the gear that the tick began in
 LDA gearRatio,X
 LDY mph
 JSR Multiply
 CMP #32                \ The ratio is in 32nds, so this would pass 255
 BCC turning
 LDA #255
 BNE store              \ Always
.turning
FOR shift, 1, 3
 ASL product
 ROL A
NEXT
.store
 STA revs

 LDA sessionAutoGears
 BNE automatic
 LDA sessionMode
 CMP #MODE_DEMO
 BEQ automatic
 LDA finishTimer
 BEQ geared
.automatic
 TXA
 BEQ geared             \ Reverse is always the driver's choice
 LDA revs
 CMP #CHANGE_UP_REVS
 BCC slow
 JSR ChangeUp
.slow
 LDA revs
 CMP #CHANGE_DOWN_REVS
 BCS geared
 CPX #2                 \ Never down from first
 BCC geared
 DEC gear

.geared
 LDA revs
 CMP #255               \ The limiter cuts the engine
 LDA #0                 \ A load leaves the carry alone
 BCS pulling
 LDA revs
 LSR A
 LSR A
 LSR A
 LSR A
 TAY
 LDA torque,Y
 LDY gearPull,X
 JSR Multiply
 LDY throttle
 JSR Multiply
.pulling
 STA pull
 RTS
}

\ ******************************************************************************
\       Name: ChangeSpeed
\       Type: Subroutine
\   Category: Driving model
\    Summary: Add the engine and gravity to the forward speed, then take off the
\             brakes and drag, which can stop the car but not reverse it
\ ------------------------------------------------------------------------------
\       Cost: About 750 cycles
\ ******************************************************************************

.ChangeSpeed
{
 LDX playerSlot         \ The road's fall over the player's segment
 INX
 TXA
 AND #RING_MASK
 TAY
 DEX
 SEC
 LDA pointYLo,X
 SBC pointYLo,Y
 STA value
 LDA pointYHi,X
 SBC pointYHi,Y
 STA value + 1
 LDA heading + 1        \ The share of it that lies along the car
 SEC
 SBC ringHeading,X
 CLC
 ADC #64
 JSR Resolve
 LDA #32                \ An eighth of that is gravity's pull in a tick
 JSR Scale
 LDX #forwardSpeed
 JSR AddValue

 LDA pull
 STA value
 LDY #0
 STY value + 1
 LDY gear
 ASSERT REVERSE_GEAR = 0
 DEY                    \ Negative only in reverse. X is still forwardSpeed
 JSR NegateIfMinus
 JSR AddValue

\ Add up in temp all that resists, beginning with the air and the tyres

 LDA sessionFrontWing
 CLC
 ADC sessionRearWing
 LSR A                  \ The odd notch rounds up, through the carry
 ADC #BODY_DRAG
 LSR slipstream         \ Its bits last until GuideCar next looks
 BCC air
 SBC #TOW_DRAG
.air
 LDY airLoad
 JSR Multiply
 CLC
 ADC #ROLLING_DRAG
 STA temp
 LDA #0
 STA temp + 1
 LDX #temp

 LDY brake              \ The brakes use 7/8 of twice the front's grip
 BEQ grass
 LDA axleGrip
 JSR Multiply
 STA value
 LSR A
 LSR A
 LSR A
 EOR #&FF
 SEC
 ADC value
 JSR resist
 JSR AddValue           \ Twice: resist has added it once
.grass
 BIT onGrass
 BPL gearing
 LDA mph                \ Twice this holds the car to about 45 mph
 JSR resist
 JSR AddValue
.gearing
 LDA revs
 CMP #255
 BCC oppose
 LDA #40                \ Too low a gear drags
 JSR resist

.oppose
 JSR LoadValue
 LDA forwardSpeed + 1   \ Give it the opposite sign to the speed
 PHA
 EOR #&80
 JSR NegateIfMinus
 LDX #forwardSpeed
 JSR AddValue
 PLA                    \ If the speed has changed sign, the car has stopped
 EOR forwardSpeed + 1
 BPL done
 LDA #0
 STA forwardSpeed
 STA forwardSpeed + 1
.done
 RTS

.resist                 \ Add A to the word at X
 STA value
 LDA #0
 STA value + 1
 JMP AddValue
}
