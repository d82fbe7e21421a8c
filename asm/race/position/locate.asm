\ ******************************************************************************
\ From the player's point in the world back to segment, progress and racing
\ line, by the angles to the nearer edge of the road.
\ ******************************************************************************

LOST_RANGE = 2          \ The barriers are 512 units (20 m) from the edge
KERB_LINES = 12         \ How far over the edge the tyres still grip

\ ******************************************************************************
\       Name: FollowPlayer
\       Type: Subroutine
\   Category: Race
\    Summary: Keep car 0's position up to date: by sightings in even ticks, and
\             in odd ones by its speed
\ ******************************************************************************


.FollowPlayer
 LDA ticks
 LSR A
 BCC LocatePlayer
 LDA carProgress
 CLC
 ADC carSpeedHi
 BCC reckoned
 LDX objTrackSection
 INX
 CPX trackSections      \ Laps are timed from a sighting
 BEQ LocatePlayer
 PHA
 DEC segmentsAhead
 LDA #1
 JSR ShiftPlayer
 JSR StepForward
 PLA
.reckoned
 STA carProgress
 RTS

\ ******************************************************************************
\       Name: ShiftPlayer
\       Type: Subroutine
\   Category: Race
\    Summary: Add A to the player's slot
\ ------------------------------------------------------------------------------
\    Returns: X: 0, the player's car
\ ******************************************************************************


.ShiftPlayer
 CLC
 ADC playerSlot
 AND #RING_MASK
 STA playerSlot
 LDX #0
 RTS

\ ******************************************************************************
\       Name: LocatePlayer
\       Type: Subroutine
\   Category: Position
\    Summary: Update car 0's position from the camera's
\ ******************************************************************************


.LocatePlayer
{
 LDA carRacingLine
 LSR A
 AND #LEFT_EDGE
 STA nearEdge
 LDA #3                 \ Segments to cross at most, in case of a tie
 STA triesLeft

 LDA carProgress        \ Guess that the car has gone straight on
 CLC
 ADC carSpeedHi
 BCC sight
.forward
 DEC segmentsAhead
 LDA #1
 JSR ShiftPlayer
 JSR StepForward

.sight
 LDX #1
 JSR SightEdge
 BPL notPast
 DEC triesLeft
 BPL forward
.notPast
 STA edgeAlong + 1
 DEX
 JSR SightEdge
 BMI inside
 BEQ inside
 LDA #0
 DEC triesLeft
 BMI inside
 INC segmentsAhead
 LDA #&FF
 JSR ShiftPlayer
 JSR StepBack
 JMP sight

.inside
 EOR #&FF               \ Progress is the share of the two that is behind
 CLC
 ADC #1
 TAY
 LDX edgeAlong + 1
 BPL todo65
 LDX #0
.todo65
 STX temp
 CLC
 ADC temp
 STA factor
 TYA
 JSR Fraction
 STA carProgress

 ASL A                  \ The nearer of the two points gives the line
 LDA #0
 ROL A
 TAX
 LDA edgeRangeHi,X
 CMP #LOST_RANGE
 BCC todo66
 JSR Crash
.todo66
 LDA edgeAngle,X
 JSR ResolveRange
 LDA nearEdge
 BEQ fromRight
 CLC
 LDA value
 ADC trackWidth
 STA value
 LDA value + 1
 ADC trackWidth + 1
 STA value + 1
.fromRight
 ASL value
 ROL value + 1
 LDA trackLineScale
 JSR Scale

 LDX #0
 LDA value
 STA playerLine
 LDY value + 1
 STY playerLine + 1
 BEQ onRoad
 BPL left
 EOR #&FF
 INY
 INY
.left
 CMP #KERB_LINES
 BCS grass
 DEY
 BEQ todo67
.grass
 DEX
.todo67
 LDA playerLine + 1     \ Stop the line at the edge
 ASL A
 LDA #&FF
 ADC #0
.onRoad
 STA carRacingLine
 STX onGrass

 LDY playerSlot
 LDX #0
 LDA heading + 1
 SEC
 SBC ringHeading,Y
 CLC
 ADC #64
 BPL todo68
 DEX
.todo68
 STX backwards
 TXA                    \ The others see a car going the wrong way as still
 EOR forwardSpeed + 1
 ASL A
 LDA mph
 BCC todo69
 LDA #0
.todo69
 STA carSpeedHi
 RTS
}

\ ******************************************************************************
\       Name: SightEdge
\       Type: Subroutine
\   Category: Position
\    Summary: Find the angle and range from the player to a point on the nearer
\             edge
\ ------------------------------------------------------------------------------
\  Arguments: X: 0 for the start of the player's segment, 1 for its end
\    Returns: edgeAngle, edgeRangeLo, edgeRangeHi: entry X
\             A and flags: how far ahead the point is along the track, about 56
\             to a segment, from -127 to 127
\  Preserves: X
\ ******************************************************************************


.SightEdge
{
 STX count
 TXA
 CLC
 ADC playerSlot
 AND #RING_MASK
 STA placeSlot
 ORA nearEdge
 TAX
 JSR ProjectPoint
 LDA yaw
 ASL A
 LDA yaw + 1
 ADC #0
 STA temp

 SEC                    \ The range is the longer side plus a share of the
 LDA pointXLo,X         \ shorter: a + b tan(angle / 2)
 SBC cameraX
 STA value
 LDA pointXHi,X
 SBC cameraX + 1
 STA value + 1
 JSR NegateIfMinus
 LDA value
 STA placeBase
 LDA value + 1
 STA placeBase + 1
 SEC
 LDA pointZLo,X
 SBC cameraZ
 STA value
 LDA pointZHi,X
 SBC cameraZ + 1
 STA value + 1
 JSR NegateIfMinus

 LDA temp
 CLC
 ADC #32
 AND #64
 BNE xIsLonger
 LDA value
 LDY placeBase
 STA placeBase
 STY value
 LDA value + 1
 LDY placeBase + 1
 STA placeBase + 1
 STY value + 1
.xIsLonger
 LDA temp
 AND #63
 CMP #33
 BCC todo70
 EOR #63
 ADC #0
.todo70
 TAY
 LDA halfTangent,Y
 JSR Scale
 LDX count
 CLC
 LDA value
 ADC placeBase
 STA edgeRangeLo,X
 LDA value + 1
 ADC placeBase + 1
 STA edgeRangeHi,X

 LDY placeSlot
 LDA temp
 SEC
 SBC ringHeading,Y
 STA edgeAngle,X
 CLC
 ADC #64
 JSR ResolveRange
 LDA value
 LDY value + 1
 BEQ ahead
 INY
 BNE far
 SEC
 ROR A
 CMP #&80
 BEQ far
 ORA #0
 RTS
.ahead
 LSR A
 RTS
.far
 LDA #127
 BIT value + 1
 BPL todo71
 LDA #&100 - 127
.todo71
 ORA #0
 RTS
}

\ ******************************************************************************
\       Name: ResolveRange
\       Type: Subroutine
\   Category: Position
\    Summary: Set value to a sighted range times the sine of an angle
\ ------------------------------------------------------------------------------
\  Arguments: A: the angle
\             X: which sighting
\  Preserves: X
\ ******************************************************************************


.ResolveRange
 LDY edgeRangeLo,X
 STY value
 LDY edgeRangeHi,X
 STY value + 1
 JMP Resolve
