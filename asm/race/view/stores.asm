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
\ the low byte only on the line. In a race, AimStores points them at each view
\ in turn. A time trial has room for two more sets instead.
\ ******************************************************************************

STORES_START = 256 - 3 * VIEW_LINES
STORE_SETS   = 2 - 2 * IS_TRIAL \ TRUE is -1

MACRO STORES first
 ASSERT LO(P%) = STORES_START
 FOR line, 0, VIEW_LINES - 1
  down = VIEW_LINES - 1 - line
  STA first + down DIV 8 * ROW_BYTES + down MOD 8,X
 NEXT
ENDMACRO

.lineStores
 STORES VIEW_0

\ Three small tables fill the gap. The first two share a zero, and are the bits
\ of a byte that are right of each pixel, and left of it.

.pixelsAfter
 EQUB &77, &33, &11
.pixelsBefore
 EQUB &00, &88, &CC, &EE
.fewLinesShare          \ 256 / lines. The first is 1 short, so that a sum fits
 EQUB 127
FOR lines, 3, FEW_LINES
 EQUB INT(256 / lines + 0.5)
NEXT
 SKIPTO lineStores + 256
 STORES VIEW_0 + 256
IF STORE_SETS = 4
 SKIPTO lineStores + 2 * 256
 STORES VIEW_1
 SKIPTO lineStores + 3 * 256
 STORES VIEW_1 + 256
ENDIF
.lineStoresEnd
