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
\  Arguments: X         The car
\    Returns: Z flag    Set if it crossed the start line, which adds a lap
\  Preserves: X
\       Cost: 45 cycles within a section
\ ******************************************************************************

.StepForward
{
 INC objectSegmentLo,X
 BNE counted
 INC objectSegmentHi,X
.counted
 INC objSectionSegmt,X
IF IS_LONG
 JSR ReadSize
 CMP objSectionSegmt,X
ELSE
 LDY objTrackSection,X
 LDA objSectionSegmt,X
 CMP sectionSize,Y
ENDIF
 BNE done               \ Here and below, with Z clear
 LDA #0
 STA objSectionSegmt,X
 INC objTrackSection,X
 INY
IF IS_LONG
 BNE samePage
 INC objSectionPage,X
.samePage
ENDIF
 CPY trackSections
 BNE done
IF IS_LONG
 LDY objSectionPage,X
 CPY trackSections + 1
 BNE done
 STA objSectionPage,X
ENDIF
 STA objTrackSection,X  \ A is still 0
 STA objectSegmentLo,X
 STA objectSegmentHi,X
 INC carLap,X
 BNE lapped
 DEC carLap,X           \ Stop at 255
.lapped
 LDA #0                 \ Set Z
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
\  Arguments: X         The car
\  Preserves: X
\ ******************************************************************************

.StepBack
{
 LDA objSectionSegmt,X
 BNE inSection
 LDY objTrackSection,X
 BNE inLap
IF IS_LONG
 LDA objSectionPage,X
 BNE inLap
 LDA trackSections + 1
 STA objSectionPage,X
ENDIF
 LDA trackLength        \ Go to one past the end of the lap, and step back from
 STA objectSegmentLo,X  \ there
 LDA trackLength + 1
 STA objectSegmentHi,X
 LDY trackSections
 LDA carLap,X
 BEQ inLap
 DEC carLap,X
.inLap
 DEY                    \ Likewise, to one past the end of the section before
 TYA
 STA objTrackSection,X
IF IS_LONG
 CMP #&FF
 BNE samePage
 DEC objSectionPage,X
.samePage
 JSR ReadSize
ELSE
 LDA sectionSize,Y
ENDIF
 STA objSectionSegmt,X
.inSection
 DEC objSectionSegmt,X
 LDA objectSegmentLo,X
 BNE borrowed
 DEC objectSegmentHi,X
.borrowed
 DEC objectSegmentLo,X
 RTS
}

\ ******************************************************************************
\       Name: MeasureGap
\       Type: Subroutine
\   Category: Position
\    Summary: Find how far one car must go to reach another's place on the lap
\ ------------------------------------------------------------------------------
\  Arguments: X         The car behind
\             Y         The car in front
\    Returns: gap       Three bytes, in 256ths of a segment
\             C flag    Set if that is 16 segments or more
\             A         Otherwise, the gap in 16ths of a segment
\  Preserves: X, Y
\       Cost: 53 to 102 cycles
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
 ADC trackLength        \ The carry is clear
 STA gap + 1
 LDA gap + 2
 ADC trackLength + 1
 STA gap + 2
 SEC
.ahead
 BNE done               \ On both paths, Z describes gap+2 and C is set
 LDA gap + 1
 CMP #16
 BCS done
 EOR gap                \ Take the middle eight bits, nibbles swapped
 AND #&0F
 EOR gap
 ASL A                  \ Swap them back. Each ASL, ADC, ROL rotates by two bits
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
\  Arguments: X         The car
\    Returns: A         Its knotLine
\             Y         Its knotSpeed
\  Preserves: X
\       Cost: 75 cycles
\ ******************************************************************************

.ReadKnot
 LDA objectSegmentLo,X  \ The knot is the segment divided by 4: nine bits
 STA pointer
 LDA objectSegmentHi,X
 LSR A
 ROR pointer
 LSR A
 ROR pointer
IF IS_LONG
 TAY                    \ A long lap's knots have eleven bits, and their columns
 CLC                    \ do not start on pages
 LDA pointer
 ADC #LO(keptKnots)
 STA pointer
 TYA
 ADC #HI(keptKnots)
ELSE
 CLC
 ADC #HI(knotLine)
ENDIF
 STA pointer + 1
 LDY #0
 LDA (pointer),Y
 PHA
IF IS_LONG
 LDA pointer + 1        \ The carry is still clear
 ADC #HI(KNOT_ROWS)
 STA pointer + 1
 LDY #LO(KNOT_ROWS)
ELSE
 INC pointer + 1
 INC pointer + 1
 ASSERT knotSpeed = knotLine + &200 AND LO(knotLine) = 0
ENDIF
 LDA (pointer),Y
 TAY
 PLA
 RTS

\ ******************************************************************************
\       Name: FindSpan
\       Type: Subroutine
\   Category: Position
\    Summary: Find which span of eight segments a car or a walker is in
\ ------------------------------------------------------------------------------
\  Arguments: X         The car
\    Returns: A         The span's low byte
\             temp      Its high byte, which is 0 in a lap that can be raced
\  Preserves: X, Y
\       Cost: 44 cycles
\ ******************************************************************************

.FindSpan
 LDA objectSegmentHi,X
 STA temp
 LDA objectSegmentLo,X
FOR shift, 1, 3
 LSR temp
 ROR A
NEXT
 RTS
