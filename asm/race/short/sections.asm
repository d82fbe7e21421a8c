\ ******************************************************************************
\ The sections of a lap that can be raced, which a byte can count.
\ long/sections.asm has the same entry points.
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
 INC objectSegmentLo,X  \ Count the segment in the lap and in its section
 BNE counted
 INC objectSegmentHi,X
.counted
 INC objSectionSegmt,X
 LDY objTrackSection,X
 LDA objSectionSegmt,X
 CMP sectionSize,Y
 BNE done               \ Here and below, with Z clear
 LDA #0                 \ It has left the section
 STA objSectionSegmt,X
 INC objTrackSection,X
 INY
 CPY trackSections
 BNE done
 STA objTrackSection,X  \ And the lap. A is still 0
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
 LDA objSectionSegmt,X  \ Is it at the start of a section, or of the lap?
 BNE inSection
 LDY objTrackSection,X
 BNE inLap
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
 LDA sectionSize,Y
 STA objSectionSegmt,X
.inSection
 DEC objSectionSegmt,X  \ Take the step
 LDA objectSegmentLo,X
 BNE borrowed
 DEC objectSegmentHi,X
.borrowed
 DEC objectSegmentLo,X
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
 CLC
 ADC #HI(knotLine)
 STA pointer + 1
 LDY #0                 \ Read its line, and then its speed, two pages on
 LDA (pointer),Y
 PHA
 INC pointer + 1
 INC pointer + 1
 ASSERT knotSpeed = knotLine + &200 AND LO(knotLine) = 0
 LDA (pointer),Y
 TAY
 PLA
 RTS

\ ******************************************************************************
\       Name: READ_HALF_TURN
\       Type: Macro
\   Category: Track
\    Summary: Find half of the turn that each segment of a walker's section
\             makes
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\    Returns: A, temp   The low and high bytes
\  Preserves: X
\ ******************************************************************************

MACRO READ_HALF_TURN
 LDY objTrackSection,X
 LDA sectionTurnHi,Y
 CMP #&80               \ Copy the sign to the carry, for a signed shift
 ROR A
 STA temp
 LDA sectionTurnLo,Y
 ROR A
ENDMACRO

\ ******************************************************************************
\       Name: SEEK_WIDTH
\       Type: Macro
\   Category: Track
\    Summary: Find the first stretch of one width that does not end before a
\             span
\ ------------------------------------------------------------------------------
\  Arguments: A, temp   The span, as FindSpan gives it
\    Returns: Y         The stretch
\             Z flag    Set if the span is its last
\  Preserves: X
\ ******************************************************************************

MACRO SEEK_WIDTH
 LDY #&FF
.stretch
 INY
 CMP widthLast,Y
 BEQ found
 BCS stretch
.found
ENDMACRO
