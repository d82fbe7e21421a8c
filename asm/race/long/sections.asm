\ ******************************************************************************
\ The sections of a long lap. There may be more than a byte can count, so each
\ car and walker also keeps the page of the columns that its section is in.
\ short/sections.asm has the same entry points.
\ ******************************************************************************

.objSectionPage
FOR object, 1, WALKERS
 EQUB 0
NEXT

\ ******************************************************************************
\       Name: READ_SECTION
\       Type: Macro
\   Category: Track
\    Summary: Load A from a column, for the section that a car or walker is in
\ ------------------------------------------------------------------------------
\  Arguments: X         The car or walker
\    Returns: Y         The section's low byte
\ ******************************************************************************

MACRO READ_SECTION column
 LDY objTrackSection,X
 LDA objSectionPage,X
 LSR A                  \ The carry is set in the second page
 LDA column,Y
 BCC read
 LDA column + 256,Y
.read
ENDMACRO

ASSERT MAX_LONG_SECTIONS <= 512

\ ******************************************************************************
\       Name: ReadSize
\       Type: Subroutine
\   Category: Track
\    Summary: Load A with the segments in a car's or a walker's section
\ ------------------------------------------------------------------------------
\  Arguments: X         The car or walker
\    Returns: Y         The section's low byte
\  Preserves: X
\ ******************************************************************************

.ReadSize
 READ_SECTION sectionSize
 RTS

\ ******************************************************************************
\       Name: ReadTurnLo
\       Type: Subroutine
\   Category: Track
\    Summary: Load A with the low byte of the turn of a walker's section, or in
\             ReadTurnHi with its high byte
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\  Preserves: X
\ ******************************************************************************

.ReadTurnLo
 READ_SECTION sectionTurnLo
 RTS

.ReadTurnHi
 READ_SECTION sectionTurnHi
 RTS

\ ******************************************************************************
\       Name: StepForward
\       Type: Subroutine
\   Category: Position
\    Summary: Move a car to the next segment
\ ------------------------------------------------------------------------------
\  Arguments: X         The car
\    Returns: Z flag    Set if it crossed the start line, which adds a lap
\  Preserves: X
\       Cost: 70 cycles within a section
\ ******************************************************************************

.StepForward
{
 INC objectSegmentLo,X  \ Count the segment in the lap and in its section
 BNE counted
 INC objectSegmentHi,X
.counted
 INC objSectionSegmt,X
 JSR ReadSize
 CMP objSectionSegmt,X
 BNE done               \ Here and below, with Z clear
 LDA #0                 \ It has left the section
 STA objSectionSegmt,X
 INC objTrackSection,X
 INY
 BNE samePage
 INC objSectionPage,X
.samePage
 CPY trackSections
 BNE done
 LDY objSectionPage,X
 CPY trackSections + 1
 BNE done
 STA objSectionPage,X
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
 LDA objSectionPage,X
 BNE inLap
 LDA trackSections + 1
 STA objSectionPage,X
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
 CMP #&FF
 BNE samePage
 DEC objSectionPage,X
.samePage
 JSR ReadSize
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
\       Cost: 90 cycles
\ ******************************************************************************

.ReadKnot
 LDA objectSegmentLo,X  \ The knot is the segment divided by 4
 STA pointer
 LDA objectSegmentHi,X
 LSR A
 ROR pointer
 LSR A
 ROR pointer
 TAY                    \ A long lap's knots have eleven bits, and their columns
 CLC                    \ do not start on pages
 LDA pointer
 ADC #LO(keptKnots)
 STA pointer
 TYA
 ADC #HI(keptKnots)
 STA pointer + 1
 LDY #0
 LDA (pointer),Y
 PHA
 LDA pointer + 1        \ The carry is still clear
 ADC #HI(KNOT_ROWS)
 STA pointer + 1
 LDY #LO(KNOT_ROWS)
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
 JSR ReadTurnLo
 PHA
 JSR ReadTurnHi
 CMP #&80               \ Copy the sign to the carry, for a signed shift
 ROR A
 STA temp
 PLA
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
 STA temp + 1
.stretch
 INY
 LDA temp               \ The high bytes decide, unless they are the same
 CMP widthPage,Y
 BNE compared
 LDA temp + 1
 CMP widthLast,Y
 BEQ found
.compared
 BCS stretch
.found
ENDMACRO

.widthPage SKIP WIDTH_ROWS \ The high byte of each widthLast

\ ******************************************************************************
\       Name: keptKnots
\       Type: Variable
\   Category: Track
\    Summary: The two columns of knots. They come at the start of the file,
\             where the views will be, and SetUpLongLap copies them here
\ ******************************************************************************

KNOT_ROWS = knotSpeed - knotLine

.keptKnots SKIP 2 * KNOT_ROWS
