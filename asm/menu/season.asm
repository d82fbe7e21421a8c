\ ******************************************************************************
\ The championship: one round on each of the disc's circuits, in order.
\ ******************************************************************************

\ ******************************************************************************
\       Name: placePoints
\       Type: Variable
\   Category: Championship
\    Summary: What each of the first places scores
\ ******************************************************************************

WINNER_POINTS = 9

.placePoints
 EQUB WINNER_POINTS, 6, 4, 3, 2, 1

SCORING_PLACES = P% - placePoints
ASSERT WINNER_POINTS * MAX_CIRCUITS < 256

\ ******************************************************************************
\       Name: FinishRound
\       Type: Entry point
\   Category: Championship
\    Summary: Score the race in cars, and show the standings
\ ******************************************************************************

.FinishRound
{
 LDA settingClass
 STA seasonClass
 LDX #SCORING_PLACES - 1
.score
 LDY cars,X
 LDA seasonPoints,Y
 CLC
 ADC placePoints,X
 STA seasonPoints,Y
 DEX
 BPL score

 INC roundsRaced
 LDA roundsRaced
 CMP #CIRCUIT_COUNT
 BNE OpenSeason

 JSR DrawStandings
 JSR StartHeadline
 LDA cars
 BEQ playerWon
 JSR Print
 EQUB "The champion is", YELLOW, DONE
 LDA cars
 JSR PrintDriver
 JMP wait
.playerWon
 JSR Print
 EQUB FLASH, YELLOW, "You are the champion!", DONE
.wait
 JSR WaitToGoOn
 JSR ResetSeason
 JMP ShowTitle
}

\ ******************************************************************************
\       Name: OpenSeason
\       Type: Entry point
\   Category: Championship
\    Summary: Go to the next round, by way of the standings if there are any
\ ******************************************************************************

.OpenSeason
{
 LDA roundsRaced
 BNE standings
 JMP nextRound

.standings
 JSR DrawStandings
 JSR StartHeadline
 JSR Print
 EQUB "After round ", DONE
 LDA roundsRaced
 JSR PrintNumber
 JSR Print
 EQUB " of ", DONE
 LDA #CIRCUIT_COUNT
 JSR PrintNumber
 JSR Print
 EQUB AT, 2, REPORT_ROW, GREEN, "Next", WHITE, DONE
 LDA roundsRaced
 JSR PrintCircuitName
 JSR StartHint
 JSR Print
 EQUB YELLOW, "RETURN", WHITE, "go on ", YELLOW, "N", WHITE, "new season "
 EQUB YELLOW, "ESC", WHITE, "back", DONE

.poll
 JSR PollKey
 CMP #KEY_SELECT
 BEQ carryOn
 CMP #KEY_BACK
 BEQ leave
 AND #NOT(' ') AND &FF  \ Either case
 CMP #'N'
 BNE poll
 JSR ResetSeason
 JMP nextRound
.leave
 JMP ShowTitle

.carryOn
 LDA seasonClass
 STA settingClass
.nextRound
 LDA roundsRaced
 STA circuit
 LDA #&FF
 STA isSeasonEvent
 LDA #PADDOCK_RACE
 JMP StartEvent
}

\ ******************************************************************************
\       Name: DrawStandings
\       Type: Subroutine
\   Category: Championship
\    Summary: Draw the page of points, but for its headline
\ ------------------------------------------------------------------------------
\    Returns: cars      The order
\ ******************************************************************************

.DrawStandings
{
 LDX #CAR_COUNT - 1
.loop
 LDA seasonPoints,X
 EOR #&FF               \ Most points first
 STA carKeyLo,X
 LDA #0
 STA carKeyHi,X
 DEX
 BPL loop
 JSR SortCars

 JSR StartPage
 JSR Print
 EQUB "Championship", DONE
 LDX #LO(printTotal)
 LDY #HI(printTotal)
 JMP DrawTable

.printTotal
 LDA seasonPoints,X
 JMP PrintPoints
}

\ ******************************************************************************
\       Name: ResetSeason
\       Type: Subroutine
\   Category: Championship
\    Summary: Forget the rounds raced and the points won
\ ******************************************************************************

.ResetSeason
{
 LDA #0
 STA roundsRaced
 LDX #CAR_COUNT - 1
.loop
 STA seasonPoints,X
 DEX
 BPL loop
 RTS
}
