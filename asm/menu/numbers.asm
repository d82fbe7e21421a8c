\ ******************************************************************************
\ Numbers, places and times, and the division that turns them into digits.
\ ******************************************************************************

\ ******************************************************************************
\       Name: PrintPlace
\       Type: Subroutine
\   Category: Numbers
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
 LDA #3                 \ "th" serves up to the 20th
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
\   Category: Numbers
\    Summary: Write the number in A so that it ends just before column X
\ ******************************************************************************

.PrintAligned
{
 PHA
 DEX                    \ Start a column sooner for each digit
 CMP #10
 BCC pad
 DEX
 CMP #100
 BCC pad
 DEX
.pad
 JSR PadTo
 PLA
                        \ Falls into PrintNumber
}

\ ******************************************************************************
\       Name: PrintNumber
\       Type: Subroutine
\   Category: Numbers
\    Summary: Write the number in A, with no leading zeros
\ ******************************************************************************

.PrintNumber
{
 CMP #10
 BCC PrintDigit
 JSR SplitDigits
 PHA
 TXA
 JSR PrintNumber        \ Calls itself for the tens and hundreds
 PLA
                        \ Falls into PrintDigit
}

\ ******************************************************************************
\       Name: PrintDigit
\       Type: Subroutine
\   Category: Numbers
\    Summary: Write the digit in A
\ ******************************************************************************

.PrintDigit
 ORA #'0'
 JMP PutChar

\ ******************************************************************************
\       Name: SplitDigits
\       Type: Subroutine
\   Category: Numbers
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
 ADC #10                \ The carry is clear: undo the last subtraction
 RTS
}

\ ******************************************************************************
\       Name: PrintTime
\       Type: Subroutine
\   Category: Numbers
\    Summary: Write a time as "1:23.45", or as dashes if it is NO_TIME
\ ------------------------------------------------------------------------------
\  Arguments: X, A      Its low and high bytes
\ ******************************************************************************

.PrintTime
 JSR SetNumber
                        \ Falls into PrintTimeInNumber

\ ******************************************************************************
\       Name: PrintTimeInNumber
\       Type: Subroutine
\   Category: Numbers
\    Summary: The same, for the time in number, which may be up to 255 minutes
\ ******************************************************************************

.PrintTimeInNumber
{
 LDA number+2
 BNE known
 LDA number+1
 AND number             \ &FF only if both bytes are
 CMP #LO(NO_TIME)
 BNE known
 JSR Print
 EQUB "-:--.--", DONE
 RTS

.known
 LDA #100
 JSR Divide
 PHA                    \ The hundredths
 LDA #60
 JSR Divide
 PHA                    \ The seconds
 LDA number
 JSR PrintNumber
 LDA #':'
 JSR PutChar
 PLA
 JSR PrintTwoDigits
 PLA
                        \ Falls into PrintHundredths
}

\ ******************************************************************************
\       Name: PrintHundredths
\       Type: Subroutine
\   Category: Numbers
\    Summary: Write a decimal point, and the number in A as two digits
\ ******************************************************************************

.PrintHundredths
 PHA
 LDA #'.'
 JSR PutChar
 PLA
                        \ Falls into PrintTwoDigits

\ ******************************************************************************
\       Name: PrintTwoDigits
\       Type: Subroutine
\   Category: Numbers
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
\       Name: PrintRaceTime
\       Type: Subroutine
\   Category: Numbers
\    Summary: Write the hundredths in number at the right of the next eight
\             cells, which must be empty: "5.43", "12:05.43" or, if that would
\             not fit, "1:45:09". The cursor stays where it is
\ ------------------------------------------------------------------------------
\  Arguments: A         A character to put before it, if there is room
\      Notes: It works from the right, as each division gives the next digit.
\ ******************************************************************************

.PrintRaceTime
{
 CELLS = 8
 PHA
 LDX #0
 LDA number+2
 CMP #100 * 60 * 100 DIV &10000 \ Nearly 100 minutes
 BCC start
 LDA #100               \ Drop the hundredths
 JSR Divide
 LDX #withHours - form
.start
 STX formIndex
 LDY #CELLS - 1

.cell
 LDX formIndex
 INC formIndex
 LDA form,X
 CMP #' '
 BCS store              \ Punctuation
 JSR Divide
 ORA #'0'
.store
 STA (cursor),Y
 DEY
 BMI full
 CPY #CELLS - LEN("0.00") \ After that much, stop when nothing is left
 BCS cell
 LDA number
 ORA number+1
 ORA number+2
 BNE cell

 PLA                    \ There is room for the sign
 STA (cursor),Y
 RTS
.full
 PLA
 RTS

.form                   \ From the right: what each digit counts up to
 EQUB 10, 10, '.', 10, 6, ':', 10, 10
.withHours
 EQUB 10, 6, ':', 10, 6, ':', 10, 10
}

\ ******************************************************************************
\       Name: SetNumber
\       Type: Subroutine
\   Category: Numbers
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
\   Category: Numbers
\    Summary: Divide the 24-bit number by A
\ ------------------------------------------------------------------------------
\    Returns: number    The quotient
\             A         The remainder
\  Preserves: Y
\ ******************************************************************************

.Divide
{
 STA divisor
 LDA #0
 LDX #24
.loop
 ASL number             \ The quotient comes in as the dividend goes out
 ROL number+1
 ROL number+2
 ROL A
 BCS subtract           \ A ninth bit, so it is certainly enough
 CMP divisor
 BCC nextBit
.subtract
 SBC divisor            \ The carry is set, by either way here
 INC number
.nextBit
 DEX
 BNE loop
 RTS
}
