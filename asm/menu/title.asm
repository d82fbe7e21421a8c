\ ******************************************************************************
\ The way in, and the first menu.
\ ******************************************************************************

TITLE_RACE     = 0      \ The menu's lines
TITLE_PRACTICE = 1
TITLE_ITEMS    = 5
TITLE_WIDTH    = 16

\ ******************************************************************************
\       Name: StartMenu
\       Type: Entry point
\   Category: Title
\    Summary: Carry on from wherever the last race left off, if there was one
\ ******************************************************************************

.StartMenu
{
 LDX #&FF
 TXS
 LDX #REPEAT_DELAY
 JSR SetRepeatDelay
 LDA #OSBYTE_FLUSH_BUFFERS      \ Keys, and the sound channels too
 LDX #0
 JSR OSBYTE

 LDA #KEY_NONE
 STA pendingKey
 STA isGhostUnsaved
 ASSERT KEY_NONE = 0
 JSR ReadTimes
 ROR mustSave           \ For now, bit 7 says that it could not be read
 JSR LoadPlaces

 LDX blankTimes + HEADER_SIGNATURE \ The disc may have been changed
 LDY blankTimes + HEADER_SIGNATURE + 1
 CPX discSignature
 BNE newDisc
 CPY discSignature+1
 BNE newDisc

 JSR MergeRecords       \ It has not, so go on from the last session
 LDA sessionOutcome
 CMP #OUTCOME_NOT_RUN
 BEQ ShowTitle          \ A file did not load
 LDA sessionMute
 AND #1                 \ The race's switch is 0 or &FF
 STA settingMute
 JMP FinishSession

.newDisc                \ Forget all that was about the last one
 STX discSignature
 STY discSignature+1
 LDA #0
 STA circuit
 STA demoCircuit
 LDA #LO(NO_TIME)
 STA singleEvent
 STA singleEvent+1
 STA ghostCircuit       \ No circuit has that number
 ASL mustSave
 JSR LoadSeason
 JSR LoadRecords
                        \ Falls into ShowTitle
}

\ ******************************************************************************
\       Name: ShowTitle
\       Type: Entry point
\   Category: Title
\    Summary: Run the first menu, and start a demo if it is left alone
\ ******************************************************************************

.ShowTitle
{
 LDA #TITLE_RACE        \ No event is chosen yet
 STA item
 LDA #0
 STA isSeasonEvent
 STA isTrialEvent
 JSR ResetIdleTime
 JSR DrawTitlePicture   \ Draw what does not change
 JSR StartHint
 JSR Print
 EQUB "     ", YELLOW, "Arrows", WHITE, "move ", YELLOW, "RETURN", WHITE
 EQUB "selects", DONE

.redraw
 JSR DrawTitleItems
.poll                   \ Move the highlight until a line is chosen
 JSR PollKeyOrDemo
 LDX #TITLE_ITEMS
 JSR MoveItem
 BCS redraw
 CMP #KEY_SELECT
 BEQ select
 SEC                    \ A digit chooses its line at once
 SBC #'1'
 CMP #TITLE_ITEMS
 BCS poll
 STA item
.select
 JSR Click
 LDA item
 ASL A
 TAX
 LDA actions+1,X        \ Jump by returning: RTS adds one to the address
 PHA
 LDA actions,X
 PHA
 RTS

.actions
 EQUW ChooseCircuit - 1, alone - 1, OpenSeason - 1, ShowKeys - 1, StartDemo - 1

.alone
IF HAS_TRIAL
 DEC isTrialEvent
ENDIF
 JMP ChooseCircuit
}

\ ******************************************************************************
\       Name: DrawTitlePicture
\       Type: Subroutine
\   Category: Title
\    Summary: Clear the screen, and draw the name and the car above a kerb
\ ******************************************************************************

.DrawTitlePicture
{
 JSR ClearScreen
 LDA #0                 \ The picture, a row at a time
 STA slot
.nextRow
 LDY slot
 JSR MoveToRow
 LDA slot
 POINT_AT titlePicture, SCREEN_COLUMNS
 LDX #SCREEN_COLUMNS
 JSR PrintRecord
 INC slot
 LDA slot
 CMP #(titlePictureEnd - titlePicture) DIV SCREEN_COLUMNS
 BNE nextRow

 JSR Print              \ The kerb is white blocks on a red row
 EQUB AT, 0, KERB_ROW, RED, NEW_BACKGROUND, GRAPHIC + WHITE, DONE
.kerb
 LDA column
 AND #4                 \ Four cells of each colour
 BEQ red
 LDA #SIXELS_ALL - SIXELS_NONE
.red
 ORA #SIXELS_NONE
 JSR PutChar
 LDA column
 CMP #SCREEN_COLUMNS
 BNE kerb
 RTS
}

\ ******************************************************************************
\       Name: DrawTitleItems
\       Type: Subroutine
\   Category: Title
\    Summary: Draw the first menu's lines, in double height
\ ******************************************************************************

.DrawTitleItems
{
 LDA #0
 STA slot
.loop
 LDA slot
 ASL A                  \ Two rows a line. Clears the carry
 ADC #KERB_ROW + 2
 TAY
 LDX #8
 JSR MoveTo
 JSR StartTall          \ Its words, on a bar of one width
 JSR StartItem
 LDA slot
 POINT_AT words, TITLE_WIDTH
 LDX #TITLE_WIDTH
 JSR PrintRecord
 LDX #30
 JSR PadTo
 JSR EndItem
 INC slot
 LDA slot
 CMP #TITLE_ITEMS
 BNE loop
 RTS

.words
 EQUS "1  Race         "
IF HAS_TRIAL
 EQUS "2  Time trial   "
ELSE
 EQUS "2  Practice     "
ENDIF
 EQUS "3  Championship "
 EQUS "4  Keys         "
 EQUS "5  Watch a race "
 ASSERT P% - words = TITLE_ITEMS * TITLE_WIDTH
}
