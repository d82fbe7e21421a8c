\ ******************************************************************************
\ What follows a session: the grid, or the results.
\ ******************************************************************************

TIMES_ROW = 18

\ ******************************************************************************
\       Name: FinishSession
\       Type: Entry point
\   Category: Results
\    Summary: Deal with the session that has just ended
\ ******************************************************************************

.FinishSession
{
 LDA sessionMode        \ A demo leaves nothing behind
 CMP #MODE_DEMO
 BNE played
 JMP ShowTitle

.played                 \ Any other session may have set a record
 JSR RecallEvent
 JSR ShortenBestLap
 JSR NoteRecord
 LDA sessionMode
 CMP #MODE_RACE
 BEQ ShowResults
 CMP #MODE_QUALIFYING
 BEQ ShowGrid

 LDA #PADDOCK_PRACTICE  \ Practice and trials go back to their line of the
 JSR ChooseProgram      \ paddock
 CPX #PROGRAM_RACE
 BEQ paddock
 LDA circuit            \ A trial has left this circuit's ghost in memory
 STA ghostCircuit
 LDA #0
.paddock
 JSR DrawPaddock
 LDY #HELP_ROW
 JSR ReportSession
 JSR PrintCircuitFacts  \ The initials may have changed
 JSR PrintListHint
 JMP RunPaddock
}

\ ******************************************************************************
\       Name: ShowGrid
\       Type: Entry point
\   Category: Results
\    Summary: Keep the player's best qualifying lap, and show the grid
\ ******************************************************************************

.ShowGrid
 JSR KeepQualifyingLap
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

\ ******************************************************************************
\       Name: ShowResults
\       Type: Entry point
\   Category: Results
\    Summary: Show the finishing order, and score it if this is a championship
\ ******************************************************************************

.ShowResults
{
 JSR Classify
 BIT isSeasonEvent
 BPL headline
 JSR ScoreRound         \ Now, so that it is saved before any wait for a key

.headline               \ Say how the player did
 JSR StartTablePage
 LDA sessionOutcome
 CMP #OUTCOME_FINISHED
 BEQ finished
 JSR Print
 EQUB "You retired", DONE
 JMP fastestLap

.finished
 JSR Print
 EQUB "You finished ", DONE
 JSR FindPlayer
 JSR PrintPlace
 BIT isSeasonEvent      \ In a championship, with any points
 BPL time
 JSR FindPlayer
 CPX #SCORING_PLACES
 BCS time
 LDA #GREEN
 JSR PutChar
 LDA placePoints,X
 JSR PrintPoints
.time
 JSR Print
 EQUB AT, 2, TIMES_ROW, GREEN, "Your time   ", WHITE, DONE
 LDX #0
 JSR PrintRaceTimeOf

.fastestLap             \ The fastest lap, if anyone has done one
 LDA resultFastestLap
 AND resultFastestLap+1
 CMP #LO(NO_TIME)       \ &FF only if both bytes are
 BEQ table
 JSR Print
 EQUB AT, 2, TIMES_ROW + 1, GREEN, "Fastest lap  ", WHITE, DONE
 LDX resultFastestLap
 LDA resultFastestLap+1
 JSR PrintTime
 JSR Print
 EQUB AT, REMARK_COLUMN + 1, TIMES_ROW + 1, CYAN, DONE
 LDA resultFastestCar
 JSR PrintDriver

.table                  \ Then everyone's result, and on to the next page
 LDX #LO(PrintResult)
 LDY #HI(PrintResult)
 JSR FinishTablePage
 BIT isSeasonEvent
 BMI standings
 LDA #PADDOCK_RACE
 JMP ShowPaddock
.standings
 JMP OpenSeason
}

\ ******************************************************************************
\       Name: PrintResult
\       Type: Subroutine
\   Category: Results
\    Summary: For DrawTable: write the winner's time, or how far behind car X
\             was
\ ******************************************************************************

.PrintResult
{
 LDA sessionOutcome     \ A player who retired has no time
 CMP #OUTCOME_FINISHED
 BEQ rival
 TXA
 BEQ retired
.rival                  \ Nor has a car that did not finish, but it may be laps
 LDY slot               \ down
 CPY resultFinishers
 BCC timed
 LDA resultLapsDown,X
 CMP #RETIRED
 BEQ retired
 LDY sessionOutcome     \ When the player retires, the race stops with the rest
 CPY #OUTCOME_FINISHED  \ still running
 BNE done

 PHA
 CMP #10                \ Line it up with the gaps
 BCS plus
 LDA #' '
 JSR PutChar
.plus
 LDA #'+'
 JSR PutChar
 PLA
 PHA
 JSR PrintNumber
 JSR Print
 EQUB " lap", DONE
 PLA
 JMP PrintPlural

.retired
 JSR Print
 EQUB " Retired", DONE
.done
 RTS

.timed                  \ The winner has its time
 TYA
 BNE gap
 JMP PrintRaceTimeOf

.gap                    \ And the rest have theirs less the winner's
 LDY cars
 SEC
 LDA resultTimeLo,X
 SBC resultTimeLo,Y
 STA number
 LDA resultTimeMid,X
 SBC resultTimeMid,Y
 STA number+1
 LDA resultTimeHi,X
 SBC resultTimeHi,Y
 STA number+2
 BCS behind
 LDA #0                 \ A dead heat (see common/session.asm)
 TAX
 JSR SetNumber
.behind
 LDA #'+'
 JMP PrintRaceTime
}

\ ******************************************************************************
\       Name: PrintRaceTimeOf
\       Type: Subroutine
\   Category: Results
\    Summary: Write the time that car X took for the race
\ ******************************************************************************

.PrintRaceTimeOf
 LDA resultTimeLo,X
 STA number
 LDA resultTimeMid,X
 STA number+1
 LDA resultTimeHi,X
 STA number+2
 LDA #' '
 JMP PrintRaceTime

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
