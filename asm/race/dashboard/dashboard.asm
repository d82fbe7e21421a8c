\ ******************************************************************************
\ The instruments. The cockpit and the speed move every frame and the rest take
\ turns, so that no frame pays for them all. Where each one is comes from
\ race/art/dashboard.toml.
\ ******************************************************************************

\ ******************************************************************************
\       Name: UpdateDashboard
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Draw this frame's share of the dashboard
\ ------------------------------------------------------------------------------
\       Cost: About 1,400 cycles. Called after a flip, well ahead of the beam
\ ******************************************************************************

.UpdateDashboard
 INC dashboardTurn
 JSR ShowRevs
 JSR ShowSteering
 JSR ShowSpeed
 JSR ShowMirror
 LDA dashboardTurn
 AND #7
 TAX
 LDA turnHi,X           \ Jump to this turn's instrument by returning to it
 PHA
 LDA turnLo,X
 PHA
 RTS

MACRO TURNS shift
 EQUB LO((DoNothing - 1) >> shift), LO((ShowLapTime - 1) >> shift)
 EQUB LO((ShowPlace - 1) >> shift), LO((ShowAhead - 1) >> shift)
 EQUB LO((DoNothing - 1) >> shift), LO((ShowBehind - 1) >> shift)
 EQUB LO((ShowLapRecords - 1) >> shift), LO((MoveMapDot - 1) >> shift)
ENDMACRO

.turnLo
 TURNS 0
.turnHi
 TURNS 8

\ ******************************************************************************
\       Name: ShowSpeed
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the speed and the gear
\ ******************************************************************************

.ShowSpeed
 LDA mph
 LDY #CELL_SPEED
 JSR PrintNumber
 LDY #CELL_GEAR
 STY textCell
 LDA gear               \ A gear's number is its glyph, but for reverse
 BNE forwards
 LDA #GLYPH_R
.forwards
 JMP PrintGlyph

\ ******************************************************************************
\       Name: ShowLapTime
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the time of this lap so far
\ ******************************************************************************

.ShowLapTime
IF IS_LONG
 JMP ShowLongLapTime
ELSE
 LDA lapTime
 LDX lapTime + 1
 LDY #CELL_TIME
 JMP PrintTime
ENDIF

\ ******************************************************************************
\       Name: ShowLapRecords
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the last lap's time, or the best of it and the record, in
\             turn
\ ******************************************************************************

.ShowLapRecords
{
IF IS_LONG
 JMP ShowLongRecords
ELSE
 LDA dashboardTurn
 AND #8
 BEQ best
 LDA lastLapTime
 LDX lastLapTime + 1
 LDY #CELL_LAST
 JMP PrintTime
.best
 LDA sessionBestLap
 LDX sessionBestLap + 1
 CMP sessionRecord      \ Compare 16 bits, leaving the carry clear if the
 TXA                    \ session's is quicker
 SBC sessionRecord + 1
 LDA sessionBestLap
 BCC quicker
 LDA sessionRecord
 LDX sessionRecord + 1
.quicker
 LDY #CELL_BEST
 JMP PrintTime
ENDIF
}

\ ******************************************************************************
\       Name: ShowPlace
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the player's place and lap
\ ******************************************************************************

.ShowPlace
{
 LDY #CELL_PLACE
 LDA finalPlace         \ After the flag, the place stays as it finished
 BNE show
 LDX playerPlace
 INX
 TXA
 JSR PrintPair
 LDA lapsBegun
 BNE lap                \ On the grid, show lap 1
 LDA #1
.lap
 LDY #CELL_LAP
 JSR PrintPair
 LDA sessionMode
 ASSERT MODE_PRACTICE = 0
 BEQ done               \ Practice has no length
 LDA sessionLaps
 LDY #CELL_LAPS
.show
 JMP PrintPair
.done
 RTS
}

\ ******************************************************************************
\       Name: ShowAhead
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the name of the driver a place ahead
\ ******************************************************************************

.ShowAhead
{
IF HAS_GHOST
 LDA lapsBegun          \ Or the gap to the ghost, in tenths, with a minus when
 BEQ done               \ ahead
 LDA ghostGap
 STA value
 LDA ghostGap + 1
 STA value + 1
 PHP
 JSR NegateIfMinus
 LDY #CELL_AHEAD
 STY textCell
 LDA #GLYPH_PLUS
 PLP
 BPL signed
 LDA #GLYPH_DASH
.signed
 JSR PrintGlyph
 LDA value + 1
 CMP #HI(9984)
 BCC fits
 LDA #HI(9984) - 1      \ Two digits of seconds, at most
 STA value + 1
.fits
 LDX #1                 \ Tens of seconds
 LDA #4                 \ As far as the tenths
 JSR PrintPlaces
 LDY #CELL_AHEAD + 3
 STY textCell
 LDA #GLYPH_POINT
 JMP PrintGlyph
.done
 RTS
ELSE
 LDA #MESSAGE_NOBODY
 LDY playerPlace
 BEQ show               \ The leader has nobody ahead
 LDA raceOrder - 1,Y
.show
 LDY #CELL_AHEAD
 JMP PrintName
ENDIF
}

\ ******************************************************************************
\       Name: ShowBehind
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the name of the driver a place behind
\ ******************************************************************************

.ShowBehind
 LDA #MESSAGE_NOBODY
 LDY playerPlace
 CPY lastCar
 BCS nameBehind
 LDA raceOrder + 1,Y
.nameBehind
 LDY #CELL_BEHIND
 JMP PrintName
