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

MACRO TURN routine, shift
 EQUB LO((routine - 1) >> shift)
ENDMACRO

MACRO TURNS shift
 TURN ShowPlace, shift  \ SetUpDashboard cancels these three if there are no
 TURN ShowAhead, shift  \ rivals
 TURN ShowBehind, shift
 TURN ShowLapTime, shift
 TURN ShowLap, shift
 TURN MoveMapDot, shift
 TURN ShowLapRecords, shift
 TURN DoNothing, shift
ENDMACRO

RIVAL_TURNS = 3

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
\       Name: ShowLap
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the lap that the player is on
\ ******************************************************************************

.ShowLap
{
 LDA finalPlace         \ After the flag, the last lap stays
 BEQ running
 RTS
.running
 LDA lapsBegun
 BNE show
 LDA #1                 \ On the grid, show lap 1
.show
 LDY #CELL_LAP
 JMP PrintPair
}
