\ ******************************************************************************
\ The start, lap times and the finish.
\ ******************************************************************************

LONGEST_LAP  = 59999    \ The clock stops at 9:59.99
FINISH_TICKS = 60

\ ******************************************************************************
\       Name: KeepTime
\       Type: Subroutine
\   Category: Race
\    Summary: Run the lights and the lap clock for one tick
\ ******************************************************************************


.KeepTime
{
 LDA countdown
 BEQ racing
 DEC countdown
 RTS

.racing
 LDA finishTimer
 BEQ timing
 DEC finishTimer
 BNE done
 LDA #OUTCOME_FINISHED
 JMP EndRace

.timing
 LDA lapsBegun
 BEQ timed
 LDA lapTime + 1
 CMP #HI(LONGEST_LAP)
 BCS timed
 LDA lapTime
 ADC #TICK_HUNDREDTHS
 STA lapTime
 BCC timed
 INC lapTime + 1
.timed
 LDA lapsBegun          \ Backing over the line and on again is not a lap
 CMP carLap
 BCC newLap
.done
 RTS

.newLap
 LDA carSpeedHi         \ Find how long ago in the tick the line passed
 STA factor
 LDA carProgress
 CMP factor
 BCC todo36
 LDA factor
.todo36
 JSR Fraction
 ROL A
 ROL A
 ROL A
 AND #TICK_HUNDREDTHS - 1
 STA temp

 LDA lapsBegun
 BEQ restart
 SEC
 LDA lapTime
 SBC temp
 STA lastLapTime
 TAY
 LDA lapTime + 1
 SBC #0
 STA lastLapTime + 1
 TAX
 CPY sessionBestLap
 SBC sessionBestLap + 1
 BCS restart
 STY sessionBestLap
 STX sessionBestLap + 1

.restart
 INC lapsBegun
 LDA temp
 STA lapTime
 LDX #0
 STX lapTime + 1
 JSR CheckFinish
 BNE done
 LDA #FINISH_TICKS
 STA finishTimer
 LDA finishers
 STA finalPlace
 RTS
}

\ ******************************************************************************
\       Name: CheckFinish
\       Type: Subroutine
\   Category: Race
\    Summary: Record a car's place if it has just done its last lap
\ ------------------------------------------------------------------------------
\  Arguments: X: a car that has just crossed the line
\    Returns: Z flag: set if it has finished
\  Preserves: X
\ ******************************************************************************


.CheckFinish
{
 LDA sessionMode
 ASSERT MODE_PRACTICE = 0
 CMP #1
 BCC done
 LDY carLap,X
 DEY
 CPY sessionLaps
 BNE done
 JSR Classify
 LDA #0
.done
 RTS
}

\ ******************************************************************************
\       Name: Classify
\       Type: Subroutine
\   Category: Race
\    Summary: Give a car the next place in the results, unless it has one
\ ------------------------------------------------------------------------------
\  Arguments: X: the car
\  Preserves: X
\ ******************************************************************************


.Classify
{
 TXA
 LDY finishers
.search
 DEY
 BMI append
 CMP sessionOrder,Y
 BNE search
 RTS
.append
 LDY finishers
 STA sessionOrder,Y
 INC finishers
 RTS
}

\ ******************************************************************************
\       Name: ClassifyCars
\       Type: Subroutine
\   Category: Race
\    Summary: Complete the results from the race order; a player who has not
\             finished comes last
\ ******************************************************************************


.ClassifyCars
{
 LDA lastCar
 BEQ done
 JSR SortRaceOrder
 LDY #0
.car
 STY count
 LDX raceOrder,Y
 BEQ todo37
 JSR Classify
.todo37
 LDY count
 INY
 CPY #CAR_COUNT
 BNE car
 LDX #0
 JMP Classify
.done
 RTS
}
