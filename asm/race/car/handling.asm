\ ******************************************************************************
\ How the player's car turns and slides.
\
\ The car is two equal masses, one on each axle, so each axle's sideways speed
\ can be treated alone. Every tick, each pair of tyres cancels as much of its
\ slip as its grip allows. A front that runs out of grip understeers; a rear
\ that does lets the tail go.
\ ******************************************************************************

FRONT_GRIP  = 92        \ 16.9 metres a second squared
REAR_GRIP   = 116       \ More, until the throttle or brakes use it
WING_BASE   = 73        \ Downforce with no wing; each notch adds two

\ ******************************************************************************
\       Name: DrivePlayer
\       Type: Subroutine
\   Category: Driving model
\    Summary: Move the player's car on by one tick
\ ------------------------------------------------------------------------------
\       Cost: About 3,500 cycles
\ ******************************************************************************


.DrivePlayer
{
 LDA crashTimer
 BEQ running
 DEC crashTimer
 BNE held
 JMP Recover

.running
 JSR RunEngine
 LDA countdown
 BEQ released
 LDA throttle           \ The clutch is down
 LSR A
 ADC #64
 STA revs
.held
 RTS

.released
 JSR FindGrip
 JSR ChangeSpeed
 LDX #forwardSpeed
 JSR WholeSpeed
 STA mph
 JSR TurnCar
 JSR GripRoad
 JMP MoveCar
}

\ ******************************************************************************
\       Name: WholeSpeed
\       Type: Subroutine
\   Category: Driving model
\    Summary: Give the size of a velocity in mph
\ ------------------------------------------------------------------------------
\  Arguments: X: its zero-page address
\    Returns: A and the Z flag
\  Preserves: X
\ ******************************************************************************


.WholeSpeed
 JSR LoadValue
 JSR NegateIfMinus
 LDA value
 ASL A
 LDA value + 1
 ROL A
 RTS

\ ******************************************************************************
\       Name: FindGrip
\       Type: Subroutine
\   Category: Driving model
\    Summary: Work out each axle's grip from speed, wings, pedals and surface
\ ******************************************************************************


.FindGrip
{
 LDA mph
 TAY
 JSR Multiply
 STA airLoad
 LDX #1
.axle
 ASSERT sessionRearWing = sessionFrontWing + 1
 LDA sessionFrontWing,X
 ASL A
 ADC #WING_BASE
 LDY airLoad
 JSR Multiply
 CLC
 ADC baseGrip,X
 BIT onGrass
 BPL todo26
 LSR A
.todo26
 STA axleGrip,X
 DEX
 BPL axle

 LDA brake              \ Braking takes a fifth of the rear's grip
 LSR A
 LSR A
 LSR A
 STA temp
 LDA pull               \ Power takes more the harder it pushes
 TAY
 JSR Multiply
 CMP temp
 BCS todo27
 LDA temp
.todo27
 BIT onGrass
 BPL todo28
 LSR A
.todo28
 EOR #&FF
 SEC
 ADC axleGrip + 1
 STA axleGrip + 1
 RTS

.baseGrip
 EQUB FRONT_GRIP, REAR_GRIP
}

\ ******************************************************************************
\       Name: HALF_MORE
\       Type: Macro
\   Category: Race
\    Summary: Add half of a signed zero-page word to value
\ ******************************************************************************


MACRO HALF_MORE word
 LDA word + 1
 CMP #&80
 ROR A
 TAY
 LDA word
 ROR A
 CLC
 ADC value
 STA value
 TYA
 ADC value + 1
 STA value + 1
ENDMACRO

\ ******************************************************************************
\       Name: TurnCar
\       Type: Subroutine
\   Category: Driving model
\    Summary: Turn by the difference between the axles' slides. The car keeps
\             its momentum, so some forward speed becomes slide and some slide
\             forward speed
\ ******************************************************************************


