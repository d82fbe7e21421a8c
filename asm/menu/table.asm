\ ******************************************************************************
\ The table of all the cars, which the grid, results and standings share.
\ ******************************************************************************

HEADLINE_ROW = 4
TABLE_ROW    = 7
TABLE_LINES  = CAR_COUNT DIV 2          \ In each of its two halves
TABLE_WIDTH  = SCREEN_COLUMNS DIV 2
REPORT_ROW   = 20

\ ******************************************************************************
\       Name: StartTablePage
\       Type: Subroutine
\   Category: Table of cars
\    Summary: Start a page headed by the circuit, and get ready to write its
\             headline
\ ******************************************************************************

.StartTablePage
 JSR StartPage
 JSR PrintCircuitHeading
                        \ Falls into StartHeadline

\ ******************************************************************************
\       Name: StartHeadline
\       Type: Subroutine
\   Category: Table of cars
\    Summary: Get ready to write the headline above a table
\ ******************************************************************************

.StartHeadline
 JSR Print
 EQUB AT_TALL, 2, HEADLINE_ROW, WHITE, DONE
 RTS

\ ******************************************************************************
\       Name: FinishTablePage
\       Type: Subroutine
\   Category: Table of cars
\    Summary: Draw the table and the report of the session, and wait
\ ------------------------------------------------------------------------------
\  Arguments: X, Y      As for DrawTable
\ ******************************************************************************

.FinishTablePage
 JSR DrawTable
 LDY #REPORT_ROW
 JSR ReportSession
 JMP WaitToGoOn

\ ******************************************************************************
\       Name: DrawTable
\       Type: Subroutine
\   Category: Table of cars
\    Summary: List cars in two halves, with the player picked out
\ ------------------------------------------------------------------------------
\  Arguments: X, Y      The low and high bytes of the routine that writes the
\                       last column. It is given the place in slot and the car
\                       in X
\ ******************************************************************************

.DrawTable
{
 STX tableValue
 STY tableValue+1
 LDA #0
 STA slot
.loop
 LDX #0
 LDA slot               \ The first ten go on the left
 CMP #TABLE_LINES
 BCC move
 SBC #TABLE_LINES       \ The right half. The carry is set
 LDX #TABLE_WIDTH
.move
 CLC
 ADC #TABLE_ROW
 TAY
 JSR MoveTo

 LDA #WHITE             \ The place, in two columns
 JSR putColour
 LDX column
 INX
 INX
 LDY slot
 INY
 TYA
 JSR PrintAligned
 LDA #CYAN              \ The driver
 JSR putColour
 LDX slot
 LDA cars,X
 JSR PrintDriver
 LDA #GREEN             \ And the caller's column
 JSR putColour
 LDY slot
 LDX cars,Y
 JSR printValue

 INC slot
 LDA slot
 CMP #CAR_COUNT
 BNE loop
 RTS

.printValue
 JMP (tableValue)

.putColour              \ The colour in A, but the player's line is all yellow
 LDX slot
 LDY cars,X
 BNE rival
 LDA #YELLOW
.rival
 JMP PutChar
}

\ ******************************************************************************
\       Name: PrintDriver
\       Type: Subroutine
\   Category: Table of cars
\    Summary: Write the name of the driver of car A, padded to NAME_LENGTH
\ ******************************************************************************

.PrintDriver
 POINT_AT driverNames, NAME_LENGTH
 LDX #NAME_LENGTH
 JMP PrintRecord

\ ******************************************************************************
\       Name: PrintGridTime
\       Type: Subroutine
\   Category: Table of cars
\    Summary: For DrawTable: write the qualifying time of car X
\ ******************************************************************************

.PrintGridTime
 LDY carKeyLo,X
 LDA carKeyHi,X
 PHA
 TYA
 TAX
 PLA
 JMP PrintTime

\ ******************************************************************************
\       Name: PrintPoints
\       Type: Subroutine
\   Category: Table of cars
\    Summary: Write the number in A as points, lined up for a table
\ ******************************************************************************

.PrintPoints
 PHA
 LDX column
 INX
 INX
 INX
 JSR PrintAligned
 JSR Print
 EQUB " pt", DONE
 PLA
                        \ Falls into PrintPlural

\ ******************************************************************************
\       Name: PrintPlural
\       Type: Subroutine
\   Category: Table of cars
\    Summary: Write an "s", unless A is 1
\ ******************************************************************************

.PrintPlural
{
 CMP #1
 BEQ done
 LDA #'s'
 JMP PutChar
.done
 RTS
}
