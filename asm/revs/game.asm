\ ******************************************************************************
\ The places in Revs that the hook uses, which are the same in every release.
\ Constants only. The addresses are from Mark Moxon's documentation of the game.
\ ******************************************************************************

\ Zero page

vectorNumber = &02      \ The slot that the game reads its next vector from
facing       = &25      \ Bit 7 is set while the player faces backwards
scanCount    = &42      \ Edge points projected so far, from far to near

\ Workspace that the game overwrites whenever it builds a segment

heading   = &74         \ Two bytes, with 65536 to the circle
operand   = &76         \ Two bytes
remaining = &83
quadrant  = &84
fraction  = &85
dither    = remaining
pointer   = heading

\ The front of the segment buffer, which the game moves as if it were a car

frontSection = &06FF    \ Times eight
frontOffset  = &0897    \ Segments into that section
frontLapLo   = &08E7    \ Segments from the start line
frontLapHi   = &08FF

bufferVector = &0700    \ The vector number of each segment in the buffer
edgeLine     = &5F20    \ The screen line of each projected edge point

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
SEGMENT_DONE_CALL = &13D3       \ Segment X of the buffer has been built
FindPlayerSlot    = &125A
MAP_EDGE_CALL     = &1946       \ About to give screen lines to edge points
TestEdgePoint     = &1933

\ Other instructions that it changes

NEXT_VECTOR    = &13DA          \ Moves on through a plain track's vectors
SCAN_OFF_VIEW  = &248B          \ An edge point has turned out to be off screen
HEIGHT_MASK    = &298D          \ Keeps other cars' heights below 8192
STEERING_READ  = &44D5
SIGN_Z_READ    = &4CC0
SIGN_Y_READ    = &4CC8
SIGN_X_READ    = &4CD0
SIGN_TYPE_READ = &4CD6
SIGN_BASE_READ = &4CE0

\ Ways back into the scan of edge points

ScanNextPoint = &2490
ScanLastPoint = &2403           \ Finish with a point at the edge of the view

OPCODE_JMP = &4C
OPCODE_RTS = &60
