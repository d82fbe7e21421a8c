\ ******************************************************************************
\ Words, written straight into the teletext screen.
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
 PLA                    \ The return address, which is one before the text
 STA inline
 PLA
 STA inline+1
.loop
 JSR fetch
 BEQ done
 CMP #AT_TALL + 1       \ AT and AT_TALL are the lowest codes after DONE
 BCC move
 JSR PutChar
 JMP loop

.move                   \ A column and a row follow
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
                        \ Falls into MoveTo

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
 LSR isTall             \ Clears bit 7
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
 ROR isTall             \ Sets bit 7
 LDA #DOUBLE_HEIGHT
                        \ Falls into PutChar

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
 LDY #SCREEN_COLUMNS    \ Teletext wants it on both rows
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
                        \ Falls into PadTo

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
                        \ Falls into FillTo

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
