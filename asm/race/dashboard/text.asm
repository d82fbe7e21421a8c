\ ******************************************************************************
\ Writing on the dashboard's lower four rows, a glyph to a cell. Cells that
\ already show the right glyph are left alone.
\ ******************************************************************************

TEXT_ROW = DASH_ROWS - 4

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
 STA textShown,Y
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
 LDA font,X
 JSR twoLines
 LDA font + GLYPH_COUNT,X
 JSR twoLines
 LDA font + 2 * GLYPH_COUNT,X
 LDX temp               \ Then fall through for the last two lines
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
.done
 RTS
}

\ ******************************************************************************
\       Name: placeLo
\       Type: Table
\   Category: Dashboard
\    Summary: What each digit of a time and of a number is worth, and the cells
\             from it to the next. The dashboard's picture has a time's
\             punctuation
\ ******************************************************************************

.placeLo
 EQUB LO(6000), LO(1000), 100, 10, 1, 100, 10, 1
.placeHi
 EQUB HI(6000), HI(1000), 0, 0, 0, 0, 0, 0
.placeSkip
 EQUB 1, 0, 1, 0, &80, 0, 0, &80 \ &80 ends it

PLACE_HUNDREDS = 5

\ ******************************************************************************
\       Name: PrintNumber
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write a byte as three digits, or two with PrintPair, with spaces
\             for leading zeros
\ ------------------------------------------------------------------------------
\  Arguments: A         The number
\             Y         The cell
\ ******************************************************************************

.PrintNumber
 LDX #PLACE_HUNDREDS
 BNE printByte          \ Always
.PrintPair
 LDX #PLACE_HUNDREDS + 1
 CMP #100
 BCC printByte
 LDA #99
.printByte
 STA value
 LDA #0
 STA value + 1
 LDA #GLYPH_SPACE
 BNE PrintPlaces        \ Always

\ ******************************************************************************
\       Name: PrintTime
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write hundredths of a second as minutes, seconds and hundredths,
\             or dashes for NO_TIME
\ ------------------------------------------------------------------------------
\  Arguments: A, X      The low and high bytes
\             Y         The cell
\ ******************************************************************************

.PrintTime
 STA value
 STX value + 1
 LDA #0
 TAX                    \ The first place, and zeros are written. Falls through
                        \ into PrintPlaces

\ ******************************************************************************
\       Name: PrintPlaces
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write value from place X down
\ ------------------------------------------------------------------------------
\ It divides by repeated subtraction. `factor` holds what a zero is written as,
\ and becomes the glyph 0 at the first other digit.
\ ------------------------------------------------------------------------------
\  Arguments: A         The glyph for a leading zero
\             Y         The cell
\ ******************************************************************************

.PrintPlaces
{
 STA factor
 STY textCell
.place
 LDA #GLYPH_DASH
 LDY value + 1
 INY                    \ A high byte of &FF is NO_TIME
 BEQ print
 LDY #0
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
 BNE significant
 LDY placeSkip,X        \ The last digit is written even if it is 0
 BMI print
 LDA factor
 BPL print              \ Always
.significant
 LDY #0
 STY factor
.print
 JSR PrintGlyph
 LDA placeSkip,X
 BMI done
 CLC
 ADC textCell
 STA textCell
 INX
 BNE place              \ Always
.done
 RTS
}

\ ******************************************************************************
\       Name: PrintName
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write a driver's name or a message
\ ------------------------------------------------------------------------------
\  Arguments: A         A car, or a MESSAGE constant
\             Y         The cell
\ ******************************************************************************

.PrintName
{
 STY textCell
 STA temp
 ASSERT NAME_LENGTH = 7
 ASL A                  \ Eight times, less once
 ASL A
 ASL A
 SEC
 SBC temp
 TAX
 LDA #NAME_LENGTH
 STA count
.letter
 LDA names,X
 JSR PrintGlyph
 INX
 DEC count
 BNE letter
 RTS
}
