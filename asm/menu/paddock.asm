\ ******************************************************************************
\ The paddock: one page for an event's sessions and the player's settings.
\ ******************************************************************************

PADDOCK_RACE     = 0    \ Lines of a race's paddock
PADDOCK_PRACTICE = 1

GRID_ROW = 17

\ ******************************************************************************
\       Name: ShowPaddock
\       Type: Entry point
\   Category: Paddock
\    Summary: Run the paddock
\ ------------------------------------------------------------------------------
\  Arguments: A         The line to highlight
\ ******************************************************************************

.ShowPaddock
 JSR DrawPaddock
                        \ Falls into RunPaddock

\ ******************************************************************************
\       Name: RunPaddock
\       Type: Entry point
\   Category: Paddock
\    Summary: Obey keys on a paddock that is already drawn
\ ******************************************************************************

.RunPaddock
{
 JSR AnimateMap
 JSR PollKey            \ Up and down move, and ESCAPE leaves
 JSR CountLines
 JSR MoveItem
 BCS redraw
 CMP #KEY_BACK
 BEQ leave
 LDY item               \ On a session's line, RETURN starts it
 JSR FindItem
 CPX #PADDOCK_SESSIONS
 BCS setting
 CMP #KEY_SELECT
 BNE RunPaddock
 LDA modes,X
 PHA
 JSR Click
 PLA
 JMP StartSession

.setting                \ On a setting's, RETURN and right add one, and left
 LDY #1                 \ takes one off
 CMP #KEY_SELECT
 BEQ change
 CMP #KEY_RIGHT
 BEQ change
 LDY #&FF
 CMP #KEY_LEFT
 BNE RunPaddock
.change
 JSR ChangeSetting
 JSR Click
.redraw
 JSR DrawPaddockItems
 JMP RunPaddock

.leave                  \ Go back to the page that led here
 BIT isSeasonEvent
 BMI title
 JMP ChooseCircuit
.title
 JMP ShowTitle

.modes
 EQUB MODE_RACE, MODE_PRACTICE, MODE_QUALIFYING, MODE_PRACTICE
}

\ ******************************************************************************
\       Name: CountLines
\       Type: Subroutine
\   Category: Paddock
\    Summary: Set X to the number of lines in this event's paddock
\ ------------------------------------------------------------------------------
\  Preserves: A
\ ******************************************************************************

.CountLines
 PHA
 JSR ChooseProgram
 LDA paddockStarts+1,X
 SEC
 SBC paddockStarts,X
 TAX
 PLA
 RTS

\ ******************************************************************************
\       Name: FindItem
\       Type: Subroutine
\   Category: Paddock
\    Summary: Set X to the item on line Y of this event's paddock
\ ------------------------------------------------------------------------------
\  Preserves: A, Y
\ ******************************************************************************

.FindItem
 PHA
 JSR ChooseProgram
 TYA
 CLC
 ADC paddockStarts,X
 TAX
 LDA paddockItems,X
 TAX
 PLA
 RTS

\ ******************************************************************************
\       Name: ChangeSetting
\       Type: Subroutine
\   Category: Paddock
\    Summary: Add Y, 1 or -1, to the setting of item X, wrapping at its limits
\ ******************************************************************************

.ChangeSetting
{
 CPX #PADDOCK_SESSIONS + settingClass - settings
 BNE allowed
 LDA isSeasonEvent      \ A championship stays in the class that it started in
 AND roundsRaced
 BNE done

.allowed                \ Below the least is the most, and above the most is the
 TYA                    \ least
 CLC
 ADC settings - PADDOCK_SESSIONS,X
 BMI toMost
 CMP least - PADDOCK_SESSIONS,X
 BCC toMost
 CMP most - PADDOCK_SESSIONS,X
 BCC store
 BEQ store
 LDA least - PADDOCK_SESSIONS,X
 BPL store              \ Always
.toMost
 LDA most - PADDOCK_SESSIONS,X
.store
 STA settings - PADDOCK_SESSIONS,X
.done
 RTS

.least
 EQUB 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0
.most
 EQUB CLASS_COUNT - 1, MAX_LAPS, 1, 1, 1, MAX_WING, MAX_WING, 1, 1, 1, 1
 ASSERT P% - most = SETTING_COUNT
}

\ ******************************************************************************
\       Name: DrawPaddock
\       Type: Subroutine
\   Category: Paddock
\    Summary: Draw the whole page, with line A highlighted
\ ******************************************************************************

