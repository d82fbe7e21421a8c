\ ******************************************************************************
\ From the player's point in the world back to segment, progress and racing
\ line, by the angles to the nearer edge of the road.
\ ******************************************************************************

LOST_RANGE = 3          \ 768 units (29 m) from the edge is beyond any barrier
KERB_LINES = 12         \ How far over the edge the tyres still grip

\ ******************************************************************************
\       Name: FollowPlayer
\       Type: Subroutine
\   Category: Position
\    Summary: Keep car 0's position up to date: by sightings in even ticks, and
\             in odd ones by its speed
\ ------------------------------------------------------------------------------
\       Cost: 30 to 130 cycles by speed; otherwise as LocatePlayer
\ ******************************************************************************

.FollowPlayer
 LDA ticks
 LSR A
 BCC LocatePlayer
 LDA carProgress
 CLC
 ADC carSpeedHi
 BCC reckoned           \ Still in the same segment
 LDX objTrackSection
 INX
 CPX trackSections      \ Laps are timed from a sighting
 BEQ LocatePlayer
 PHA
 JSR AdvancePlayer
 PLA
.reckoned
 STA carProgress
 RTS

\ ******************************************************************************
\       Name: AdvancePlayer
\       Type: Subroutine
\   Category: Position
\    Summary: Move the player's place on to the next segment
\ ******************************************************************************

.AdvancePlayer
 DEC segmentsAhead
 LDA #1
 JSR ShiftPlayer
 JMP StepForward

\ ******************************************************************************
\       Name: ShiftPlayer
\       Type: Subroutine
\   Category: Position
\    Summary: Add A to the player's slot, and to the segments that PoliceCuts is
\             counting
\ ------------------------------------------------------------------------------
\    Returns: X         0, the player's car
\ ******************************************************************************

.ShiftPlayer
 TAX
 CLC
 ADC gained + 1
 STA gained + 1
 TXA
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
\ ------------------------------------------------------------------------------
\       Cost: About 2,750 cycles, and 850 for each wrong guess of the segment
\ ******************************************************************************

.LocatePlayer
{
 LDA carRacingLine      \ Bit 7, for the road's left half, becomes LEFT_EDGE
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
 JSR AdvancePlayer

.sight
 LDX #1                 \ If the segment's end is behind the car, move on
 JSR SightEdge
 BPL notPast
 DEC triesLeft
 BPL forward
.notPast
 STA edgeAlong
 DEX                    \ If its start is ahead, move back
 JSR SightEdge
 BMI inside
 BEQ inside
 LDA #0                 \ Out of tries, call it the very start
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
 LDX edgeAlong          \ This is negative only if the tries ran out
 BPL share
 LDX #0
.share
 STX temp
 CLC
 ADC temp
 STA factor
 TYA
 JSR Fraction
 STA carProgress

 LDX #0                 \ The factor from a sighted distance to 128ths of the
 JSR FindHalfWidth      \ road's width, which seldom changes
.lastWidth
 CMP #0                 \ Rewritten here, like the factor below
 BEQ measured
 STA lastWidth + 1
 STA factor
 LDA #SIGHTED_LINES
 JSR Fraction
 STA widthFactor + 1
 LDY #CAR_LINES
 JSR Multiply
 STA playerWidth
.measured

 LDA carProgress
 ASL A                  \ The nearer of the two points gives the line
 LDA #0
 ROL A
 TAX
 LDA edgeRangeHi,X
 CMP #LOST_RANGE
 BCC inRange
 JSR Crash
.inRange
 LDA edgeAngle,X        \ How far the edge lies to the car's right
 JSR ResolveRange
 ASL value              \ Into 256ths of the road
 ROL value + 1
.widthFactor
 LDA #0
 JSR Scale
 LDA nearEdge
 BEQ fromRight
 INC value + 1          \ From the left edge, that is negative: add the width
.fromRight

\ The line is on the road if its high byte is 0. Just over an edge is a kerb,
\ and further is grass. X becomes onGrass.

 LDX #0
 LDA value
 STA playerLine
 LDY value + 1
 STY playerLine + 1
 STY overEdge
 BEQ onRoad
 BPL left
 EOR #&FF               \ Over the right edge: mirror it to look like the left
 INY
 INY
.left
 DEY                    \ Y is 1 within a road's width of the edge
 BEQ over
 LDA #255
.over
 STA overEdge
 CMP #KERB_LINES
 BCC surface
 DEX
.surface
 LDA playerLine + 1     \ Stop the line at the edge
 ASL A
 LDA #&FF               \ 255 on the left. On the right the carry makes it 0
 ADC #0
.onRoad
 STA carRacingLine
 STX onGrass

 LDY playerSlot         \ Which way is it facing?
 LDX #0
 LDA heading + 1
 SEC
 SBC ringHeading,Y
 CLC
 ADC #64                \ Negative if over a quarter turn from the track's way
 BPL facing
 DEX
.facing
 STX backwards
 TXA                    \ The others see a car going the wrong way as still
 EOR forwardSpeed + 1
 ASL A
 LDA mph
 BCC seenSpeed
 LDA #0
.seenSpeed
 STA carSpeedHi

 LDA overEdge           \ Has it reached the barrier?
 CMP #BARRIER_LINES
 BCC done
 JMP MeetBarrier
.done
 RTS
}

