\ ******************************************************************************
\ The unrolled loop behind every long fill. It must lie within one page.
\ ******************************************************************************

\ ******************************************************************************
\       Name: RunEnd
\       Type: Subroutine
\   Category: View
\    Summary: Store A in the columns after pointer: enter four bytes before this
\             for each
\ ------------------------------------------------------------------------------
\  Preserves: A, X
\       Cost: 8 cycles a column
\ ******************************************************************************

.runStart
FOR column, LONGEST_RUN, 1, -1
 LDY #column * 8
 STA (pointer),Y
NEXT
.RunEnd
 RTS

ASSERT HI(runStart) = HI(RunEnd)
