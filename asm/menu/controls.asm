\ ******************************************************************************
\ The page that says how to drive.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ShowKeys
\       Type: Entry point
\   Category: Controls page
\    Summary: Show the race's controls, then return to the first menu
\ ******************************************************************************

.ShowKeys
 JSR DrawKeys
 JSR WaitToGoOn
 JMP ShowTitle

\ ******************************************************************************
\       Name: DrawKeys
\       Type: Subroutine
\   Category: Controls page
\    Summary: Draw the page of the race's controls
\ ******************************************************************************

MACRO KEY_LINE row, key, meaning
 EQUB AT, 2, row, YELLOW, key, AT, 14, row, CYAN, meaning
ENDMACRO

.DrawKeys
 JSR StartPage
 JSR Print
 EQUB "How to drive"
 KEY_LINE 4, "L  ;", "Steer (or arrow keys)"
 KEY_LINE 5, "SPACE", "Steer faster"
 KEY_LINE 7, "S", "Throttle"
 KEY_LINE 8, "A", "Brake"
 KEY_LINE 10, "Q", "Gear up"
 KEY_LINE 11, "TAB", "Gear down"
 KEY_LINE 13, "T", "Back on to the track"
 KEY_LINE 14, "P  COPY", "Pause"
 KEY_LINE 15, "M", "Sound off and on"
 KEY_LINE 16, "ESCAPE", "Retire"
 KEY_LINE 18, "Joystick", "Forward is throttle,"
 KEY_LINE 19, " ", "back is brake"
 KEY_LINE 21, "Fire", "Gear up on the throttle,"
 KEY_LINE 22, " ", "gear down off it"
 EQUB DONE
 RTS