\ ******************************************************************************
\       Name: SightEdge
\       Type: Subroutine
\   Category: Position
\    Summary: Find the angle and range from the player to a point on the nearer
\             edge
\ ------------------------------------------------------------------------------
\  Arguments: X         0 for the start of the player's segment, 1 for its end
\    Returns: edgeAngle, edgeRangeLo, edgeRangeHi
\                          Entry X
\             A and flags  How far ahead the point is along the track, about 56
\                          to a segment, from -127 to 127
\  Preserves: X
\       Cost: About 850 cycles
\ ******************************************************************************

.SightEdge
{
 STX count              \ Project the point
 TXA
 CLC
 ADC playerSlot
 AND #RING_MASK
 STA placeSlot
 ORA nearEdge
 TAX
 JSR ProjectPoint
 LDA yaw                \ Round the yaw to 256 to the circle
 ASL A
 LDA yaw + 1
 ADC #0
 STA temp

 CLC                    \ The range is the longer side plus a share of the
                        \ shorter: a + b tan(angle / 2). Within an eighth of a
                        \ turn of east or west, x is the longer
 ADC #32
 AND #64
 ASL A
 ASSERT Z_AXIS = 2 * 64
 JSR side
 LDA value
 STA placeFrom
 LDA value + 1
 STA placeFrom + 1
 LDA #0
 JSR side

 LDA temp               \ The angle from the nearer axis, 0 to 32
 AND #63
 CMP #33
 BCC folded
 EOR #63
 ADC #0                 \ With the carry, 64 less the angle
.folded
 TAY
 LDA halfTangent,Y
 JSR Scale
 LDX count
 CLC
 LDA value
 ADC placeFrom
 STA edgeRangeLo,X
 LDA value + 1
 ADC placeFrom + 1
 STA edgeRangeHi,X

 LDY placeSlot          \ The angle from the track's heading
 LDA temp
 SEC
 SBC ringHeading,Y
 STA edgeAngle,X
 CLC
 ADC #64                \ Its cosine resolves the range along the track
 JSR ResolveRange
 LDA value              \ Halve that into a signed byte
 LDY value + 1
 BEQ ahead
 INY
 BNE far
 SEC
 ROR A
 CMP #&80               \ -128 could not be negated
 BEQ far
 ORA #0                 \ Set N and Z from A
 RTS
.ahead
 LSR A
 RTS
.far
 LDA #127
 BIT value + 1
 BPL setFlags
 LDA #&100 - 127
.setFlags
 ORA #0
 RTS

.side                   \ Go to the other axis, unless A is Z_AXIS, and set
                        \ value to the distance along it
 STX value
 EOR value
 EOR #Z_AXIS
 TAX
 ASL A
 LDY #0
 BCC axis
 LDY #cameraZ - cameraX
.axis                   \ The point less the camera, without its sign
 SEC
 LDA pointXLo,X
 SBC cameraX,Y
 STA value
 LDA pointXHi,X
 SBC cameraX + 1,Y
 STA value + 1
 JMP NegateIfMinus
}

\ ******************************************************************************
\       Name: ResolveRange
\       Type: Subroutine
\   Category: Position
\    Summary: Set value to a sighted range times the sine of an angle
\ ------------------------------------------------------------------------------
\  Arguments: A         The angle
\             X         Which sighting
\  Preserves: X
\ ******************************************************************************

.ResolveRange
 LDY edgeRangeLo,X
 STY value
 LDY edgeRangeHi,X
 STY value + 1
 JMP Resolve
