\ ******************************************************************************
\ Erasing sprites. The cells that one covered are filled blindly, with road or
\ with backdrop, whichever is more likely right; each line's record is then made
\ to say so, and painting the road mends the rest.
\ ******************************************************************************

\ ******************************************************************************
\       Name: NoteBox
\       Type: Subroutine
\   Category: View
\    Summary: Remember the cells that a sprite covers in the hidden view
\ ------------------------------------------------------------------------------
\  Arguments: boxLeftPixel, boxRightPixel, gridY, boxTopLine: its extent
\ ******************************************************************************


.NoteBox
 LDX viewBase
 BEQ P% + 4
 LDX #1
 LDY boxCount,X
 INC boxCount,X
 LDA boxLeftPixel
 LSR A
 LSR A
 STA boxLeft,Y
 LDA boxRightPixel
 CLC
 ADC #3
 LSR A
 LSR A
 STA boxRight,Y
 LDA gridY
 ORA #7
 STA boxBottom,Y
 LDX boxTopLine
 DEX
 TXA
 ORA #7
 STA boxTop,Y
 RTS

\ ******************************************************************************
\       Name: EraseSprites
\       Type: Subroutine
\   Category: View
\    Summary: Erase every sprite from the hidden view
\ ------------------------------------------------------------------------------
\       Cost: About 75 cycles a cell, and 120 for each row of each sprite
\ ******************************************************************************


.EraseSprites
{
 LDX viewBase
 BEQ P% + 4
 LDX #1
 LDA paintedLines,X
 CLC
 ADC viewBase
 STA paintEnd
 LDY boxCount,X
 LDA firstBox,X
 STA boxCount,X
 STA sceneCount
.nextBox
 CPY sceneCount
 BEQ CorrectLines
 DEY
 STY box
 LDA boxLeft,Y
 STA rectLeft
 CLC
 ADC boxRight,Y
 LSR A
 STA gridCentre
 LDA boxRight,Y
 STA rectRight
 LDX boxBottom,Y
.row
 JSR EraseRow
 LDY box
 TXA
 CMP boxTop,Y
 BCS nextBox
 ADC #8
 TAX
 BNE row
}

.firstBox
 EQUB 0, MAX_SPRITES

\ ******************************************************************************
\       Name: CorrectLines
\       Type: Subroutine
\   Category: View
\    Summary: Make the lines of each erased row say what they now hold
\ ******************************************************************************


.CorrectLines
{
 LDA viewBase
 STA box
.row
 LDA box
 CMP paintEnd
 BCS done
 LSR A
 LSR A
 TAY
 LDA erasedRight,Y      \ Black reaches at least this far out
 BEQ backdrop
 JSR take
.widen
 LDA rectLeft
 CMP outerLeft,X
 BCS P% + 5
 STA outerLeft,X
 LDA rectRight
 CMP outerRight,X
 BCC P% + 5
 STA outerRight,X
 INX
 CPX box
 BNE widen
 BEQ taken

.backdrop
 JSR take
.taken
 LDA erasedRight + 1,Y  \ Backdrop may have covered some road
 BEQ row
 INY
 LDX temp
 STX box
 JSR take
.narrow
 LDA rectLeft
 CMP innerRight,X
 BCS clear
 LDA innerLeft,X
 CMP rectRight
 BCS clear
 LDA innerRight,X
 STA innerLeft,X
.clear
 INX
 CPX box
 BNE narrow
 BEQ row

.take                   \ Empty entry Y, and step on to the next row
 STA rectRight
 LDA erasedLeft,Y
 EOR #&FF
 STA rectLeft
 LDA #0
 STA erasedLeft,Y
 STA erasedRight,Y
 LDA box
 STA temp
 TAX
 CLC
 ADC #8
 STA box
.done
 RTS
}

\ ******************************************************************************
\       Name: EraseRow
\       Type: Subroutine
\   Category: View
\    Summary: Fill a row of cells, and add it to erasedLeft and erasedRight
\ ------------------------------------------------------------------------------
\  Arguments: X: the line index of its top
\             rectLeft, rectRight: its columns
\             gridCentre: the middle one
\  Preserves: X
\ ******************************************************************************


.EraseRow
{
 LDY rectLeft
 CLC
 LDA columnLo + 1,Y
 ADC lineLo,X
 STA pointer
 LDA columnHi + 1,Y
 ADC lineHi,X
 STA pointer + 1
 LDA #INK_BACKDROP
 STA ink
 TXA
 AND #&F8
 CMP paintEnd
 BCS fill               \ There is no road in this row
 LSR A
 LSR A
 TAY
 INY
 LDA gridCentre
 CMP outerLeft - 4,X
 BCC note
 CMP outerRight - 4,X
 BCS note
 ASSERT INK_BLACK = LO(INK_BACKDROP + 1)
 INC ink
 DEY
.note
 LDA rectLeft           \ Inverted, so that 0 is empty for both
 EOR #&FF
 CMP erasedLeft,Y
 BCC P% + 5
 STA erasedLeft,Y
 LDA rectRight
 CMP erasedRight,Y
 BCC fill
 STA erasedRight,Y

.fill
 STX temp
 LDA rectRight
 SEC
 SBC rectLeft
 TAX
 LDA ink
 LDY #0
.cell
FOR line, 0, 7
 STA (pointer),Y
 INY
NEXT
 BNE P% + 4
 INC pointer + 1
 DEX
 BNE cell
 LDX temp
 RTS
}
