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
 LDA bumpTimer
 BEQ quiet
 DEC bumpTimer
.quiet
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
 ADC #TICK_HUNDREDTHS   \ The carry is clear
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
 BCC share
 LDA factor             \ A sighting can put it further than a tick's travel
.share
 JSR Fraction
 ROL A                  \ The fraction's top two bits are the hundredths
 ROL A
 ROL A
 AND #TICK_HUNDREDTHS - 1
 STA temp

 LDA lapsBegun          \ Coming off the grid ends no lap
 BEQ restart
 SEC
 LDA lapTime
 SBC temp
 STA lastLapTime
 TAY
 LDA lapTime + 1
 SBC #0                 \ The borrow
 STA lastLapTime + 1
 TAX
 CPY sessionBestLap     \ NO_TIME is slower than any lap
 SBC sessionBestLap + 1
 BCS restart
 STY sessionBestLap
 STX sessionBestLap + 1

.restart
 INC lapsBegun
 LDA temp               \ Those hundredths belong to the new lap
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
\  Arguments: X         A car that has just crossed the line
\    Returns: Z flag    Set if it has finished
\  Preserves: X
\ ******************************************************************************

.CheckFinish
{
 LDA sessionMode
 ASSERT MODE_PRACTICE = 0
 CMP #1                 \ Practice has no end. This leaves Z clear for it
 BCC done
 LDY carLap,X
 DEY                    \ The lap that it has just done
 CPY sessionLaps
 BNE done
 JSR Classify
 LDA #0                 \ Set Z
.done
 RTS
}

\ ******************************************************************************
\       Name: Classify
\       Type: Subroutine
\   Category: Race
\    Summary: Give a car the next place in the results, unless it has one
\ ------------------------------------------------------------------------------
\  Arguments: X         The car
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
 BEQ next               \ The player waits until the end
 JSR Classify
.next
 LDY count
 INY
 CPY #CAR_COUNT
 BNE car
 LDX #0
 JMP Classify
.done
 RTS
}
