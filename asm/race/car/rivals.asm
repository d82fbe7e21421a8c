\ ******************************************************************************
\ The computer drivers, who live in progress space: a speed along the track and
\ a line across it. All move every tick, and take turns to decide.
\ ******************************************************************************

MAX_DRIFT  = 5
LOOK_AHEAD = 2          \ Cars
BRAKING    = 2          \ In mph a tick, which is about what the player can do
FADING     = 8          \ The pace that a failing car loses at each decision
ERRING_MPH = 48         \ A mistake slows a car to this at the least
PASS_MPH   = 10         \ The autopilot goes close by a car this much faster
TOW_MPH    = 100        \ A slipstream counts from this speed
TOW_GAIN   = 4          \ And is worth this to a rival

\ Gaps, in 16ths of a segment

ALONGSIDE  = 15         \ Too near to cross to the other side
FOLLOW_GAP = 32         \ What a held-up car settles to
ALERT_GAP  = 42         \ A car further on matters only when closing on it
TOW_GAP    = 112        \ The length of a slipstream: 32 m

IF HAS_RIVALS

\ ******************************************************************************
\       Name: DriveRivals
\       Type: Subroutine
\   Category: Rivals
\    Summary: Move every rival on by one tick, and let a few decide
\ ------------------------------------------------------------------------------
\       Cost: About 4,000 cycles in a pack
\ ******************************************************************************

.DriveRivals
{
 LDA countdown
 BNE done
 LDA lastCar
 BEQ done

 LDA ticks              \ Every ten seconds, choose who is to make a mistake
 BNE chosen
 LDA erringCar          \ Five times this, plus any odd number, goes through all
                        \ 32 values. Twelve of them are no rival
 ASL A
 ASL A
 ADC erringCar
 ADC luck
 AND #31
 STA erringCar
.chosen

 ASSERT DECISION_TICKS * (3 + 2) = CAR_COUNT * 2
 LDA ticks              \ Three, then two: each car decides every eight ticks
 AND #1
 EOR #3
 STA decisionsLeft
.decide
 LDY rota
 JSR IndexBehind
 STY rota
 JSR Decide
 DEC decisionsLeft
 BNE decide

 LDX lastCar
 CLC                    \ It stays clear from one car to the next
.move
 LDA carDrift,X         \ Decide sets a drift that cannot leave the road
 BEQ drifted
 ADC carRacingLine,X
 STA carRacingLine,X
.drifted
 LDA carSpeedHi,X       \ Brake if it is too fast, and move along
 CMP carBrakeFrom,X
 BCC roll
 SBC #BRAKING
 STA carSpeedHi,X
 ADC #BRAKING - 1       \ Move by the speed as it was. This clears the carry
.roll
 ADC carProgress,X
 STA carProgress,X
 BCC moved
 JSR StepForward
 BNE stepped            \ Z is set at the start line
 JSR CrossLine
 LDY rota               \ Its move to the start of trackOrder shifts the rest,
 JSR IndexAhead         \ and a car that missed its turn would drift too far
 STY rota
.stepped
 CLC
.moved
 DEX
 BNE move
.done
 RTS
}

\ ******************************************************************************
\       Name: Falter
\       Type: Subroutine
\   Category: Rivals
\    Summary: Slow a rival and send it off the racing line, if it is breaking
\             down or making a mistake
\ ------------------------------------------------------------------------------
\  Arguments: X                    The car
\             wishSpeed, wishLine  As GuideCar left them, which this changes
\  Preserves: X
\ ******************************************************************************

.Falter
{
 CPX failingCar         \ Has its time come to break down?
 BNE running
 LDA carLap,X
 CMP failingLap
 BCC running
 LDA sessionPace,X      \ Its engine dies away
 SBC #FADING
 BCS fade
 LDA #0
.fade
 STA sessionPace,X
 JMP offLine
.running
 CPX erringCar          \ Or its turn to make a mistake?
 BNE done
 LDA ticks              \ A mistake lasts for two and a half seconds
 CMP #64
 BCS done
 LDA carSpeedHi,X
 CMP #ERRING_MPH
 BCC offLine
FOR shift, 1, 5         \ Each decision takes off a 32nd of the speed and one
 LSR A                  \ more: a quarter in all, but gently enough to follow
NEXT
 EOR #&FF
 CLC
 ADC carSpeedHi,X
 CMP wishSpeed
 BCS offLine
 STA wishSpeed
.offLine
 LDA #0                 \ Go to the edge that the racing line is not on
 ASL wishLine
 SBC #0
 STA wishLine
.done
 RTS
}

