\ ******************************************************************************
\       Name: lineStores
\       Type: Table
\   Category: Painting
\    Summary: Two sets of a store for each line of the hidden view, with X/8 as
\             the column: the first for the columns that X can reach, and the
\             second for the rest
\ ------------------------------------------------------------------------------
\ Entering at one line's store fills a column upwards at five cycles a byte,
\ until it meets an RTS that has been planted over another.
\
\ The sets are a page apart, so that the page depends only on the column, and
\ the low byte only on the line. AimStores points them at each view in turn.
\ ******************************************************************************

STORES_START = 256 - 3 * VIEW_LINES

MACRO STORES first
 ASSERT LO(P%) = STORES_START
 FOR line, 0, VIEW_LINES - 1
  down = VIEW_LINES - 1 - line
  STA first + down DIV 8 * ROW_BYTES + down MOD 8,X
 NEXT
ENDMACRO

.lineStores
 STORES VIEW_0

\ The bits of a byte that are right of each pixel, and left of it, go in the
\ gap. The two tables share a zero.

.pixelsAfter
 EQUB &77, &33, &11
.pixelsBefore
 EQUB &00, &88, &CC, &EE
 SKIPTO lineStores + 256
 STORES VIEW_0 + 256
.lineStoresEnd
