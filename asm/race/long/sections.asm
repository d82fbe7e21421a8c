\ ******************************************************************************
\ The sections of a long lap. There may be more than a byte can count, so each
\ car and walker also keeps the page of the columns that its section is in.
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
\       Name: keptKnots
\       Type: Variable
\   Category: Track
\    Summary: The two columns of knots. They come at the start of the file,
\             where the views will be, and SetUpLongLap copies them here
\ ******************************************************************************

KNOT_ROWS = knotSpeed - knotLine

.keptKnots SKIP 2 * KNOT_ROWS