\ ******************************************************************************
\       Name: Decide
\       Type: Subroutine
\   Category: Rivals
\    Summary: Set a rival's speed and drift until its next turn
\ ------------------------------------------------------------------------------
\  Arguments: Y         Its index in trackOrder
\       Cost: 600 to 1,250 cycles
\ ******************************************************************************

.Decide
{
 LDX trackOrder,Y
 LDA sessionPace,X
 JSR GuideCar
 TXA                    \ The player's turn serves only to find a slipstream
 BEQ done

 JSR Falter

 LDA wishSpeed          \ DriveRivals brakes a little in each tick
 CLC
 ADC #BRAKING
 STA carBrakeFrom,X
 CMP carSpeedHi,X
 BCC steer
 LDA carSpeedHi,X       \ Accelerate as the engine allows, up to wishSpeed
 LSR A
 LSR A
 LSR A
 TAY
 LDA rivalPull,Y
 STA temp               \ From 32nds of a mph to 256ths
 LDA #0
FOR shift, 1, 3
 ASL temp
 ROL A
NEXT
 TAY
 LDA temp
 ADC carSpeedLo,X       \ The carry is clear
 STA carSpeedLo,X
 TYA
 ADC carSpeedHi,X
 CMP wishSpeed
 BCC speed
 LDA wishSpeed
.speed
 STA carSpeedHi,X

.steer
 LDA wishLine           \ Drift towards the line that it wants, if that is clear
 JSR LimitLine
 SEC
 SBC carRacingLine,X
 PHP                    \ Keep the sign, and work with the size
 BCS size
 EOR #&FF
.size
 LSR A                  \ An eighth a tick never overshoots its next turn
 LSR A
 LSR A
 CMP #MAX_DRIFT
 BCC limited
 LDA #MAX_DRIFT
.limited
 PLP
 BCS drift
 EOR #&FF
 ADC #1                 \ The carry is clear
.drift
 STA carDrift,X
.done
 RTS
}

ENDIF

\ ******************************************************************************
\       Name: LimitLine
\       Type: Subroutine
\   Category: Rivals
\    Summary: Keep the line in A between the limits that GuideCar found
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************

.LimitLine
 CMP lineLimit
 BCS notRight
 LDA lineLimit
.notRight
 CMP lineLimit + 1
 BCC limitedLine
 LDA lineLimit + 1
.limitedLine
 RTS

\ ******************************************************************************
\       Name: OpenLimits
\       Type: Subroutine
\   Category: Rivals
\    Summary: Set lineLimit to the whole road, less a margin at each side
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************

.OpenLimits
 LDA trackMargin
 STA lineLimit
 EOR #&FF
 STA lineLimit + 1
 RTS

\ ******************************************************************************
\       Name: GuideCar
\       Type: Subroutine
\   Category: Rivals
\    Summary: Work out what a driver wants, given the track and the traffic
\ ------------------------------------------------------------------------------
\  Arguments: A         The driver's pace
\             Y         The car's index in trackOrder
\    Returns: X          The car
\             wishSpeed, wishLine
\                        For the road ahead
\             lineLimit  The lines that keep clear of other cars
\             slipstream  Set to &FF if this is the player, in one
\       Cost: 420 to 1,100 cycles
\ ******************************************************************************

.GuideCar
{
 PHA
 STY guideIndex
 LDX trackOrder,Y
 JSR ReadKnot           \ With no traffic, the racing line at the driver's pace
 STA wishLine
 TYA
 ASL A                  \ Double knotSpeed, losing the bit for a corner board
 TAY
 PLA
 JSR Multiply
 CMP #1                 \ Round up, unless it has no pace at all
 ADC #0
 STA wishSpeed
 JSR OpenLimits
IF HAS_RIVALS
 LDA inTraffic
 BEQ done

 LDY guideIndex         \ Leave room for a car that has drawn level
 JSR IndexBehind
 TAY
 LDA objectSegmentLo,X  \ One that is two segments back has not, and need not be
 BEQ measure            \ measured, unless the start line may lie between them
 SEC
 SBC objectSegmentLo,Y
 CMP #2
 BCS ahead
.measure
 STX temp               \ Measure from the car behind to this one
 STY neighbour
 LDX neighbour
 LDY temp
 JSR MeasureGap
 LDX temp
 BCS ahead
 CMP #ALONGSIDE
 BCS ahead
 STA closeness
 LDY neighbour
 JSR KeepClear

.ahead
 LDA #LOOK_AHEAD        \ Then allow for each of the cars in front
 STA neighbours
.next
 LDY guideIndex
 JSR IndexAhead
 STY guideIndex
 TAY
 JSR MeasureGap
 BCS done
 STA closeness

 CMP #TOW_GAP           \ A slipstream comes from the nearest car ahead, when it
                        \ is close and in line
 BCS follow
 ASSERT LOOK_AHEAD = 2
 LDA neighbours
 LSR A
 BCS follow
 JSR LineApart
 CMP trackPassWidth
 BCS follow
 LDA wishSpeed
 CMP #TOW_MPH
 BCC follow
 ADC #TOW_GAIN - 1      \ The set carry adds one more
 STA wishSpeed
 TXA
 BNE follow
 LDA #&FF
 STA slipstream

.follow
 LDA closeness
 JSR FollowOrPass
 DEC neighbours
 BNE next
ENDIF
.done
 RTS
}

