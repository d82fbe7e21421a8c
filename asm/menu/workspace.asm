\ ******************************************************************************
\ The menu's variables. Those in zero page do not outlive a race.
\ ******************************************************************************

ORG 0
GUARD &90               \ The rest of zero page is the OS's

.cursor     SKIP 2      \ Where the next character goes on the screen
.column     SKIP 1
.isTall     SKIP 1      \ Bit 7 is set while writing in double height
.inline     SKIP 2      \ The text that Print is working through
.pointer    SKIP 2      \ A record in some table
.target     SKIP 2      \ Where a block of bytes is going
.number     SKIP 3      \ What Divide works on, low byte first
.divisor    SKIP 1
.savedY     SKIP 1      \ For PutChar alone
.formIndex  SKIP 1      \ For PrintRaceTime alone
.savedStack SKIP 1      \ For TryFile alone
.item       SKIP 1      \ The highlighted line of a menu
.listTop    SKIP 1      \ The first circuit that the list shows
.slot       SKIP 1      \ The line, place or car that a loop has reached
.idleTime   SKIP 2      \ Polls left before a demo starts
.random     SKIP 2
.tableValue SKIP 2      \ The routine that prints a table's last column
.mapX       SKIP 1      \ In sixels, from the top left of the map
.mapY       SKIP 1
.mapStep    SKIP 2      \ Steps taken along the map's line
.mapCar     SKIP 2      \ The step at which its car is drawn
.pendingKey SKIP 1      \ What PollKey gives next, or KEY_NONE
.statusRow  SKIP 1      \ Where SaveGame says how it went
.mustSave   SKIP 1      \ Not 0 if the session has changed what TIMES holds
.isRecord   SKIP 1      \ Not 0 if it has set a record
.isGhostUnsaved SKIP 1  \ Not 0 while that record's ghost is not on the disc
.typed      SKIP 1      \ How many initials

\ For common/zx0.asm, which the handover uses on a packed disc

.zx0Source SKIP 2
.zx0Target SKIP 2
.zx0Work   SKIP 7

\ The event at this circuit: a copy of singleEvent or of seasonEvent

.event
.qualifyingTime SKIP 2  \ The player's best, or NO_TIME
.gridSeed       SKIP 2  \ Decides the rivals' qualifying times
EVENT_SIZE = P% - event

.cars       SKIP CAR_COUNT      \ Sorted by...
.carKeyLo   SKIP CAR_COUNT      \ ...these, which are by car
.carKeyHi   SKIP CAR_COUNT
.lastPlaces SKIP CAR_COUNT      \ By car, in the season's last round, or zeros

\ The championship does outlive a race, in what parking.asm leaves of the tape's
\ workspace

ORG OS_TAPE_WORKSPACE
GUARD PARKING_START

.season                 \ Laid out as in the TIMES file
.roundsRaced  SKIP 1
.seasonClass  SKIP 1
.seasonPoints SKIP CAR_COUNT
.seasonEvent  SKIP EVENT_SIZE   \ The next round's
ASSERT P% - season = SEASON_SIZE

\ ******************************************************************************
\       Name: POINT_AT
\       Type: Macro
\   Category: Tables
\    Summary: Set pointer to record A of a table
\ ------------------------------------------------------------------------------
\  Preserves: X
\ ******************************************************************************

MACRO POINT_AT table, size
 TAY
 LDA #LO(table)
 STA pointer
 LDA #HI(table)
 STA pointer+1
 LDA #size
 JSR AdvancePointer
ENDMACRO
