\ ******************************************************************************
\ Painting the road by differences. Each line of each view remembers which
\ columns are already backdrop and which bare road, so that only the kerbs and
\ what they have swept over are written.
\ ******************************************************************************

NARROW  = 12            \ Pixels of road below which there is no room for kerbs
NO_ROAD = COLUMNS / 2   \ Where a line with no road keeps its four columns

\ ******************************************************************************
\       Name: PaintRoad
\       Type: Subroutine
\   Category: View
\    Summary: Bring the hidden view's road up to date with edgeX
\ ------------------------------------------------------------------------------
\       Cost: About 150 cycles for each edge of each line that shows one
\ ******************************************************************************


.PaintRoad
{
 LDA viewBase
 CLC
 ADC roadLines
 STA paintEnd
 LDY viewBase
 BEQ P% + 4
 LDY #1
 LDA paintedLines,Y
 ORA #7                 \ Erasing may have reached the top of the cell
 CLC
 ADC viewBase
 CMP #2 * VIEW_LINES
 BCC P% + 4
 LDA #2 * VIEW_LINES - 1
 TAX
 LDA roadLines
 STA paintedLines,Y
.clear
 CPX paintEnd
 BCC cleared
 JSR ClearLine
 DEX
 CPX #&FF
 BNE clear
.cleared
 LDX paintEnd
}

.PaintNextLine
 CPX viewBase
 BNE PaintLine
 RTS

\ ******************************************************************************
\       Name: PaintLine
\       Type: Subroutine
\   Category: View
\    Summary: Paint line index X-1, and the rest below it
\ ******************************************************************************


.PaintLine
{
 DEX
 LDA edgeX + VIEW_LINES,X
 SEC
 SBC edgeX,X
 BCC narrow
 CMP #NARROW
 BCS left
.narrow
 JSR PaintNarrowLine
 JMP PaintNextLine

.leftUnusual
 CMP #256 - (VIEW_LEFT - OFF_LEFT)
 BCS leftWide
 LDY edgeX,X
 BMI leftWide
 LDA innerLeft,X        \ Off the screen: was it last time too?
 BNE P% + 7
 STA leftInner
 JMP right
 LDA #0
 STA outerColumn
 STA innerColumn
 JSR SweepLeft
 JMP right
.leftWide
 JSR PaintLeftKerb
 JMP right

.left
 LDA edgeX,X
 SBC #VIEW_LEFT
 CMP #VIEW_WIDTH - 4
 BCS leftUnusual
 LSR A
 LSR A
 TAY
 LDA edgeStyle,X
 AND #3
 BNE leftWide
 TYA
 CMP outerLeft,X
 BNE leftMoved
 ADC #1
 CMP innerLeft,X
 BEQ leftSwept
.leftMoved
 STY outerColumn
 INY
 INY
 STY innerColumn
 JSR SweepLeft
 LDY outerColumn
 LDA innerColumn
.leftSwept
 STA leftInner
 CLC
 LDA columnLo,Y
 ADC lineLo,X
 STA pointer
 LDA columnHi,Y
 ADC lineHi,X
 STA pointer + 1
 LDA edgeX,X
 AND #3
 ORA edgeStyle,X
 TAY
 LDA leftKerbOuter,Y
 STA temp
 LDA leftKerbInner,Y
 LDY #16
 STA (pointer),Y
 LDA temp
 LDY #8
 STA (pointer),Y

.right
 LDA edgeX + VIEW_LINES,X
 SEC
 SBC #VIEW_LEFT + 4
 CMP #VIEW_WIDTH - 4
 BCS rightUnusual
 LSR A
 LSR A
 TAY
 LDA edgeStyle + VIEW_LINES,X
 AND #3
 BNE rightWide
 TYA
 CMP innerRight,X
 BNE rightMoved
 ADC #1
 CMP outerRight,X
 BEQ rightSwept
.rightMoved
 STY innerColumn
 INY
 INY
 STY outerColumn
 JSR SweepRight
 LDY innerColumn
.rightSwept
 CLC
 LDA columnLo,Y
 ADC lineLo,X
 STA pointer
 LDA columnHi,Y
 ADC lineHi,X
 STA pointer + 1
 LDA edgeX + VIEW_LINES,X
 AND #3
 ORA edgeStyle + VIEW_LINES,X
 TAY
 LDA rightKerbInner,Y
 STA temp
 LDA rightKerbOuter,Y
 LDY #16
 STA (pointer),Y
 LDA temp
 LDY #8
 STA (pointer),Y
 JMP PaintNextLine

.rightUnusual
 LDA edgeX + VIEW_LINES,X
 CMP #OFF_RIGHT + 1
 BCC rightWide
 LDA #COLUMNS
 CMP innerRight,X
 BEQ painted
 STA innerColumn
 STA outerColumn
 JSR SweepRight
.painted
 JMP PaintNextLine
.rightWide
 JSR PaintRightKerb
 JMP PaintNextLine
}

