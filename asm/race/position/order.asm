\ ******************************************************************************
\ The two orders of the cars, both found from lap, segment and progress alone:
\ round the circuit, for drawing and avoiding, and in the race.
\ ******************************************************************************

\ ******************************************************************************
\       Name: SORT_ORDER
\       Type: Macro
\   Category: Position
\    Summary: Sort a list of cars that is nearly in order, and find the player
\ ------------------------------------------------------------------------------
\  Arguments: list: the cars
\             byLap: TRUE for race order, leader first; FALSE for the distance
\             from the start line, least first
\             found: where to store the player's index
\       Cost: About 45 cycles a car, if no place changes
\ ******************************************************************************


MACRO SORT_ORDER list, byLap, found
 LDY lastCar
.check
 STY count              \ Each pair in turn, from the end
 LDX list - 1,Y
 LDA list,Y
 TAY
 IF byLap
  LDA carProgress,X
  CMP carProgress,Y
  LDA objectSegmentLo,X
  SBC objectSegmentLo,Y
  LDA objectSegmentHi,X
  SBC objectSegmentHi,Y
  LDA carLap,X
  SBC carLap,Y
 ELSE
  LDA carProgress,Y
  CMP carProgress,X
  LDA objectSegmentLo,Y
  SBC objectSegmentLo,X
  LDA objectSegmentHi,Y
  SBC objectSegmentHi,X
 ENDIF
 BCC swap
 LDY count
 DEY
 BNE check
 RTS

.swap
 TYA
 LDY count
 STA list - 1,Y
 CMP #0
 BNE todo72
 DEC found
.todo72
 TXA
 STA list,Y
 BNE todo73
 INC found
.todo73
 CPY lastCar            \ The pair after this may now be out of order
 BEQ check
 INY
 BNE check
ENDMACRO

\ ******************************************************************************
\       Name: SortCars
\       Type: Subroutine
\   Category: Position
\    Summary: Bring the track order up to date, and every eighth tick the race
\             order. SortTrackOrder and SortRaceOrder each do one of them
\ ******************************************************************************


.SortCars
 LDA lastCar
 BNE todo74
 RTS
.todo74
 LDA ticks
 AND #7
 BNE SortTrackOrder
 JSR SortRaceOrder
.SortTrackOrder
 SORT_ORDER trackOrder, FALSE, playerIndex
.SortRaceOrder
 SORT_ORDER raceOrder, TRUE, playerPlace

\ ******************************************************************************
\       Name: IndexAhead
\       Type: Subroutine
\   Category: Position
\    Summary: Step an index in trackOrder to the next car round the lap;
\             IndexBehind steps the other way
\ ------------------------------------------------------------------------------
\  Arguments: Y: the index
\    Returns: Y: the next index
\             A: its car, with the Z flag set for the player
\  Preserves: X
\ ******************************************************************************


.IndexAhead
 INY
 CPY #CAR_COUNT
 BCC todo75
 LDY #0
.todo75
 LDA trackOrder,Y
 RTS

.IndexBehind
 DEY
 BPL todo76
 LDY #CAR_COUNT - 1
.todo76
 LDA trackOrder,Y
 RTS
