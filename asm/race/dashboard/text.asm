\ ******************************************************************************
\ Writing on the dashboard's lower four rows, a glyph to a cell. Cells that
\ already show the right glyph are left alone.
\ ******************************************************************************

\ ******************************************************************************
\       Name: PrintGlyph
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write a glyph and move on
\ ------------------------------------------------------------------------------
\  Arguments: A         The glyph; 0 to 9 are the digits
\             textCell  Where, counting across and then down
\  Preserves: X
\       Cost: 28 cycles if the cell already shows it, and otherwise 216
\ ******************************************************************************

.PrintGlyph
{
 LDY textCell
 INC textCell
 CMP textShown,Y
 BEQ done
 STA textShown,Y        \ It has changed: point at its second line, and draw it
 STX temp
 TAX
 TYA
 LDY #0
 STY pointer + 1
FOR shift, 1, 3         \ Eight bytes a cell. This leaves the carry clear
 ASL A
 ROL pointer + 1
NEXT
 ADC #LO(DASHBOARD + TEXT_ROW * ROW_BYTES + 1)
 STA pointer
 LDA pointer + 1
 ADC #HI(DASHBOARD + TEXT_ROW * ROW_BYTES + 1)
 STA pointer + 1
 JSR DrawGlyph
 LDX temp
.done
 RTS
}

\ ******************************************************************************
\       Name: DrawGlyph
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Draw a glyph in white on black
\ ------------------------------------------------------------------------------
\  Arguments: X         The glyph
\             pointer, Y  The address of its top line
\    Returns: Y         Six more
\ ******************************************************************************

.DrawGlyph
{
 LDA font,X
 JSR twoLines
 LDA font + GLYPH_COUNT,X
 JSR twoLines
 LDA font + 2 * GLYPH_COUNT,X \ Then fall through for the last two lines
.twoLines
 PHA                    \ Each nibble is a line, and the high one is white as it
 AND #INK_WHITE         \ stands
 STA (pointer),Y
 INY
 PLA
 ASL A
 ASL A
 ASL A
 ASL A
 STA (pointer),Y
 INY
 RTS
}

\ ******************************************************************************
\       Name: PrintNumber
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write a byte as three digits, or two with PrintPair, with spaces
\             for leading zeros
\ ------------------------------------------------------------------------------
\  Arguments: A         The number
\             Y         The cell
\       Cost: About 330 cycles if one digit has changed
\ ******************************************************************************

.PrintPair
 LDX #10
 CMP #100
 BCC printDigits
 LDA #99
 BNE printDigits        \ Always
.PrintNumber
 LDX #100
.printDigits
{
 STY textCell
 LDY #GLYPH_SPACE       \ What a zero is written as, until there is another
 STY factor             \ digit
.digit
 STX count              \ Count in X how often the hundreds, or the tens, go in
 LDX #&FF
 SEC
.subtract
 INX
 SBC count
 BCS subtract
 ADC count              \ That was once too often
 PHA
 TXA
 BNE significant
 LDA factor
 BPL print              \ Always
.significant
 LDX #0
 STX factor
.print
 JSR PrintGlyph
 PLA
 LDX #10
 CPX count
 BNE digit
 JMP PrintGlyph         \ What is left is the units
}

\ ******************************************************************************
\       Name: PrintTime
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write hundredths of a second as minutes, seconds and hundredths,
\             or dashes for NO_TIME
\ ------------------------------------------------------------------------------
\ It divides by repeated subtraction. The dashboard's picture has the
\ punctuation. PrintPlaces writes value at textCell, from place X to the one
\ before place A.
\ ------------------------------------------------------------------------------
\  Arguments: A, X      The low and high bytes
\             Y         The cell
\ ******************************************************************************

.PrintTime
{
 STA value
 STX value + 1
 STY textCell
 LDX #0
 LDA #placeHi - placeLo
.*PrintPlaces
 STA count
.place
 LDA #GLYPH_DASH
 LDY value + 1          \ A high byte of &FF is NO_TIME
 INY
 BEQ print
 LDY #0                 \ Count in Y how often this place goes in
.subtract
 LDA value
 CMP placeLo,X
 LDA value + 1
 SBC placeHi,X
 BCC counted
 STA value + 1
 LDA value
 SBC placeLo,X
 STA value
 INY
 BNE subtract           \ Always
.counted
 TYA
.print
 JSR PrintGlyph
 TXA                    \ Step over the mark after the minutes, and after the
 AND #%101              \ seconds
 BNE next
 INC textCell
.next
 INX
 CPX count
 BNE place
 RTS

.placeLo
 EQUB LO(6000), LO(1000), 100, 10, 1
.placeHi
 EQUB HI(6000), HI(1000), 0, 0, 0
}
