\ ******************************************************************************
\ What follows a session: the grid, or the results.
\ ******************************************************************************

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
 STY cars + CAR_COUNT - 1 \ The player, unless all 20 are copied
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
