\ ******************************************************************************
\ The paddock: one page for an event's sessions and the player's settings.
\ ******************************************************************************

PADDOCK_RACE     = 0    \ Its lines: three sessions, and then the settings
PADDOCK_PRACTICE = 1
PADDOCK_SESSIONS = 3
PADDOCK_ITEMS    = PADDOCK_SESSIONS + SETTING_COUNT

HELP_WIDTH = 37
GRID_ROW   = 17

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
 JSR PollKey
 LDX #PADDOCK_ITEMS
 JSR MoveItem
 BCS redraw
 CMP #KEY_BACK
 BEQ leave
 LDX item
 CPX #PADDOCK_SESSIONS
 BCS setting
 CMP #KEY_SELECT
 BNE RunPaddock
 JSR Click
 LDX item
 LDA modes,X
 JMP StartSession

.setting
 LDY #1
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

.leave
 BIT isSeasonEvent
 BMI title
 JMP ChooseCircuit
.title
 JMP ShowTitle

.modes
 EQUB MODE_RACE, MODE_PRACTICE, MODE_QUALIFYING
}

\ ******************************************************************************
\       Name: ChangeSetting
\       Type: Subroutine
\   Category: Paddock
\    Summary: Add Y, 1 or -1, to the setting on line X, wrapping at its limits
\ ******************************************************************************

.ChangeSetting
{
 CPX #PADDOCK_SESSIONS + settingClass - settings
 BNE allowed
 LDA isSeasonEvent      \ A championship stays in the class that it started in
 AND roundsRaced
 BNE done

.allowed
 TYA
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
 EQUB 0, 1, 0, 0, 0, 0, 0, 0
.most
 EQUB CLASS_COUNT - 1, MAX_LAPS, 1, 1, 1, MAX_WING, MAX_WING, 1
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
\    Summary: Draw the lines, the player's place on the grid, who has pole
\             position, and the item's help
\ ******************************************************************************

.DrawPaddockItems
{
 LDA #0
 STA slot
.loop
 LDA slot
 CMP #PADDOCK_SESSIONS  \ C leaves an empty row above the settings
 ADC #LIST_ROW
 TAY
 JSR MoveToRow
 JSR StartItem
 JSR PrintPaddockItem
 JSR EndItem
 INC slot
 LDA slot
 CMP #PADDOCK_ITEMS
 BNE loop

 JSR Print
 EQUB AT, ITEM_COLUMN - 1, GRID_ROW, GREEN, "Grid", WHITE, DONE
 JSR SetGrid
 JSR FindPlayer
 JSR PrintPlace
 LDX #ITEM_COLUMN + ITEM_WIDTH
 JSR PadTo
 JSR Print
 EQUB AT, ITEM_COLUMN - 1, GRID_ROW + 1, GREEN, "Time", WHITE, DONE
 LDX qualifyingTime
 LDA qualifyingTime+1
 JSR PrintTime
 JSR Print
 EQUB AT, ITEM_COLUMN - 1, GRID_ROW + 2, GREEN, "Pole", WHITE, DONE
 LDA cars
 JSR PrintDriver
 JSR Print
 EQUB AT, ITEM_COLUMN + 4, GRID_ROW + 3, WHITE, DONE
 LDX cars
 JSR PrintGridTime
 LDX #ITEM_COLUMN + ITEM_WIDTH
 JSR PadTo

 JSR Print
 EQUB AT, ITEM_COLUMN - 1, HELP_ROW, CYAN, DONE
 LDA qualifyingTime
 AND qualifyingTime+1
 CMP #LO(NO_TIME)       \ Sets the carry only if there is no time
 LDA item
 BCS help
 BNE help
 ASSERT PADDOCK_RACE = 0
 LDA #PADDOCK_ITEMS
.help
 POINT_AT paddockHelp, HELP_WIDTH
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
 LDX slot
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

.numeric
 POINT_AT paddockLines, ITEM_WIDTH
 LDX #ITEM_WIDTH - 2
 JSR PrintRecord
 LDX slot
 LDA settings - PADDOCK_SESSIONS,X
 LDX #ITEM_COLUMN + ITEM_WIDTH
 JMP PrintAligned
}

\ ******************************************************************************
\       Name: paddockLines
\       Type: Variable
\   Category: Paddock
\    Summary: Every form that a line can take, and which belong to each line
\ ******************************************************************************

.paddockLines
.raceLine      EQUS "Start race   "
.practiceLine  EQUS "Practise     "
.qualifyLine   EQUS "Qualify      "
.classLines    CLASS_LINES
.lapsLine      EQUS "Laps         "
.gearsLines    EQUS "Gears  Manual", "Gears    Auto"
.controlLines  EQUS "Use  Keyboard", "Use  Joystick"
.assistLines   EQUS "Assist    Off", "Assist     On"
.frontWingLine EQUS "Front wing   "
.rearWingLine  EQUS "Rear wing    "
.soundLines    EQUS "Sound      On", "Sound     Off"

MACRO LINE_NUMBER line
 ASSERT (line - paddockLines) MOD ITEM_WIDTH = 0
 EQUB (line - paddockLines) DIV ITEM_WIDTH
ENDMACRO

.paddockLabels
 LINE_NUMBER raceLine
 LINE_NUMBER practiceLine
 LINE_NUMBER qualifyLine
 LINE_NUMBER classLines
 LINE_NUMBER lapsLine
 LINE_NUMBER gearsLines
 LINE_NUMBER controlLines
 LINE_NUMBER assistLines
 LINE_NUMBER frontWingLine
 LINE_NUMBER rearWingLine
 LINE_NUMBER soundLines

.isNumeric
 EQUB 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0
 ASSERT P% - isNumeric = PADDOCK_ITEMS

\ ******************************************************************************
\       Name: paddockHelp
\       Type: Variable
\   Category: Paddock
\    Summary: A line of help for each item, and then the first item's once the
\             player has qualified
\ ******************************************************************************

.paddockHelp
 EQUS "Qualify first, or start from the back"
 EQUS "The circuit to yourself; ESCAPE ends "
 EQUS "Your best lap sets your grid place   "
 EQUS "How fast your rivals are             "
 EQUS "The length of the race               "
 EQUS "Change gear yourself with Q and TAB  "
 EQUS "Keys, or an analogue joystick        "
 EQUS "Helps you to steer round the bends   "
 EQUS "More wing turns in harder, but drags "
 EQUS "More wing holds the tail, but drags  "
 EQUS "M changes this during a race too     "
 ASSERT P% - paddockHelp = PADDOCK_ITEMS * HELP_WIDTH
 EQUS "You have qualified for this race     "
