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
 BNE held               \ A crashed car waits to be put back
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
 JSR FindGrip           \ Speed up or slow down, turn, grip and move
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
\  Arguments: X         Its zero-page address
\    Returns: A and the Z flag
\  Preserves: X
\ ******************************************************************************

.WholeSpeed
 JSR LoadValue
 JSR NegateIfMinus
 LDA value
 ASL A                  \ 128ths of a mph, so the top nine bits
 LDA value + 1
 ROL A
 RTS

\ ******************************************************************************
\       Name: FindGrip
\       Type: Subroutine
\   Category: Driving model
\    Summary: Work out each axle's grip from speed, wings, pedals and surface
\ ------------------------------------------------------------------------------
\       Cost: About 390 cycles
\ ******************************************************************************

.FindGrip
{
 LDA mph                \ Downforce goes with the square of the speed
 TAY
 JSR Multiply
 STA airLoad
 LDX #1
.axle
 ASSERT sessionRearWing = sessionFrontWing + 1
 LDA sessionFrontWing,X
 ASL A
 ADC #WING_BASE         \ The carry is clear, as a wing is at most MAX_WING
 LDY airLoad
 JSR Multiply
 CLC
 ADC baseGrip,X
 BIT onGrass
 BPL gripped
 LSR A                  \ Grass halves the grip
.gripped
 STA axleGrip,X
 DEX
 BPL axle

 LDA brake              \ Braking takes a fifth of the rear's grip
 LSR A
 LSR A
 LSR A
 STA temp
 LDA pull               \ Power takes more the harder it pushes
 BEQ idling
 TAY
 JSR Multiply
.idling
 CMP temp               \ Whichever is the more
 BCS used
 LDA temp
.used
 BIT onGrass
 BPL subtract
 LSR A
.subtract
 EOR #&FF               \ Take that from the rear's grip
 SEC
 ADC axleGrip + 1
 STA axleGrip + 1
 RTS

.baseGrip
 EQUB FRONT_GRIP, REAR_GRIP
}

\ ******************************************************************************
\       Name: TurnCar
\       Type: Subroutine
\   Category: Driving model
\    Summary: Turn by the difference between the axles' slides. The car keeps
\             its momentum, so some forward speed becomes slide and some slide
\             forward speed
\ ------------------------------------------------------------------------------
\       Cost: About 660 cycles
\ ******************************************************************************

.TurnCar
{
 SEC                    \ The spin is the front's slide less the rear's
 LDA axleSlide
 SBC axleSlide + 2
 STA spin
 TAY
 LDA axleSlide + 1
 SBC axleSlide + 3
 STA spin + 1
 CMP #&80               \ The heading changes by half the spin
 ROR A
 STA value + 1
 TYA
 ROR A
 STA value
 LDX #heading
 JSR AddValue

 LDA mph                \ Turning right leaves both axles sliding left
 JSR swing
 LDA forwardSpeed + 1
 EOR #&80
 JSR NegateIfMinus
 LDX #axleSlide
 JSR AddValue
 LDX #axleSlide + 2
 JSR AddValue

 JSR WholeSpeed         \ And the rear's slide swings round into forward speed
 BEQ halfAdded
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
 JSR Scale              \ That is A * spin / 256, times pi / 2, which is taken
                        \ as one and a half
 LDX #value             \ Falls through into AddHalf
}

\ ******************************************************************************
\       Name: AddHalf
\       Type: Subroutine
\   Category: Driving model
\    Summary: Add half of a signed zero-page word to value
\ ------------------------------------------------------------------------------
\  Arguments: X         Its address
\ ******************************************************************************

.AddHalf
 LDA 1,X
 CMP #&80               \ Copy the sign to the carry, for a signed shift
 ROR A
 TAY
 LDA 0,X
 ROR A
 CLC
 ADC value
 STA value
 TYA
 ADC value + 1
 STA value + 1
.halfAdded
 RTS

\ ******************************************************************************
\       Name: GripRoad
\       Type: Subroutine
\   Category: Driving model
\    Summary: Let the tyres pull each axle's slide towards where its wheels
\             point
\ ------------------------------------------------------------------------------
\    Returns: skidding  Non-zero if either axle ran out of grip
\       Cost: About 480 cycles
\ ******************************************************************************

.GripRoad
{
 LDA mph                \ The front wheels ask for a slide that is a share
 LSR A                  \ of the lock, which shrinks with speed
 LSR A
 CMP #steeringLockEnd - steeringLock
 BCC lock
 LDA #steeringLockEnd - steeringLock - 1
.lock
 TAX
 LDY steeringLock,X
 LDA steering
 BPL size
 EOR #&FF
 CLC
 ADC #1
.size
 JSR Multiply           \ 16ths of a mph times 128ths of lock, over 16
FOR shift, 1, 4
 LSR A
 ROR product
NEXT
 STA value + 1
 LDA product
 STA value
 LDA steering           \ In reverse, the same lock turns the other way
 EOR forwardSpeed + 1
 JSR NegateIfMinus

 LDX #axleSlide + 2     \ They also castor halfway into a slide
 JSR AddHalf

 LDA #0                 \ Let the front tyres pull
 STA skidding
 LDX #axleSlide
 LDY axleGrip
 JSR pullTowards
 LDA #0                 \ The rear wheels point straight ahead
 STA value
 STA value + 1
 LDX #axleSlide + 2
 LDY axleGrip + 1       \ Fall in, to do the rear and return

.pullTowards            \ Move the slide at X towards value, by at most twice Y
 STY temp
 SEC
 LDA value
 SBC 0,X
 STA value
 LDA value + 1
 SBC 1,X
 STA value + 1
 PHA                    \ Keep the sign, and work with the size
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
 LDA temp               \ Out of grip: use all that there is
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
\ ------------------------------------------------------------------------------
\       Cost: About 1,000 cycles, or 2,000 when the rear is sliding
\ ******************************************************************************

.MoveCar
{
 LDA forwardSpeed + 1   \ Along the heading, and then across it in a slide
 LDY mph
 LDX heading + 1
 JSR travel
 LDX #axleSlide + 2
 JSR WholeSpeed
 BEQ done
 TAY
 LDA heading + 1        \ A slide is a quarter turn to the right
 CLC
 ADC #64
 TAX
 LDA axleSlide + 3      \ Fall in, to do the slide and return

.travel                 \ Y mph on the heading in X, reversed if A is minus
 STY count
 AND #&80
 STA temp
 TXA
 EOR temp               \ Half a turn more, to reverse
 PHA
 LDX #0
 JSR component
 PLA
 CLC
 ADC #64                \ z is the cosine. Fall in, to do that and return
 LDX #cameraZ - cameraX
 ASSERT fractionZ - fractionX = cameraZ - cameraX

.component              \ Move along the axis in X, by the sine of A
 LDY heading            \ The heading's low byte serves for every direction
 JSR StepSine
 LDA sine
 STA value
 LDA sine + 1
 STA value + 1
 LDA count              \ A speed is the share of a segment covered in a tick
 JSR Scale
 CLC                    \ Add that to the three bytes of the coordinate
 ADC fractionX,X
 STA fractionX,X
 LDA value + 1
 BPL add
 DEC cameraX + 1,X      \ Extend the sign. This leaves the carry alone
.add
 ADC cameraX,X
 STA cameraX,X
 BCC done
 INC cameraX + 1,X
.done
 RTS
}
