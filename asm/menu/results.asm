\ ******************************************************************************
\ What follows a session: the grid, the results, and the table that shows them.
\ ******************************************************************************

HEADLINE_ROW = 4
TABLE_ROW    = 7
TABLE_LINES  = CAR_COUNT DIV 2          \ In each of its two halves
TABLE_WIDTH  = SCREEN_COLUMNS DIV 2
REPORT_ROW   = 20

\ ******************************************************************************
\       Name: FinishSession
\       Type: Entry point
\   Category: Results
\    Summary: Deal with the session that has just ended
\ ******************************************************************************

.FinishSession
{
 LDA sessionMode
 CMP #MODE_RACE
 BEQ ShowResults
 CMP #MODE_QUALIFYING
 BEQ ShowGrid
 CMP #MODE_PRACTICE
 BEQ practised
 JMP ShowTitle

.practised
 LDA #PADDOCK_PRACTICE
 JSR DrawPaddock
 LDY #HELP_ROW
 JSR ReportBestLap
 JSR PrintCircuitFacts
 JMP RunPaddock
}

\ ******************************************************************************
\       Name: ShowResults
\       Type: Entry point
\   Category: Results
\    Summary: Show the finishing order, and score it if this is a championship
\ ******************************************************************************

.ShowResults
{
 JSR Classify
 JSR StartTablePage
 LDA sessionOutcome
 CMP #OUTCOME_FINISHED
 BEQ finished
 JSR Print
 EQUB "You retired", DONE
 JMP table
.finished
 JSR Print
 EQUB "You finished ", DONE
 JSR FindPlayer
 JSR PrintPlace

.table
 LDX #LO(PrintPointsWon)
 LDY #HI(PrintPointsWon)
 JSR FinishTablePage
 BIT isSeasonEvent
 BMI scored
 LDA #PADDOCK_RACE
 JMP ShowPaddock
.scored
 JMP FinishRound
}

\ ******************************************************************************
\       Name: ShowGrid
\       Type: Entry point
\   Category: Results
\    Summary: Keep the player's best qualifying lap, and show the grid
\ ******************************************************************************

.ShowGrid
{
 LDA sessionBestLap
 CMP qualifyingTime
 LDA sessionBestLap+1
 SBC qualifyingTime+1
 BCS draw
 LDA sessionBestLap
 STA qualifyingTime
 LDA sessionBestLap+1
 STA qualifyingTime+1

.draw
 JSR SetGrid
 JSR StartTablePage
 JSR Print
 EQUB "You start ", DONE
 JSR FindPlayer
 JSR PrintPlace
 LDX #LO(PrintGridTime)
 LDY #HI(PrintGridTime)
 JSR FinishTablePage
 LDA #PADDOCK_RACE
 JMP ShowPaddock
}

\ ******************************************************************************
\       Name: Classify
\       Type: Subroutine
\   Category: Results
\    Summary: Put the finishing order in cars, with a player who retired last
\ ******************************************************************************

.Classify
{
 LDX #0
 LDY #0
 STY cars + CAR_COUNT - 1
.loop
 LDA sessionOrder,Y
 BNE keep
 LDA sessionOutcome
 CMP #OUTCOME_FINISHED
 BNE skip
 LDA #0
.keep
 STA cars,X
 INX
.skip
 INY
 CPY #CAR_COUNT
 BNE loop
 RTS
}

\ ******************************************************************************
\       Name: StartTablePage
\       Type: Subroutine
\   Category: Results
\    Summary: Start a page headed by the circuit, and get ready to write its
\             headline
\ ******************************************************************************

.StartTablePage
 JSR StartPage
 JSR PrintCircuitHeading

\ ******************************************************************************
\       Name: StartHeadline
\       Type: Subroutine
\   Category: Results
\    Summary: Get ready to write the headline above a table
\ ******************************************************************************

.StartHeadline
 JSR Print
 EQUB AT_TALL, 2, HEADLINE_ROW, WHITE, DONE
 RTS

\ ******************************************************************************
\       Name: FinishTablePage
\       Type: Subroutine
\   Category: Results
\    Summary: Draw the table and the report of the best lap, and wait
\ ------------------------------------------------------------------------------
\  Arguments: X and Y as for DrawTable
\ ******************************************************************************

.FinishTablePage
 JSR DrawTable
 LDY #REPORT_ROW
 JSR ReportBestLap
 JMP WaitToGoOn

\ ******************************************************************************
\       Name: DrawTable
\       Type: Subroutine
\   Category: Results
\    Summary: List cars in two halves, with the player picked out
\ ------------------------------------------------------------------------------
\  Arguments: X and Y are the low and high bytes of the routine that writes the
\             last column. It is given the place in slot and the car in X.
\ ******************************************************************************

.DrawTable
{
 STX tableValue
 STY tableValue+1
 LDA #0
 STA slot
.loop
 LDX #0
 LDA slot
 CMP #TABLE_LINES
 BCC move
 SBC #TABLE_LINES
 LDX #TABLE_WIDTH
.move
 CLC
 ADC #TABLE_ROW
 TAY
 JSR MoveTo

 LDA #WHITE
 JSR putColour
 LDX column
 INX
 INX
 LDY slot
 INY
 TYA
 JSR PrintAligned
 LDA #CYAN
 JSR putColour
 LDX slot
 LDA cars,X
 JSR PrintDriver
 LDA #GREEN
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

.putColour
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
\   Category: Results
\    Summary: Write the name of the driver of car A, padded to NAME_LENGTH
\ ******************************************************************************

.PrintDriver
 POINT_AT driverNames, NAME_LENGTH
 LDX #NAME_LENGTH
 JMP PrintRecord

\ ******************************************************************************
\       Name: PrintGridTime
\       Type: Subroutine
\   Category: Results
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
\       Name: PrintPointsWon
\       Type: Subroutine
\   Category: Results
\    Summary: For DrawTable: write what place slot scores, if it does
\ ******************************************************************************

.PrintPointsWon
{
 LDX slot
 CPX #SCORING_PLACES
 BCS done
 LDA placePoints,X
 JMP PrintPoints
.done
 RTS
}

\ ******************************************************************************
\       Name: PrintPoints
\       Type: Subroutine
\   Category: Results
\    Summary: Write the number in A as points, lined up for a table
\ ******************************************************************************

.PrintPoints
{
 PHA
 LDX column
 INX
 INX
 INX
 JSR PrintAligned
 JSR Print
 EQUB " pt", DONE
 PLA
 CMP #1
 BEQ done
 LDA #'s'
 JMP PutChar
.done
 RTS
}
