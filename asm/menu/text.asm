\ ******************************************************************************
\ Words and numbers, written straight into the teletext screen.
\ ******************************************************************************

\ ******************************************************************************
\       Name: Print
\       Type: Subroutine
\   Category: Text
\    Summary: Write the bytes that follow the JSR, up to DONE, obeying AT and
\             AT_TALL
\ ******************************************************************************

.Print
{
 PLA
 STA inline
 PLA
 STA inline+1
.loop
 JSR fetch
 BEQ done
 CMP #AT_TALL + 1
 BCC move
 JSR PutChar
 JMP loop

.move
 PHA
 JSR fetch
 TAX
 JSR fetch
 TAY
 JSR MoveTo
 PLA
 CMP #AT_TALL
 BNE loop
 JSR StartTall
 JMP loop

.done
 LDA inline+1           \ Return to the byte after DONE
 PHA
 LDA inline
 PHA
 RTS

.fetch
 INC inline
 BNE samePage
 INC inline+1
.samePage
 LDY #0
 LDA (inline),Y
 RTS
}

\ ******************************************************************************
\       Name: MoveToRow
\       Type: Subroutine
\   Category: Text
\    Summary: Move to the start of row Y, in single height
\ ******************************************************************************

.MoveToRow
 LDX #0

\ ******************************************************************************
\       Name: MoveTo
\       Type: Subroutine
\   Category: Text
\    Summary: Move to column X of row Y, in single height
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************

.MoveTo
 STX column
 TXA
 CLC
 ADC rowLo,Y
 STA cursor
 LDA rowHi,Y
 ADC #0
 STA cursor+1
 LSR isTall
 RTS

\ ******************************************************************************
\       Name: rowLo
\       Type: Variable
\   Category: Text
\    Summary: The address of each row of the screen
\ ******************************************************************************

.rowLo
 FOR row, 0, SCREEN_ROWS - 1
  EQUB LO(SCREEN + row * SCREEN_COLUMNS)
 NEXT
.rowHi
 FOR row, 0, SCREEN_ROWS - 1
  EQUB HI(SCREEN + row * SCREEN_COLUMNS)
 NEXT

\ ******************************************************************************
\       Name: StartTall
\       Type: Subroutine
\   Category: Text
\    Summary: Write in double height from here until the next move
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************

.StartTall
 SEC
 ROR isTall
 LDA #DOUBLE_HEIGHT

\ ******************************************************************************
\       Name: PutChar
\       Type: Subroutine
\   Category: Text
\    Summary: Write the character in A, and move right
\ ------------------------------------------------------------------------------
\  Preserves: A, X, Y
\ ******************************************************************************

.PutChar
{
 STY savedY
 LDY #0
 STA (cursor),Y
 BIT isTall
 BPL advance
 LDY #SCREEN_COLUMNS
 STA (cursor),Y
.advance
 INC column
 INC cursor
 BNE done
 INC cursor+1
.done
 LDY savedY
 RTS
}

\ ******************************************************************************
\       Name: ClearToEnd
\       Type: Subroutine
\   Category: Text
\    Summary: Write spaces to the end of the row
\ ------------------------------------------------------------------------------
\  Preserves: Y
\ ******************************************************************************

.ClearToEnd
 LDX #SCREEN_COLUMNS

\ ******************************************************************************
\       Name: PadTo
\       Type: Subroutine
\   Category: Text
\    Summary: Write spaces up to column X
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************

.PadTo
 LDA #' '

\ ******************************************************************************
\       Name: FillTo
\       Type: Subroutine
\   Category: Text
\    Summary: Write the character in A up to column X
\ ------------------------------------------------------------------------------
\  Preserves: A, X, Y
\ ******************************************************************************

.FillTo
{
 CPX column
 BEQ done
 BCC done
 JSR PutChar
 JMP FillTo
.done
 RTS
}

\ ******************************************************************************
\       Name: PrintRecord
\       Type: Subroutine
\   Category: Text
\    Summary: Write X characters, at least one, from pointer
\ ******************************************************************************

.PrintRecord
{
 LDY #0
.loop
 LDA (pointer),Y
 JSR PutChar
 INY
 DEX
 BNE loop
 RTS
}

\ ******************************************************************************
\       Name: AdvancePointer
\       Type: Subroutine
\   Category: Text
\    Summary: Move pointer on by Y records of A bytes
\ ------------------------------------------------------------------------------
\  Preserves: A, X
\ ******************************************************************************

