\ ******************************************************************************
\ The MODE 7 screen and its control codes. Constants only.
\ ******************************************************************************

SCREEN_MODE    = 7
SCREEN         = &7C00
SCREEN_COLUMNS = 40
SCREEN_ROWS    = 25

RED     = 129
GREEN   = 130
YELLOW  = 131
BLUE    = 132
CYAN    = 134
WHITE   = 135
GRAPHIC = 16            \ Added to a colour: what follows is sixels, not letters

FLASH          = 136
DOUBLE_HEIGHT  = 141
NO_BACKGROUND  = 156
NEW_BACKGROUND = 157    \ Takes the current colour

SIXELS_NONE    = &A0
SIXELS_CHEQUER = &A9    \ Two squares of a chequered flag
SIXELS_ALL     = &FF

\ Codes that only Print understands

AT      = 1             \ Move to the column and row in the next two bytes
AT_TALL = 2             \ The same, and write in double height from there
DONE    = 0