IF HAS_RIVALS

\ ******************************************************************************
\       Name: FollowOrPass
\       Type: Subroutine
\   Category: Rivals
\    Summary: Allow for a car ahead: keep off its tail, and go round if it is
\             slower
\ ------------------------------------------------------------------------------
\  Arguments: X             The car deciding
\             Y             The car ahead
\             A, closeness  The gap
\  Preserves: X
\ ******************************************************************************

.FollowOrPass
{
 SEC                    \ Beyond ALERT_GAP, it matters only if this car is
 SBC #ALERT_GAP         \ faster by half the rest of the gap
 BCC matters
 LSR A
 CLC
 ADC carSpeedHi,Y
 BCS done
 CMP carSpeedHi,X
 BCS done

.matters
 LDA wishSpeed          \ Keep the speed that this car would like
 PHA
 JSR LineApart
 CMP trackCarWidth
 BCC inTracks
 CPX #0                 \ Only the player can be spun, so only the autopilot
 BNE limited            \ takes care in passing a car that might swerve
 CPY failingCar
 BEQ limited
 LSR A
 CMP trackPassWidth
 BCS limited
 LDA #FOLLOW_GAP + 2 * PASS_MPH
 BNE spare              \ Always
.inTracks
 LDA #0                 \ In its tracks: its speed, and half the spare gap
.spare
 ADC closeness          \ The carry is clear, and then is the ninth bit
 ROR A
 CLC
 ADC carSpeedHi,Y
 BCS limited
 SBC #FOLLOW_GAP / 2 - 1 \ The clear carry takes one more
 BCS capped
 LDA #0
.capped
 CMP wishSpeed
 BCS limited
 STA wishSpeed
.limited
 PLA                    \ Go round it if it is slower, or level
 CMP carSpeedHi,Y
 BCS KeepClear
 LDA closeness
 CMP #ALONGSIDE
 BCC KeepClear
.done
 RTS
}

\ ******************************************************************************
\       Name: KeepClear
\       Type: Subroutine
\   Category: Rivals
\    Summary: Narrow the line limits to one side of another car: the side that
\             this car is on, unless that is shut and there is room to cross
\ ------------------------------------------------------------------------------
\  Arguments: X          The car deciding
\             Y          The other
\             closeness  The gap
\  Preserves: X
\ ******************************************************************************

.KeepClear
{
 LDA carRacingLine,Y
 CLC
 ADC trackPassWidth
 BCC leftLine
 LDA #255
.leftLine
 STA temp + 1           \ The nearest clear line on its left
 LDA carRacingLine,Y
 SEC
 SBC trackPassWidth
 BCS rightLine
 LDA #0
.rightLine
 STA temp               \ And on its right

 LDA closeness          \ If there is room on one side only, go there, unless
                        \ the two are already level
 CMP #ALONGSIDE
 BCC stay
 LDA lineLimit + 1
 CMP temp + 1
 LDA temp               \ A load leaves the carry alone
 BCS roomOnLeft
 CMP lineLimit
 BCS right
.stay                   \ Keep to the side that it is on
 LDA carRacingLine,X
 CMP carRacingLine,Y
 BCS left
.right
 LDA temp
 JSR LimitLine
 STA lineLimit + 1
 RTS

.roomOnLeft             \ With room on the right too, it has no need to cross
 CMP lineLimit
 BCS stay
.left
 LDA temp + 1
 JSR LimitLine
 STA lineLimit
 RTS
}

\ ******************************************************************************
\       Name: LineApart
\       Type: Subroutine
\   Category: Rivals
\    Summary: Find how far apart two cars are across the road
\ ------------------------------------------------------------------------------
\  Arguments: X, Y      The cars
\    Returns: A
\  Preserves: X, Y
\ ******************************************************************************

.LineApart
 LDA carRacingLine,X
 SEC
 SBC carRacingLine,Y
 BCS apart
 EOR #&FF
 ADC #1                 \ The carry is clear
.apart
 RTS

ENDIF