\ ******************************************************************************
\       Name: SweepLeft
\       Type: Subroutine
\   Category: View
\    Summary: Fill what a line's left edge has uncovered, and record where it is
\ ------------------------------------------------------------------------------
\  Arguments: X: the line index
\             outerColumn, innerColumn: where the kerb starts and ends
\  Preserves: X
\ ******************************************************************************


.SweepLeft
{
 LDY outerLeft,X
 LDA outerColumn
 STA outerLeft,X
 CPY outerColumn
 BCS P% + 5
 JSR FillBackdrop
 LDY innerColumn
 STY leftInner
 LDA innerLeft,X
 STA temp
 TYA
 STA innerLeft,X
 CMP temp
 BCS done
 LDA temp
 JMP FillRoad
.done
 RTS
}

\ ******************************************************************************
\       Name: SweepRight
\       Type: Subroutine
\   Category: View
\    Summary: The same for the right edge, which must be painted second
\ ------------------------------------------------------------------------------
\  Preserves: X
\ ******************************************************************************


.SweepRight
{
 LDY innerRight,X
 CPY leftInner
 BCS P% + 4
 LDY leftInner
 LDA innerColumn
 STA innerRight,X
 CPY innerColumn
 BCS P% + 5
 JSR FillRoad
 LDY outerColumn
 LDA outerRight,X
 STA temp
 TYA
 STA outerRight,X
 CMP temp
 BCS done
 LDA temp
 JMP FillBackdrop
.done
 RTS
}

\ ******************************************************************************
\       Name: PaintLeftKerb
\       Type: Subroutine
\   Category: View
\    Summary: Paint a left edge whose kerb is wide or partly off the screen
\ ------------------------------------------------------------------------------
\  Arguments: X: the line index
\  Preserves: X
\ ******************************************************************************


.PaintLeftKerb
 LDY edgeStyle,X
 LDA edgeX,X
 JSR MeasureKerb
 SBC #VIEW_LEFT / 4
 JSR SpanKerb
 STY outerColumn
 STA innerColumn
 JSR SweepLeft
 LDY rect
 LDA leftKerbInner,Y
 STA keepRight
 LDA leftKerbOuter,Y
 JMP PaintKerb

\ ******************************************************************************
\       Name: PaintRightKerb
\       Type: Subroutine
\   Category: View
\    Summary: The same on the right
\ ------------------------------------------------------------------------------
\  Preserves: X
\ ******************************************************************************


.PaintRightKerb
 LDY edgeStyle + VIEW_LINES,X
 LDA edgeX + VIEW_LINES,X
 JSR MeasureKerb
 SBC #VIEW_LEFT / 4 + 1
 SEC
 SBC rectLines
 JSR SpanKerb
 STY innerColumn
 STA outerColumn
 JSR SweepRight
 LDY rect
 LDA rightKerbOuter,Y
 STA keepRight
 LDA rightKerbInner,Y

\ ******************************************************************************
\       Name: PaintKerb
\       Type: Subroutine
\   Category: View
\    Summary: Write a kerb's bytes, as far as they are on the screen
\ ------------------------------------------------------------------------------
\  Arguments: A, keepRight: the first and last
\             rectLeft: the first's column, signed
\             rectLines: how many solid bytes lie between
\  Preserves: X
\ ******************************************************************************