.AdvancePointer
{
 CPY #0
 BEQ done
.loop
 PHA
 CLC
 ADC pointer
 STA pointer
 BCC samePage
 INC pointer+1
.samePage
 PLA
 DEY
 BNE loop
.done
 RTS
}

\ ******************************************************************************
\       Name: PrintPlace
\       Type: Subroutine
\   Category: Text
\    Summary: Write place A, counted from 0, as "1st" to "20th"
\ ******************************************************************************

.PrintPlace
{
 PHA
 CLC
 ADC #1
 JSR PrintNumber
 PLA
 CMP #3
 BCC special
 LDA #3
.special
 POINT_AT endings, 2
 LDX #2
 JMP PrintRecord

.endings
 EQUS "stndrdth"
 ASSERT CAR_COUNT < 21
}

\ ******************************************************************************
\       Name: PrintAligned
\       Type: Subroutine
\   Category: Text
\    Summary: Write the number in A so that it ends just before column X
\ ******************************************************************************

.PrintAligned
{
 PHA
 DEX
 CMP #10
 BCC pad
 DEX
 CMP #100
 BCC pad
 DEX
.pad
 JSR PadTo
 PLA
}

\ ******************************************************************************
\       Name: PrintNumber
\       Type: Subroutine
\   Category: Text
\    Summary: Write the number in A, with no leading zeros
\ ******************************************************************************

.PrintNumber
{
 CMP #10
 BCC PrintDigit
 JSR SplitDigits
 PHA
 TXA
 JSR PrintNumber
 PLA
}

\ ******************************************************************************
\       Name: PrintDigit
\       Type: Subroutine
\   Category: Text
\    Summary: Write the digit in A
\ ******************************************************************************

.PrintDigit
 ORA #'0'
 JMP PutChar

\ ******************************************************************************
\       Name: SplitDigits
\       Type: Subroutine
\   Category: Text
\    Summary: Split the number in A into tens in X and units in A
\ ******************************************************************************

.SplitDigits
{
 LDX #&FF
 SEC
.loop
 INX
 SBC #10
 BCS loop
 ADC #10
 RTS
}

\ ******************************************************************************
\       Name: PrintTime
\       Type: Subroutine
\   Category: Text
\    Summary: Write a time as "1:23.45", or as dashes if it is NO_TIME
\ ------------------------------------------------------------------------------
\  Arguments: X and A are its low and high bytes
\ ******************************************************************************

.PrintTime
{
 JSR SetNumber
 AND number
 CMP #LO(NO_TIME)
 BNE known
 JSR Print
 EQUB "-:--.--", DONE
 RTS

.known
 LDA #100
 JSR Divide
 PHA
 LDA #60
 JSR Divide
 PHA
 LDA number
 JSR PrintNumber
 LDA #':'
 JSR PutChar
 PLA
 JSR PrintTwoDigits
 PLA
}

\ ******************************************************************************
\       Name: PrintHundredths
\       Type: Subroutine
\   Category: Text
\    Summary: Write a decimal point, and the number in A as two digits
\ ******************************************************************************

.PrintHundredths
 PHA
 LDA #'.'
 JSR PutChar
 PLA

\ ******************************************************************************
\       Name: PrintTwoDigits
\       Type: Subroutine
\   Category: Text
\    Summary: Write the number in A, below 100, as two digits
\ ******************************************************************************

.PrintTwoDigits
 JSR SplitDigits
 PHA
 TXA
 JSR PrintDigit
 PLA
 JMP PrintDigit

\ ******************************************************************************
\       Name: SetNumber
\       Type: Subroutine
\   Category: Text
\    Summary: Set number to the 16-bit value whose low and high bytes are X and
\             A
\ ------------------------------------------------------------------------------
\  Preserves: A, Y
\ ******************************************************************************

.SetNumber
 STX number
 STA number+1
 LDX #0
 STX number+2
 RTS

\ ******************************************************************************
\       Name: Divide
\       Type: Subroutine
\   Category: Text
\    Summary: Divide the 24-bit number by A
\ ------------------------------------------------------------------------------
\    Returns: The quotient in number, and the remainder in A
\  Preserves: Y
\ ******************************************************************************

.Divide
{
 STA divisor
 LDA #0
 LDX #24
.loop
 ASL number
 ROL number+1
 ROL number+2
 ROL A
 BCS subtract
 CMP divisor
 BCC nextBit
.subtract
 SBC divisor
 INC number
.nextBit
 DEX
 BNE loop
 RTS
}
