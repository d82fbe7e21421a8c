\ ******************************************************************************
\ The unrolled loop behind every long fill. It must lie within one page.
\ ******************************************************************************

\ Put the ink in A into the byte at (pointer),Y, except in the bits of `keep`

MACRO MERGE_INK keep
 EOR (pointer),Y
 AND keep
 EOR ink
 STA (pointer),Y
ENDMACRO

\ A dither changes from line to line

MACRO FLIP_INK
 LDA ink
 EOR inkFlip
 STA ink
ENDMACRO

\ ******************************************************************************
\       Name: RunEnd
\       Type: Subroutine
\   Category: View
\    Summary: Store A in the columns after pointer: enter four bytes before this
\             for each
\ ------------------------------------------------------------------------------
\  Preserves: A, X
\       Cost: 8 cycles a column
\      Notes: While sprites are drawn, the RTS is rewritten as an LDY #0, and
\             the run goes on into FinishWideLine
\ ******************************************************************************

.runStart
FOR column, LONGEST_RUN, 1, -1
 LDY #column * 8
 STA (pointer),Y
NEXT
.RunEnd
 RTS
 EQUB 0

ASSERT HI(runStart) = HI(RunEnd)

\ ******************************************************************************
\       Name: FinishWideLine
\       Type: Subroutine
\   Category: Painting
\    Summary: The rest of FillRectangle's loop for three columns or more: put
\             in the two ends of a line, and start on the next
\ ------------------------------------------------------------------------------
\  Arguments: A, ink    The byte for this line
\             X         The lines left
\             Y         0
\ ******************************************************************************

.FinishWideLine
{
 MERGE_INK keepLeft
 LDY rightOffset
 LDA ink
 MERGE_INK keepRight
 DEX
 BEQ done
 LDA pointer            \ As LINE_UP
 DEC pointer
 AND #7
 BEQ nextRow
.*StartWideLine
 FLIP_INK
.*wideEntry
 JMP RunEnd             \ FillRectangle rewrites this
.nextRow
 JSR RowUp
 BNE StartWideLine      \ Always
.done
 RTS
}
