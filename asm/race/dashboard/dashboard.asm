\ ******************************************************************************
\ The instruments. The rev counter moves every frame and the rest take turns, so
\ that no frame pays for them all. Where each one is comes from
\ race/art/dashboard.toml.
\ ******************************************************************************

REV_LIGHTS = 20
REV_RED    = 16         \ The first red light
WHEEL_MARK = DASHBOARD + 12 * 8 + 5
REV_BAR = DASHBOARD + ROW_BYTES + 10 * 8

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
 EQUB LO((ShowSpeed - 1) >> shift), LO((ShowLapTime - 1) >> shift)
 EQUB LO((ShowPlace - 1) >> shift), LO((ShowAhead - 1) >> shift)
 EQUB LO((ShowSpeed - 1) >> shift), LO((ShowBehind - 1) >> shift)
 EQUB LO((ShowLapRecords - 1) >> shift), LO((MoveMapDot - 1) >> shift)
ENDMACRO

.turnLo
 TURNS 0
.turnHi
 TURNS 8

\ ******************************************************************************
\       Name: ShowRevs
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Light or put out up to two lights of the rev counter
\ ******************************************************************************

.ShowRevs
{
 LDA #REV_LIGHTS + 1
 LDY revs
 JSR Multiply
 STA count
 JSR change             \ Run what follows twice: once as a subroutine, and once
.change                 \ by falling in
 LDX revLights
 CPX count
 BEQ done
 BCC light
 DEC revLights
 DEX
 LDA #INK_BLACK
 BCS draw               \ Always
.light
 INC revLights
 LDA #INK_BACKDROP AND &EE \ Three pixels of each byte, leaving a gap between
 CPX #REV_RED           \ lights
 BCC draw
 LDA #INK_RED AND &EE
.draw
 TAY
 TXA
 ASL A
 ASL A
 ASL A
 TAX
 TYA
FOR line, 2, 5
 STA REV_BAR + line,X
NEXT
.done
 RTS
}

\ ******************************************************************************
\       Name: ShowSteering
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Move the mark above the rev counter to where the wheel is
\ ******************************************************************************

.ShowSteering
{
 LDA #INK_BLACK         \ Rub out the old mark
 JSR draw
 LDA steering
 EOR #128               \ From signed to 0 to 255, and then to one of 16 cells
 LSR A
 AND #&78
 STA wheelMark
 LDA #INK_WHITE AND &CC \ Then fall through to draw the new one
.draw
 LDX wheelMark
 STA WHEEL_MARK,X
 STA WHEEL_MARK + 1,X
 RTS
}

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
 LDA lapTime
 LDX lapTime + 1
 LDY #CELL_TIME
 JMP PrintTime

\ ******************************************************************************
\       Name: ShowLapRecords
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the last lap's time, or the best of it and the record, in
\             turn
\ ******************************************************************************

.ShowLapRecords
{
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
\    Summary: Write the name of the driver a place ahead, unless there is news
\ ******************************************************************************

.ShowAhead
{
 LDA #MESSAGE_PAUSED    \ In order of importance
 BIT paused
 BMI show
 LDA #MESSAGE_FINISH
 LDY finishTimer
 BNE show
 LDA #MESSAGE_RESCUE
 LDY crashTimer
 BNE show
 LDA #MESSAGE_REVERSE
 BIT backwards
 BMI show
 LDA #MESSAGE_NOBODY
 LDY playerPlace
 BEQ show               \ The leader has nobody ahead
 LDA raceOrder - 1,Y
.show
 LDY #CELL_AHEAD
 JMP PrintName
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