.PaintKerb
{
 JSR put
 LDA rect
 AND #&FC               \ On a byte's boundary, the first byte is all kerb
 TAY
 LDA leftKerbOuter,Y
 STA ink
.solid
 DEC rectLines
 BMI last
 LDA ink
 JSR put
 JMP solid
.last
 LDA keepRight
.put
 LDY rectLeft
 INC rectLeft
 CPY #COLUMNS
 BCS off
 PHA
 LDA columnLo + 1,Y
 ADC lineLo,X
 STA pointer
 LDA columnHi + 1,Y
 ADC lineHi,X
 STA pointer + 1
 PLA
 LDY #0
 STA (pointer),Y
.off
 RTS
}

\ ******************************************************************************
\       Name: MeasureKerb
\       Type: Subroutine
\   Category: View
\    Summary: Split an edge into a column and a pattern
\ ------------------------------------------------------------------------------
\  Arguments: A: its angle x
\             Y: its style
\    Returns: A: the angle x / 4, and C set
\             rect: its index in the kerb tables
\             rectLines: its solid bytes
\ ******************************************************************************


.MeasureKerb
 STA temp
 TYA
 AND #3
 STA rectLines
 TYA
 EOR temp
 AND #&FC
 EOR temp
 STA rect
 LDA temp
 LSR A
 LSR A
 SEC
 RTS

\ ******************************************************************************
\       Name: SpanKerb
\       Type: Subroutine
\   Category: View
\    Summary: Find the columns that a kerb starts and ends at, on the screen
\ ------------------------------------------------------------------------------
\  Arguments: A: its first column, signed
\    Returns: rectLeft: that
\             Y, A: the start and end
\ ******************************************************************************


.SpanKerb
{
 STA rectLeft
 JSR limit
 TAY
 LDA rectLeft
 CLC
 ADC #2
 CLC
 ADC rectLines
.limit
 CMP #COLUMNS
 BCC done
 ASL A
 LDA #COLUMNS
 BCC done
 LDA #0
.done
 RTS
}

\ ******************************************************************************
\       Name: PaintNarrowLine
\       Type: Subroutine
\   Category: View
\    Summary: Paint a line whose road is too thin for kerbs, or missing
\ ------------------------------------------------------------------------------
\  Arguments: X: the line index
\  Preserves: X
\ ******************************************************************************


.PaintNarrowLine
{
 JSR ClearLine
 LDA edgeX,X
 JSR ClipToView
 STA rectLeft
 LDY edgeX + VIEW_LINES,X
 INY
 BNE P% + 3
 DEY
 TYA
 JSR ClipToView
 STA rectRight
 CMP rectLeft
 BEQ done
 BCC done
 ADC #2
 LSR A
 LSR A
 STA outerRight,X
 LDA rectLeft
 LSR A
 LSR A
 STA outerLeft,X
 STA innerLeft,X
 STA innerRight,X
 LDA #INK_BLACK
 STA ink
 LDA #1
 STA rectLines
 TXA
 PHA
 JSR FillRectangle
 PLA
 TAX
.done
 RTS
}

\ ******************************************************************************
\       Name: ClearLine
\       Type: Subroutine
\   Category: View
\    Summary: Make a line all backdrop
\ ------------------------------------------------------------------------------
\  Arguments: X: the line index
\  Preserves: X
\ ******************************************************************************


.ClearLine
{
 LDA outerLeft,X
 TAY
 CMP outerRight,X
 BCS empty
 LDA outerRight,X
 JSR FillBackdrop
.empty
 LDA #NO_ROAD
 STA outerLeft,X
 STA innerLeft,X
 STA innerRight,X
 STA outerRight,X
 RTS
}

\ ******************************************************************************
\       Name: ClipToView
\       Type: Subroutine
\   Category: View
\    Summary: Turn an angle x in A into a pixel from 0 to VIEW_WIDTH
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************


.ClipToView
 SEC
 SBC #VIEW_LEFT
 BCS P% + 4
 LDA #0
 CMP #VIEW_WIDTH
 BCC P% + 4
 LDA #VIEW_WIDTH
 RTS
