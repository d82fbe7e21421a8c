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
OVER_REV_DRAG    = 40   \ In too low a gear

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

 LDA sessionAutoGears   \ Change gear at either end of the useful revs
 ORA finishTimer        \ The autopilot never changes gear
 BEQ geared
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
 LDA throttle
 BEQ pulling
 LDY revs               \ At 255, the limiter cuts the engine
 INY
 TYA
 BEQ pulling
 LDA revs               \ The pull is the torque, by the gear, by the throttle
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
\       Cost: About 700 cycles
\ ******************************************************************************

.ChangeSpeed
{
 JSR RiseAhead          \ A sixteenth of this is gravity's pull in a tick
 LDA value + 1
 LDY #4
.halve
 CMP #&80               \ Copy the sign to the carry, for a signed shift
 ROR A
 ROR value
 DEY
 BNE halve
 STA value + 1
 SEC
 LDA forwardSpeed
 SBC value
 STA forwardSpeed
 LDA forwardSpeed + 1
 SBC value + 1
 STA forwardSpeed + 1

 LDA pull               \ The engine, which pushes backwards in reverse
 LDY gear
 ASSERT REVERSE_GEAR = 0
 CPY #1
 JSR push

 LDA sessionFrontWing   \ The air and the tyres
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
 LDY revs
 INY
 BNE drag
 ADC #OVER_REV_DRAG     \ The carry is clear
.drag
 JSR resist

 BIT onGrass
 BPL brakes
 LDA mph                \ This holds the car to about 45 mph
 JSR resistTwice
.brakes
 LDY brake              \ The brakes use 7/8 of twice the front's grip
 BEQ done
 LDA axleGrip
 JSR Multiply
 STA value
 LSR A
 LSR A
 LSR A
 EOR #&FF
 SEC
 ADC value

.resistTwice
 PHA
 JSR resist             \ And again by falling in
 PLA
.resist                 \ Bring the speed nearer to zero by A
 LDY forwardSpeed + 1
 STY temp
 CPY #&80
 JSR push
 EOR temp               \ If it has changed sign, the car has stopped
 BPL done
 LDA #0
 STA forwardSpeed
 STA forwardSpeed + 1
.done
 RTS

.push                   \ Add A if the carry is set, or else subtract it, and
                        \ return the speed's high byte
 LDY #0
 BCS forwards
 EOR #&FF               \ Subtracting is adding the complement, and one
 DEY
.forwards
 CPY #&80
 ADC forwardSpeed
 STA forwardSpeed
 TYA
 ADC forwardSpeed + 1
 STA forwardSpeed + 1
 RTS
}
