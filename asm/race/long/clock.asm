\ ******************************************************************************
\ Lap times of three bytes, since a long lap may take more than ten minutes.
\ short/clock.asm has the same entry points.
\ ******************************************************************************

TEN_MINUTES  = 60000
LONGEST_TOP  = 9        \ The clock stops when its top byte reaches this: 98:18
NO_TIME_TOP  = &FF

\ The top byte of each time

.lapTop     EQUB 0
.lastLapTop EQUB NO_TIME_TOP
.bestLapTop EQUB NO_TIME_TOP
.recordTop  EQUB NO_TIME_TOP

\ ******************************************************************************
\       Name: RUN_LAP_CLOCK
\       Type: Macro
\   Category: Timing
\    Summary: Add a tick to the time of this lap, unless the clock is full
\ ******************************************************************************

MACRO RUN_LAP_CLOCK
 LDA lapTop
 CMP #LONGEST_TOP
 BCS ticked
 LDA lapTime
 ADC #TICK_HUNDREDTHS   \ The carry is clear
 STA lapTime
 BCC ticked
 INC lapTime + 1
 BNE ticked
 INC lapTop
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
 STA lastLapTime
 LDA lapTime + 1
 SBC #0
 STA lastLapTime + 1
 LDA lapTop
 SBC #0
 LDY #0                 \ BeginLap restarts the clock's other bytes
 STY lapTop
 ORA lapIsVoid          \ &FF turns it into no time
 STA lastLapTop
 BMI done

 BNE compare            \ To the front end, 10:55.35 would mean no time, so that
 LDA lastLapTime        \ one lap is a hundredth quicker
 AND lastLapTime + 1
 CMP #LO(NO_TIME)
 BNE compare
 DEC lastLapTime
.compare
 LDA lastLapTime        \ Keep it if it is the session's best
 CMP sessionBestLap
 LDA lastLapTime + 1
 SBC sessionBestLap + 1
 LDA lastLapTop
 SBC bestLapTop
 BCS done
 LDA lastLapTime
 STA sessionBestLap
 LDA lastLapTime + 1
 STA sessionBestLap + 1
 LDA lastLapTop
 STA bestLapTop
 STA sessionBestLapHi
.done
 RTS
}

\ ******************************************************************************
\       Name: ShowLapTime
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the time of this lap so far
\ ******************************************************************************

MACRO LOAD_TIME time, top, cell
 LDA top
 STA count
 LDA time
 LDX time + 1
 LDY #cell
ENDMACRO

.ShowLapTime
 LOAD_TIME lapTime, lapTop, CELL_TIME
 JMP PrintLongTime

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
 LOAD_TIME lastLapTime, lastLapTop, CELL_LAST
 JMP PrintLongTime
.best
 LDA sessionBestLap     \ Leave the carry clear if the session's is quicker
 CMP sessionRecord
 LDA sessionBestLap + 1
 SBC sessionRecord + 1
 LDA bestLapTop
 SBC recordTop
 BCS record
 LOAD_TIME sessionBestLap, bestLapTop, CELL_BEST
 JMP PrintLongTime
.record
 LOAD_TIME sessionRecord, recordTop, CELL_BEST
                        \ Falls through into PrintLongTime
}

\ ******************************************************************************
\       Name: PrintLongTime
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write a time, with any tens of minutes in the cell before it
\ ------------------------------------------------------------------------------
\  Arguments: A, X      The low and middle bytes
\             count     The top byte, or NO_TIME_TOP
\             Y         The cell of its minutes
\ ******************************************************************************

.PrintLongTime
{
 STA value
 STX value + 1
 DEY
 STY textCell
 LDY #0                 \ Y counts the tens of minutes
 BIT count
 BPL subtract
 LDA #HI(NO_TIME)
 STA value + 1
 BNE counted            \ Always
.subtract
 SEC                    \ Take off ten minutes for as long as that can be done
 LDA value
 SBC #LO(TEN_MINUTES)
 TAX
 LDA value + 1
 SBC #HI(TEN_MINUTES)
 BCS fitted
 DEC count              \ The borrow
 BMI counted
.fitted
 STX value
 STA value + 1
 INY
 BNE subtract           \ Always
.counted
 TYA                    \ No tens are a space, and the rest is a short time
 BNE tens
 LDA #GLYPH_SPACE
.tens
 JSR PrintGlyph
 LDA value
 LDX value + 1
 LDY textCell
 JMP PrintTime
}
