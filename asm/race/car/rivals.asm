\ ******************************************************************************
\ The computer drivers, who live in progress space: a speed along the track and
\ a line across it. All move every tick, and take turns to decide.
\ ******************************************************************************

DECISIONS  = 3          \ Each tick, so each car decides in six or seven
MAX_DRIFT  = 5
LOOK_AHEAD = 2          \ Cars

\ Gaps, in 16ths of a segment

ALONGSIDE  = 15         \ Too near to cross to the other side
FOLLOW_GAP = 26         \ What a held-up car settles to
ALERT_GAP  = 34         \ A car further on matters only when closing on it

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

 LDA #DECISIONS
 STA decisionsLeft
.decide
 LDY rota
 JSR IndexBehind
 STY rota
 BEQ todo38
 JSR Decide
.todo38
 DEC decisionsLeft
 BNE decide

 LDX lastCar
.move
 LDA carRacingLine,X
 CLC
 ADC carDrift,X
 STA carRacingLine,X
 LDA carProgress,X
 CLC
 ADC carSpeedHi,X
 STA carProgress,X
 BCC moved
 JSR StepForward
 BNE moved
 JSR CheckFinish
 LDY rota               \ Its move to the start of trackOrder shifts the rest,
 JSR IndexAhead         \ and a car that missed its turn would drift too far
 STY rota
.moved
 DEX
 BNE move
.done
 RTS
}

\ ******************************************************************************
\       Name: Decide
\       Type: Subroutine
\   Category: Rivals
\    Summary: Set a rival's speed and drift until its next turn
\ ------------------------------------------------------------------------------
\  Arguments: Y: its index in trackOrder
\ ******************************************************************************


.Decide
{
 LDX trackOrder,Y
 LDA sessionPace,X
 JSR GuideCar

 LDA carSpeedHi,X
 LSR A
 LSR A
 LSR A
 TAY
 LDA rivalPull,Y
 STA temp
 LDA #0
FOR shift, 1, 3
 ASL temp
 ROL A
NEXT
 TAY
 LDA temp
 ADC carSpeedLo,X
 STA carSpeedLo,X
 TYA
 ADC carSpeedHi,X
 CMP wishSpeed
 BCC todo39
 LDA wishSpeed
.todo39
 STA carSpeedHi,X

 LDA wishLine
 JSR LimitLine
 SEC
 SBC carRacingLine,X
 PHP
 BCS todo40
 EOR #&FF
.todo40
 LSR A                  \ An eighth a tick never overshoots
 LSR A
 LSR A
 CMP #MAX_DRIFT
 BCC todo41
 LDA #MAX_DRIFT
.todo41
 PLP
 BCS todo42
 EOR #&FF
 ADC #1
.todo42
 STA carDrift,X
 RTS
}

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
 BCS todo43
 LDA lineLimit
.todo43
 CMP lineLimit + 1
 BCC todo44
 LDA lineLimit + 1
.todo44
 RTS

\ ******************************************************************************
\       Name: GuideCar
\       Type: Subroutine
\   Category: Rivals
\    Summary: Work out what a driver wants, given the track and the traffic
\ ------------------------------------------------------------------------------
\  Arguments: A: the driver's pace
\             Y: the car's index in trackOrder
\    Returns: X: the car
\             wishSpeed, wishLine: for the road ahead
\             lineLimit: the lines that keep clear of other cars
\ ******************************************************************************


.GuideCar
{
 PHA
 STY guideIndex
 LDX trackOrder,Y
 JSR ReadKnot
 STA wishLine
 TYA
 ASL A
 TAY
 PLA
 JSR Multiply
 STA wishSpeed
 INC wishSpeed
 LDA trackMargin
 STA lineLimit
 EOR #&FF
 STA lineLimit + 1
 LDA lastCar
 BEQ done

 LDY guideIndex         \ Leave room for a car that has drawn level
 JSR IndexBehind
 STX temp
 TAX
 LDY temp
 JSR MeasureGap
 STX neighbour
 LDX temp
 BCS ahead
 CMP #ALONGSIDE
 BCS ahead
 STA closeness
 LDY neighbour
 JSR KeepClear

.ahead
 LDA #LOOK_AHEAD
 STA neighbours
.next
 LDY guideIndex
 JSR IndexAhead
 STY guideIndex
 TAY
 JSR MeasureGap
 BCS done
 STA closeness
 JSR FollowOrPass
 DEC neighbours
 BNE next
.done
 RTS
}

\ ******************************************************************************
\       Name: FollowOrPass
\       Type: Subroutine
\   Category: Rivals
\    Summary: Allow for a car ahead: keep off its tail, and go round if it is
\             slower
\ ------------------------------------------------------------------------------
\  Arguments: X: the car deciding
\             Y: the car ahead
\             A, closeness: the gap
\  Preserves: X
\ ******************************************************************************


.FollowOrPass
{
 SEC
 SBC #ALERT_GAP
 BCC matters
 LSR A
 CLC
 ADC carSpeedHi,Y
 BCS done
 CMP carSpeedHi,X
 BCS done

.matters
 LDA wishSpeed
 PHA
 JSR LineApart
 CMP trackCarWidth
 BCS limited
 LDA closeness          \ In its tracks: its speed, and half the spare gap
 LSR A
 CLC
 ADC carSpeedHi,Y
 BCS limited
 SBC #FOLLOW_GAP / 2 - 1
 BCS todo45
 LDA #0
.todo45
 CMP wishSpeed
 BCS limited
 STA wishSpeed
.limited
 PLA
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
\  Arguments: X: the car deciding
\             Y: the other
\             closeness: the gap
\  Preserves: X
\ ******************************************************************************


.KeepClear
{
 LDA carRacingLine,Y
 CLC
 ADC trackPassWidth
 BCC todo46
 LDA #255
.todo46
 STA temp + 1           \ The nearest clear line on its left
 LDA carRacingLine,Y
 SEC
 SBC trackPassWidth
 BCS todo47
 LDA #0
.todo47
 STA temp               \ And on its right

 LDA carRacingLine,X
 CMP carRacingLine,Y
 LDY closeness
 BCC onRight
 CPY #ALONGSIDE
 BCC left
 LDA lineLimit + 1
 CMP temp + 1
 BCS left
 LDA temp
 CMP lineLimit
 BCS right
.left
 LDA temp + 1
 JSR LimitLine
 STA lineLimit
 RTS

.onRight
 CPY #ALONGSIDE
 BCC right
 LDA temp
 CMP lineLimit
 BCS right
 LDA lineLimit + 1
 CMP temp + 1
 BCS left
.right
 LDA temp
 JSR LimitLine
 STA lineLimit + 1
 RTS
}

\ ******************************************************************************
\       Name: LineApart
\       Type: Subroutine
\   Category: Rivals
\    Summary: Find how far apart two cars are across the road
\ ------------------------------------------------------------------------------
\  Arguments: X, Y: the cars
\    Returns: A
\  Preserves: X, Y
\ ******************************************************************************


.LineApart
 LDA carRacingLine,X
 SEC
 SBC carRacingLine,Y
 BCS todo48
 EOR #&FF
 ADC #1
.todo48
 RTS