.TurnCar
{
 SEC
 LDA axleSlide
 SBC axleSlide + 2
 STA spin
 TAY
 LDA axleSlide + 1
 SBC axleSlide + 3
 STA spin + 1
 CMP #&80
 ROR A
 STA value + 1
 TYA
 ROR A
 STA value
 LDX #heading
 JSR AddValue

 LDA mph
 JSR swing
 LDA forwardSpeed + 1
 EOR #&80
 JSR NegateIfMinus
 LDX #axleSlide
 JSR AddValue
 LDX #axleSlide + 2
 JSR AddValue

 JSR WholeSpeed
 JSR swing
 LDA axleSlide + 3
 JSR NegateIfMinus
 LDX #forwardSpeed
 JMP AddValue

.swing                  \ A speed in A times the turn in radians
 LDX spin
 STX value
 LDX spin + 1
 STX value + 1
 JSR Scale
 HALF_MORE value
 RTS
}

\ ******************************************************************************
\       Name: GripRoad
\       Type: Subroutine
\   Category: Driving model
\    Summary: Let the tyres pull each axle's slide towards where its wheels
\             point
\ ------------------------------------------------------------------------------
\    Returns: skidding: non-zero if either axle ran out of grip
\ ******************************************************************************


.GripRoad
{
 LDA mph                \ The front wheels ask for a slide that is a share
 LSR A                  \ of the lock, which shrinks with speed
 LSR A
 CMP #steeringLockEnd - steeringLock
 BCC todo29
 LDA #steeringLockEnd - steeringLock - 1
.todo29
 TAY
 LDA steeringLock,Y
 TAY
 LDA steering
 BPL todo30
 EOR #&FF
 CLC
 ADC #1
.todo30
 JSR Multiply
FOR shift, 1, 4
 LSR A
 ROR product
NEXT
 STA value + 1
 LDA product
 STA value
 LDA steering
 EOR forwardSpeed + 1
 JSR NegateIfMinus

 HALF_MORE axleSlide + 2      \ They also castor halfway into a slide

 LDA #0
 STA skidding
 LDX #axleSlide
 LDY axleGrip
 JSR pullTowards
 LDA #0
 STA value
 STA value + 1
 LDX #axleSlide + 2
 LDY axleGrip + 1

.pullTowards
 STY temp
 SEC
 LDA value
 SBC 0,X
 STA value
 LDA value + 1
 SBC 1,X
 STA value + 1
 PHA
 JSR NegateIfMinus
 LDA value + 1
 LSR A
 BNE slip
 LDA value
 ROR A
 CMP temp
 BCC grip
.slip
 INC skidding
 LDA temp
 ASL A
 STA value
 LDA #0
 ROL A
 STA value + 1
.grip
 PLA
 JSR NegateIfMinus
 JMP AddValue
}

\ ******************************************************************************
\       Name: MoveCar
\       Type: Subroutine
\   Category: Driving model
\    Summary: Move the camera, which is over the rear axle, along and across the
\             heading
\ ******************************************************************************


.MoveCar
{
 LDA forwardSpeed + 1
 LDY mph
 LDX heading + 1
 JSR travel
 LDX #axleSlide + 2
 JSR WholeSpeed
 BEQ done
 TAY
 LDA heading + 1
 CLC
 ADC #64
 TAX
 LDA axleSlide + 3

.travel                 \ Y mph on the heading in X, reversed if A is minus
 STY count
 AND #&80
 STA temp
 TXA
 EOR temp
 PHA
 JSR component
 ADC fractionX
 STA fractionX
 TXA
 ADC cameraX
 STA cameraX
 TYA
 ADC cameraX + 1
 STA cameraX + 1
 PLA
 CLC
 ADC #64
 JSR component
 ADC fractionZ
 STA fractionZ
 TXA
 ADC cameraZ
 STA cameraZ
 TYA
 ADC cameraZ + 1
 STA cameraZ + 1
.done
 RTS

.component              \ Returns three bytes in A, X and Y, and C clear
 LDY heading
 JSR StepSine
 LDX #sine
 JSR LoadValue
 LDA count
 JSR Scale
 LDY #0
 LDX value + 1
 BPL todo31
 DEY
.todo31
 LDA value
 CLC
 RTS
}
