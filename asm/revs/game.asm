\ ******************************************************************************
\ The places in Revs that the hook uses, which are the same in every release.
\ Constants only. The addresses are from Mark Moxon's documentation of the game.
\ ******************************************************************************

\ Zero page

vectorNumber = &02      \ The slot that the game reads its next vector from
horizonLine  = &1F      \ The screen line of the highest edge point
frontSlot    = &24      \ Where the newest segment is in the buffer
facing       = &25      \ Bit 7 is set while the player faces backwards
scanCount    = &42      \ Edge points projected so far, from far to near
horizonPoint = &51      \ The edge point that drawing starts from

\ Workspace that the game overwrites whenever it builds a segment

heading   = &74         \ Two bytes, with 65536 to the circle
operand   = &76         \ Two bytes
remaining = &83
quadrant  = &84
fraction  = &85
dither    = remaining
highest   = operand
pointer   = heading

\ The front of the segment buffer, which the game moves as if it were a car

frontSection = &06FF    \ Times eight
frontOffset  = &0897    \ Segments into that section
frontLapLo   = &08E7    \ Segments from the start line
frontLapHi   = &08FF

bufferVector = &0700    \ The vector number of each segment in the buffer

\ The projected edge points, from far to near

edgeYaw  = &5E90        \ High bytes
edgeLine = &5F20        \ Screen lines, counted upwards

SECTION_POINTS = 6      \ The starts of distant sections come first
FAR_POINTS     = 10     \ Then the scan, down to four segments ahead
LAST_FAR_POINT = SECTION_POINTS + FAR_POINTS - 1
LEFT_POINTS    = 40     \ From a point on the right to its twin on the left

\ The track file, once the game has moved it

TRACK        = &5300
stepX        = TRACK + &100
stepY        = TRACK + &200
stepZ        = TRACK + &300
acrossX      = TRACK + &400
acrossZ      = TRACK + &500
sectionFlags = TRACK + &600
sectionFirst = TRACK + &605     \ With the hook, the section's first piece
TRACK_HOOK   = TRACK + &722     \ Called once, before the first menu

\ Calls that the hook intercepts, each with the routine that it went to

FETCH_STEP_CALL   = &1335       \ About to step along vector Y
FetchStep         = &1442
SEGMENT_DONE_CALL = &13D3       \ A segment of the buffer has been built
FindPlayerSlot    = &125A
DRAW_ROAD_CALL    = &171F       \ The edge points have been projected
DrawRoad          = &1A20
MAP_EDGE_CALL     = &1946       \ About to give screen lines to edge points
TestEdgePoint     = &1933

\ Other instructions that it changes

NEXT_VECTOR    = &13DA          \ Moves on through a plain track's vectors
SCAN_OFF_VIEW  = &2482          \ An edge point has turned out to be off screen
NEW_HORIZON    = &261A          \ An edge point is the highest so far
HEIGHT_MASK    = &298D          \ Keeps other cars' heights below 8192
HORIZON_TEST   = &4F54          \ These limit how far the sky's colours can
HORIZON_LIMIT  = &4F58          \ follow the horizon down the screen
STEERING_READ  = &44D5
SIGN_Z_READ    = &4CC0
SIGN_Y_READ    = &4CC8
SIGN_X_READ    = &4CD0
SIGN_TYPE_READ = &4CD6
SIGN_BASE_READ = &4CE0

\ Ways back into the scan of edge points

ScanNextPoint = &2490
ScanWindUp    = SCAN_OFF_VIEW + 3

OPCODE_JMP = &4C
OPCODE_RTS = &60
