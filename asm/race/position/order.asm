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
\  Arguments: Y         The index to start from, which is not 0
\             list      The cars
\             byLap     TRUE for race order, leader first; FALSE for the
\                       distance from the start line, least first
\             found     Where to store the player's index
\       Cost: About 45 cycles a car, if no place changes
\ ******************************************************************************

MACRO SORT_ORDER list, byLap, found
.check
 STY count              \ Each pair in turn, from the end
 LDX list - 1,Y
 LDA list,Y
 TAY
 IF byLap
  LDA carProgress,X     \ One long subtraction, of which only the borrow is kept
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
 TYA                    \ Car Y goes a place earlier, and car X a place later
 LDY count
 STA list - 1,Y
 CMP #0                 \ The player is car 0
 BNE movedDown
 DEC found
.movedDown
 TXA
 STA list,Y
 BNE movedUp            \ Z is from TXA
 INC found
.movedUp
 CPY lastCar            \ The pair after this may now be out of order
 BEQ check
 INY
 BNE check              \ Always
ENDMACRO

\ ******************************************************************************
\       Name: SortCars
\       Type: Subroutine
\   Category: Position
\    Summary: Bring the track order up to date, and every sixteenth tick the
\             race order. SortTrackOrder and SortRaceOrder each do one of them
\ ------------------------------------------------------------------------------
\ In most ticks nobody is passed, which the segments' low bytes are enough to
\ show. They could mislead only if the player went back over the start line, so
\ they are not trusted unless that car is going forwards.
\ ------------------------------------------------------------------------------
\       Cost: About 550 cycles, or 4,500 when a car crosses the line and must
\             go from one end of trackOrder to the other
\ ******************************************************************************

.SortCars
{
 LDA ticks
 AND #15
 BEQ both
 LDA carSpeedHi
 BEQ SortTrackOrder
 LDY lastCar
 BEQ sorted
 LDX trackOrder,Y
.later                  \ From the end, look for a pair that may be out of order
 LDA objectSegmentLo,X
 LDX trackOrder - 1,Y
 CMP objectSegmentLo,X
 BEQ level
 BCC sortFrom
.next
 DEY
 BNE later
.*sorted
 RTS

.level                  \ In one segment, progress decides
 LDX trackOrder,Y
 LDA carProgress,X
 LDX trackOrder - 1,Y
 CMP carProgress,X
 BCS next
 BCC sortFrom           \ Always

.both
 JSR SortRaceOrder
.*SortTrackOrder
 LDY lastCar
 BEQ sorted
.sortFrom
 SORT_ORDER trackOrder, FALSE, playerIndex
}

.SortRaceOrder
 LDY lastCar
 BEQ sorted
 SORT_ORDER raceOrder, TRUE, playerPlace

\ ******************************************************************************
\       Name: IndexAhead
\       Type: Subroutine
\   Category: Position
\    Summary: Step an index in trackOrder to the next car round the lap;
\             IndexBehind steps the other way
\ ------------------------------------------------------------------------------
\  Arguments: Y         The index
\    Returns: Y         The next index
\             A         Its car, with the Z flag set for the player
\  Preserves: X
\ ******************************************************************************

.IndexAhead
 INY
 CPY #CAR_COUNT
 BCC ahead
 LDY #0
.ahead
 LDA trackOrder,Y
 RTS

.IndexBehind
 DEY
 BPL behind
 LDY #CAR_COUNT - 1
.behind
 LDA trackOrder,Y
 RTS
