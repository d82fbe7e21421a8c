\ ******************************************************************************
\ What a paddock can list: four sessions, and then the settings in the order of
\ the resident part's. An item is a number in that list; a line is a place on
\ one paddock's page.
\ ******************************************************************************

ITEM_RACE        = 0
ITEM_PRACTICE    = 1
ITEM_QUALIFY     = 2
ITEM_TRIAL       = 3
PADDOCK_SESSIONS = 4
PADDOCK_ITEMS    = PADDOCK_SESSIONS + SETTING_COUNT

HELP_WIDTH = 37

\ ******************************************************************************
\       Name: paddockItems
\       Type: Variable
\   Category: Paddock
\    Summary: The items on each program's paddock, and where each list starts
\ ******************************************************************************

MACRO SETTINGS_FROM first, last
 FOR setting, first, last
  EQUB PADDOCK_SESSIONS + setting - settings
 NEXT
ENDMACRO

.paddockItems
.raceItems
 EQUB ITEM_RACE, ITEM_PRACTICE, ITEM_QUALIFY
 SETTINGS_FROM settingClass, settingRaceView
.trialItems
 EQUB ITEM_TRIAL
 SETTINGS_FROM settingGhost, settingTrialView
 SETTINGS_FROM settingAutoGears, settingMute
.longItems
 EQUB ITEM_TRIAL
 SETTINGS_FROM settingAutoGears, settingMute

.paddockStarts
 ASSERT PROGRAM_RACE = 0 AND PROGRAM_TRIAL = 1 AND PROGRAM_LONG = 2
 EQUB raceItems - paddockItems, trialItems - paddockItems
 EQUB longItems - paddockItems, paddockStarts - paddockItems

\ ******************************************************************************
\       Name: paddockLines
\       Type: Variable
\   Category: Paddock
\    Summary: Every form that a line can take, and which belong to each item
\ ******************************************************************************

.paddockLines
.raceLine      EQUS "Start race   "
.practiceLine  EQUS "Practise     "
.qualifyLine   EQUS "Qualify      "
.trialLine     EQUS "Start trial  "
.classLines    CLASS_LINES
.lapsLine      EQUS "Laps         "
.gearsLines    EQUS "Gears  Manual", "Gears    Auto"
.controlLines  EQUS "Use  Keyboard", "Use  Joystick"
.assistLines   EQUS "Assist    Off", "Assist     On"
.frontWingLine EQUS "Front wing   "
.rearWingLine  EQUS "Rear wing    "
.soundLines    EQUS "Sound      On", "Sound     Off"
.raceViewLines EQUS "View   Smooth", "View   Scenic"
.ghostLines    EQUS "Ghost     Off", "Ghost      On"
.trialViewLines EQUS "View   50 fps", "View   Scenic"

MACRO LINE_NUMBER line
 ASSERT (line - paddockLines) MOD ITEM_WIDTH = 0
 EQUB (line - paddockLines) DIV ITEM_WIDTH
ENDMACRO

.paddockLabels
 LINE_NUMBER raceLine
 LINE_NUMBER practiceLine
 LINE_NUMBER qualifyLine
 LINE_NUMBER trialLine
 LINE_NUMBER classLines
 LINE_NUMBER lapsLine
 LINE_NUMBER gearsLines
 LINE_NUMBER controlLines
 LINE_NUMBER assistLines
 LINE_NUMBER frontWingLine
 LINE_NUMBER rearWingLine
 LINE_NUMBER soundLines
 LINE_NUMBER raceViewLines
 LINE_NUMBER ghostLines
 LINE_NUMBER trialViewLines

.isNumeric
 EQUB 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0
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
 EQUS "Against the clock; ESCAPE ends       "
 EQUS "How fast your rivals are             "
 EQUS "The length of the race               "
 EQUS "Change gear yourself with Q and TAB  "
 EQUS "Keys, or an analogue joystick        "
 EQUS "Helps you to steer round the bends   "
 EQUS "More wing turns in harder, but drags "
 EQUS "More wing holds the tail, but drags  "
 EQUS "M changes this while you drive too   "
 EQUS "Smooth has posts for scenery: quicker"
 EQUS "A car that drives the best lap       "
 EQUS "Scenic has all the scenery, at 25 fps"
 ASSERT P% - paddockHelp = PADDOCK_ITEMS * HELP_WIDTH
 EQUS "You have qualified for this race     "
