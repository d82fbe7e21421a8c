\ ******************************************************************************
\ A car's place on the lap: section, segment in section, segment in lap, and
\ progress through the segment in 256ths.
\ ******************************************************************************

\ ******************************************************************************
\       Name: StepForward
\       Type: Subroutine
\   Category: Position
\    Summary: Move a car to the next segment
\ ------------------------------------------------------------------------------
\  Arguments: X: the car
\    Returns: Z flag: set if it crossed the start line, which adds a lap
\  Preserves: X
\ ******************************************************************************


.StepForward
{
 INC objectSegmentLo,X
 BNE todo78
 INC objectSegmentHi,X
.todo78
 INC objSectionSegmt,X
 LDY objTrackSection,X
 LDA objSectionSegmt,X
 CMP sectionSize,Y
 BNE done
 LDA #0
 STA objSectionSegmt,X
 INC objTrackSection,X
 INY
 CPY trackSections
 BNE done
 STA objTrackSection,X
 STA objectSegmentLo,X
 STA objectSegmentHi,X
 INC carLap,X
 BNE todo79
 DEC carLap,X           \ Stop at 255
.todo79
 LDA #0
.done
 RTS
}

\ ******************************************************************************
\       Name: StepBack
\       Type: Subroutine
\   Category: Position
\    Summary: Move a car to the previous segment. Crossing the start line takes
\             away a lap, if it has one
\ ------------------------------------------------------------------------------
\  Arguments: X: the car
\  Preserves: X
\ ******************************************************************************


.StepBack
{
 LDA objSectionSegmt,X
 BNE inSection
 LDY objTrackSection,X
 BNE inLap
 LDA trackLength
 STA objectSegmentLo,X
 LDA trackLength + 1
 STA objectSegmentHi,X
 LDY trackSections
 LDA carLap,X
 BEQ inLap
 DEC carLap,X
.inLap
 DEY
 TYA
 STA objTrackSection,X
 LDA sectionSize,Y
 STA objSectionSegmt,X
.inSection
 DEC objSectionSegmt,X
 LDA objectSegmentLo,X
 BNE todo80
 DEC objectSegmentHi,X
.todo80
 DEC objectSegmentLo,X
 RTS
}

\ ******************************************************************************
\       Name: MeasureGap
\       Type: Subroutine
\   Category: Position
\    Summary: Find how far one car must go to reach another's place on the lap
\ ------------------------------------------------------------------------------
\  Arguments: X: the car behind
\             Y: the car in front
\    Returns: gap: three bytes, in 256ths of a segment
\             C flag: set if that is 16 segments or more
\             A: otherwise, the gap in 16ths of a segment
\  Preserves: X, Y
\ ******************************************************************************


.MeasureGap
{
 SEC
 LDA carProgress,Y
 SBC carProgress,X
 STA gap
 LDA objectSegmentLo,Y
 SBC objectSegmentLo,X
 STA gap + 1
 LDA objectSegmentHi,Y
 SBC objectSegmentHi,X
 STA gap + 2
 BCS ahead
 LDA gap + 1            \ The start line lies between them
 ADC trackLength
 STA gap + 1
 LDA gap + 2
 ADC trackLength + 1
 STA gap + 2
 SEC
.ahead
 BNE done
 LDA gap + 1
 CMP #16
 BCS done
 EOR gap                \ Take the middle eight bits, nibbles swapped
 AND #&0F
 EOR gap
 ASL A                  \ Swap them back
 ADC #&80
 ROL A
 ASL A
 ADC #&80
 ROL A
 CLC
.done
 RTS
}

\ ******************************************************************************
\       Name: ReadKnot
\       Type: Subroutine
\   Category: Position
\    Summary: Look up the racing line and speed where a car is
\ ------------------------------------------------------------------------------
\  Arguments: X: the car
\    Returns: A: its knotLine
\             Y: its knotSpeed
\  Preserves: X
\ ******************************************************************************


.ReadKnot
 LDA objectSegmentLo,X
 STA pointer
 LDA objectSegmentHi,X
 LSR A
 ROR pointer
 LSR A
 ROR pointer
 CLC
 ADC #HI(knotLine)
 STA pointer + 1
 LDY #0
 LDA (pointer),Y
 PHA
 INC pointer + 1
 INC pointer + 1
 ASSERT knotSpeed = knotLine + &200 AND LO(knotLine) = 0
 LDA (pointer),Y
 TAY
 PLA
 RTS
