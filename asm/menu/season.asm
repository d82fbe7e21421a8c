\ ******************************************************************************
\ The championship: one round on each circuit that can be raced, in order.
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
\       Name: ScoreRound
\       Type: Subroutine
\   Category: Championship
\    Summary: Score the race in cars, and move the season on by a round
\ ******************************************************************************

.ScoreRound
{
 LDX #CAR_COUNT - 1     \ Note every car's place
.place
 LDY cars,X
 STX lastPlaces,Y
 DEX
 BPL place

 LDX #SCORING_PLACES - 1 \ And give the first few their points
.score
 LDY cars,X
 LDA seasonPoints,Y
 CLC
 ADC placePoints,X
 STA seasonPoints,Y
 DEX
 BPL score

 STX seasonEvent        \ X is &FF, for NO_TIME: nobody has qualified for the
 STX seasonEvent+1      \ next
 INC roundsRaced
                        \ Falls into NoteSeasonChange
}

\ ******************************************************************************
\       Name: NoteSeasonChange
\       Type: Subroutine
\   Category: Championship
\    Summary: Note the season's class, and that it must be saved
\ ******************************************************************************

.NoteSeasonChange
 LDA settingClass
 STA seasonClass
 INC mustSave
 RTS

\ ******************************************************************************
\       Name: OpenSeason
\       Type: Entry point
\   Category: Championship
\    Summary: Go to the next round, by way of the standings if there are any
\ ******************************************************************************

.OpenSeason
{
IF RACE_CIRCUITS = 0
 JMP ChooseCircuit      \ Which says why none can be raced
ENDIF
 LDA roundsRaced
 BNE standings
 LDA seasonEvent
 AND seasonEvent+1
 CMP #LO(NO_TIME)       \ &FF only if both bytes are
 BEQ nextRound          \ Not even qualified, so any class will do

.carryOn                \ A season stays in its class
 LDA seasonClass
 STA settingClass
.nextRound
 LDA roundsRaced
 STA circuit
 LDA #&FF
 STA isSeasonEvent
 LDA #PADDOCK_RACE
 JMP StartEvent

.standings              \ After the last round, they name the champion
 JSR DrawStandings
 JSR StartHeadline
 LDA roundsRaced
 CMP #RACE_CIRCUITS
 BNE unfinished
 JMP CrownChampion
.unfinished
 JSR PrintProgress

.hint                   \ Otherwise go on, start afresh or leave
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
 CMP #'N'
 BNE poll

 JSR AskToWipe          \ N starts afresh, if the player is sure
 BNE hint
 JSR WipeSeason
 JMP nextRound
.leave
 JMP ShowTitle
}

\ ******************************************************************************
\       Name: PrintProgress
\       Type: Subroutine
\   Category: Championship
\    Summary: Write the standings' headline, and name the next round
\ ******************************************************************************

.PrintProgress
 JSR Print
 EQUB "After round ", DONE
 LDA roundsRaced
 JSR PrintNumber
 JSR Print
 EQUB " of ", DONE
 LDA #RACE_CIRCUITS
 JSR PrintNumber
 JSR Print
 EQUB AT, 2, REPORT_ROW, GREEN, "Next", WHITE, DONE
 LDA roundsRaced
 JMP PrintCircuitName

\ ******************************************************************************
\       Name: AskToWipe
\       Type: Subroutine
\   Category: Championship
\    Summary: Ask whether the season should really be wiped
\ ------------------------------------------------------------------------------
\    Returns: Z flag    Set for Y. Any other key means no
\ ******************************************************************************

.AskToWipe
{
 JSR StartHint
 JSR Print
 EQUB YELLOW, "Wipe this season and start again? Y/N", DONE
 JSR ForgetKeys
.poll
 JSR PollKey
 BEQ poll
 CMP #'Y'
 RTS
}

\ ******************************************************************************
\       Name: CrownChampion
\       Type: Entry point
\   Category: Championship
\    Summary: Head the final standings with the winner, and then forget the
\             season
\ ******************************************************************************

.CrownChampion
{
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
 JSR WipeSeason
 JMP ShowTitle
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
 STA carKeyHi,X
 LDA lastPlaces,X       \ And of two that are level, the one ahead last time
 STA carKeyLo,X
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
\       Name: WipeSeason
\       Type: Subroutine
\   Category: Championship
\    Summary: Forget the season, on the disc too. If that fails, wait while the
\             player reads why
\ ******************************************************************************

.WipeSeason
{
 JSR ResetSeason
 LDA #REPORT_ROW + 1
 STA statusRow
 JSR SaveGame
 BCC done
 JMP WaitToGoOn
.done
 RTS
}

\ ******************************************************************************
\       Name: LoadSeason
\       Type: Subroutine
\   Category: Championship
\    Summary: Take the season from timesBuffer. If it is unread or makes no
\             sense, start with none, and set isSeasonUnread
\ ------------------------------------------------------------------------------
\  Arguments: C flag    As ReadTimes left it
\ ******************************************************************************

.LoadSeason
{
 BCS unread
 LDX #SEASON_SIZE - 1
.copy
 LDA timesBuffer + TIMES_SEASON,X
 STA season,X
 DEX
 BPL copy

 LDA roundsRaced        \ These two are used as indexes
 CMP #RACE_CIRCUITS + 1
 BCS unread
 LDA seasonClass
 CMP #CLASS_COUNT
 BCS unread
 LDA #0
 STA isSeasonUnread
 RTS

.unread
 LDA #&FF
 STA isSeasonUnread
                        \ Falls into ResetSeason
}

\ ******************************************************************************
\       Name: ResetSeason
\       Type: Subroutine
\   Category: Championship
\    Summary: Forget the rounds raced, the points won and any qualifying lap
\ ******************************************************************************

.ResetSeason
{
 LDA #0
 LDX #SEASON_SIZE - 1
.loop
 STA season,X
 DEX
 BPL loop
 LDX #CAR_COUNT - 1
.place
 STA lastPlaces,X
 DEX
 BPL place
 STX seasonEvent        \ X is &FF, for NO_TIME
 STX seasonEvent+1
 RTS
}

\ ******************************************************************************
\       Name: LoadPlaces
\       Type: Subroutine
\   Category: Championship
\    Summary: Take lastPlaces from timesBuffer, unless a season that is set
\             aside has their room
\ ******************************************************************************

.LoadPlaces
{
 LDX #CAR_COUNT - 1
.loop
 LDA #0
 LDY timesBuffer + TIMES_OLD_SEASON
 BNE store
 LDA timesBuffer + TIMES_PLACES,X
.store
 STA lastPlaces,X
 DEX
 BPL loop
 RTS
}
