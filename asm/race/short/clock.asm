\ ******************************************************************************
\ Lap times of two bytes, in hundredths of a second. long/clock.asm has the same
\ entry points.
\ ******************************************************************************

LONGEST_LAP = 59999     \ The lap clock stops at 9:59.99

\ ******************************************************************************
\       Name: RUN_LAP_CLOCK
\       Type: Macro
\   Category: Timing
\    Summary: Add a tick to the time of this lap, unless the clock is full
\ ******************************************************************************

MACRO RUN_LAP_CLOCK
 LDA lapTime + 1
 CMP #HI(LONGEST_LAP)
 BCS ticked
 LDA lapTime
 ADC #TICK_HUNDREDTHS   \ The carry is clear
 STA lapTime
 BCC ticked
 INC lapTime + 1
.ticked
ENDMACRO

\ ******************************************************************************
\       Name: TimeLap
\       Type: Subroutine
\   Category: Timing
\    Summary: Note the time of the lap that has just ended, unless it was cut
\ ------------------------------------------------------------------------------
\  Arguments: temp      Hundredths of a second since the car crossed the line
\  Preserves: X, temp
\ ******************************************************************************

.TimeLap
{
 SEC                    \ The lap ended temp hundredths ago
 LDA lapTime
 SBC temp
 ASSERT NO_TIME = &FFFF
 ORA lapIsVoid          \ &FF turns both bytes into NO_TIME
 STA lastLapTime
 TAY
 LDA lapTime + 1
 SBC #0                 \ The borrow
 ORA lapIsVoid
 STA lastLapTime + 1
 CPY sessionBestLap     \ NO_TIME is slower than any lap
 SBC sessionBestLap + 1
 BCS done
 LDA lastLapTime + 1
 STY sessionBestLap
 STA sessionBestLap + 1
 JMP OfferLap
.done
 RTS
}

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