.DrawPaddock
 STA item
 JSR StartPage
 JSR PrintCircuitHeading
 JSR PrintCircuitFacts
 JSR PrintListHint
 JSR StartMap
                        \ Falls into DrawPaddockItems

\ ******************************************************************************
\       Name: DrawPaddockItems
\       Type: Subroutine
\   Category: Paddock
\    Summary: Draw the lines, the highlighted one's help and, for a race, the
\             grid
\ ******************************************************************************

.DrawPaddockItems
{
 LDA #0
 STA slot
.loop
 LDY slot
 JSR FindItem
 TYA
 CPX #PADDOCK_SESSIONS  \ C leaves an empty row above the settings
 ADC #LIST_ROW
 TAY
 JSR MoveToRow
 JSR StartItem
 JSR PrintPaddockItem
 JSR EndItem
 INC slot
 JSR CountLines
 CPX slot
 BNE loop

 JSR PrintHelp          \ Below them go the help and the grid
 JSR ChooseProgram
 CPX #PROGRAM_RACE
 BEQ PrintGridPlaces
 RTS
}

\ ******************************************************************************
\       Name: PrintGridPlaces
\       Type: Subroutine
\   Category: Paddock
\    Summary: Write the player's place on the grid, and who has pole position
\ ******************************************************************************

.PrintGridPlaces
 JSR Print              \ The player's place
 EQUB AT, ITEM_COLUMN - 1, GRID_ROW, GREEN, "Grid", WHITE, DONE
 JSR SetGrid
 JSR FindPlayer
 JSR PrintPlace
 LDX #ITEM_COLUMN + ITEM_WIDTH
 JSR PadTo
 JSR Print              \ And qualifying time
 EQUB AT, ITEM_COLUMN - 1, GRID_ROW + 1, GREEN, "Time", WHITE, DONE
 LDX qualifyingTime
 LDA qualifyingTime+1
 JSR PrintTime
 JSR Print              \ The driver on pole, and that one's time
 EQUB AT, ITEM_COLUMN - 1, GRID_ROW + 2, GREEN, "Pole", WHITE, DONE
 LDA cars
 JSR PrintDriver
 JSR Print
 EQUB AT, ITEM_COLUMN + 4, GRID_ROW + 3, WHITE, DONE
 LDX cars
 JSR PrintGridTime
 LDX #ITEM_COLUMN + ITEM_WIDTH
 JMP PadTo

\ ******************************************************************************
\       Name: PrintHelp
\       Type: Subroutine
\   Category: Paddock
\    Summary: Write the help for the highlighted line
\ ******************************************************************************

.PrintHelp
{
 JSR PrintTrialOnly
 LDY item
 BNE find
 JSR ChooseProgram
 CPX #PROGRAM_LONG
 BNE find
 RTS                    \ That is all the help for its first line

.find                   \ Each item has its line, and Start race has another
 JSR FindItem           \ once there is a time
 TXA
 ASSERT ITEM_RACE = 0
 BNE help
 LDA qualifyingTime
 AND qualifyingTime+1
 EOR #LO(NO_TIME)       \ Leaves A at ITEM_RACE only if there is no time
 BEQ help
 LDA #PADDOCK_ITEMS
.help                   \ Write it, and empty the row below
 POINT_AT paddockHelp, HELP_WIDTH
 JSR Print
 EQUB AT, ITEM_COLUMN - 1, HELP_ROW, CYAN, DONE
 LDX #HELP_WIDTH
 JSR PrintRecord
 LDY #HELP_ROW + 1
 JSR MoveToRow
 JMP ClearToEnd
}

\ ******************************************************************************
\       Name: PrintPaddockItem
\       Type: Subroutine
\   Category: Paddock
\    Summary: Write the words of line slot, and its value if it is a setting
\ ******************************************************************************

.PrintPaddockItem
{
 LDY slot
 JSR FindItem
 LDA paddockLabels,X
 LDY isNumeric,X
 BNE numeric
 CPX #PADDOCK_SESSIONS
 BCC words
 CLC
 ADC settings - PADDOCK_SESSIONS,X \ Each value has its own words
.words
 POINT_AT paddockLines, ITEM_WIDTH
 LDX #ITEM_WIDTH
 JMP PrintRecord

.numeric                \ A number goes at the right of its words
 POINT_AT paddockLines, ITEM_WIDTH
 LDX #ITEM_WIDTH - 2
 JSR PrintRecord
 LDY slot
 JSR FindItem
 LDA settings - PADDOCK_SESSIONS,X
 LDX #ITEM_COLUMN + ITEM_WIDTH
 JMP PrintAligned
}
