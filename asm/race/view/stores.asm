\ ******************************************************************************
\       Name: lineStores
\       Type: Table
\   Category: Painting
\    Summary: A store for each line index, with X/8 as the column
\ ------------------------------------------------------------------------------
\ Entering at one line's store fills a column upwards at five cycles a byte,
\ until it meets an RTS that has been planted over another.
\
\ The first view's stores end where a page does and the second's begin the next,
\ so that the page depends only on the view, and the low byte only on the line.
\ ******************************************************************************

STORES_START = 256 - 3 * VIEW_LINES

ASSERT LO(P%) = STORES_START

.lineStores
FOR index, 0, VIEW_LINES + DRAWN_LINES - 1
 view = VIEW_0 + index DIV VIEW_LINES * (VIEW_1 - VIEW_0)
 down = VIEW_LINES - 1 - index MOD VIEW_LINES
 STA view + down DIV 8 * ROW_BYTES + down MOD 8,X
NEXT
 RTS                    \ Where the RTS goes for a fill that reaches the top
.lineStoresEnd
