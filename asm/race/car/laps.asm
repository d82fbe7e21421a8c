\ ******************************************************************************
\ The start, the clocks and lap times.
\ ******************************************************************************

\ ******************************************************************************
\       Name: KeepTime
\       Type: Subroutine
\   Category: Timing
\    Summary: Run the lights, the timers and the player's lap clock for one
\             tick. RunRaceClock runs the race's clock alone, and classifies any
\             car that has just finished
\ ------------------------------------------------------------------------------
\       Cost: About 80 cycles, and 500 at the line
\ ******************************************************************************

.KeepTime
{
 LDA bumpTimer          \ The noise of a bump dies away
 BEQ quiet
 DEC bumpTimer
.quiet
 LDA countdown          \ No clock runs until the lights go out
 BEQ racing
 DEC countdown
 RTS

.racing
 LDA finishTimer        \ After the flag, the session soon ends
 BEQ timing
 DEC finishTimer
 BNE RunRaceClock
 LDA #OUTCOME_FINISHED
 JMP EndRace

.timing
 LDA lapsBegun          \ A lap is timed from the line
 BEQ timed
 RUN_LAP_CLOCK
.timed
 LDA lapsBegun          \ Backing over the line and on again is not a lap
 CMP carLap
 BCS RunRaceClock
 JSR BeginLap

.*RunRaceClock
 LSR hasFinisher
 BCC tick
 LDY sessionLaps        \ Only now has every car moved, so progress can decide
                        \ between two that cross in one tick
 INY
 JSR ClassifyCars
.tick
 LDA raceTime
 CLC
 ADC #TICK_HUNDREDTHS
 STA raceTime
 BCC done
 INC raceTime + 1
 BNE done
 INC raceTime + 2
.done
 RTS
}

\ ******************************************************************************
\       Name: BeginLap
\       Type: Subroutine
\   Category: Timing
\    Summary: Time the lap that the player has just ended, unless it was cut,
\             and start the next
\ ******************************************************************************

.BeginLap
{
 LDX #0
 JSR CrossLine
 LDA lapsBegun          \ Coming off the grid ends no lap
 BEQ restart
 JSR TimeLap

.restart
 INC lapsBegun
 LDA temp               \ Those hundredths belong to the new lap
 STA lapTime
 STX lapTime + 1        \ X is still 0
 STX lapIsVoid
 RTS
}

\ ******************************************************************************
\       Name: TimeSinceSegment
\       Type: Subroutine
\   Category: Timing
\    Summary: Find how long ago in this tick a car entered its segment
\ ------------------------------------------------------------------------------
\  Arguments: X         The car
\    Returns: temp      Hundredths of a second, 0 to 3
\  Preserves: X
\ ******************************************************************************

.TimeSinceSegment
{
 LDA carSpeedHi,X       \ Progress over speed is the share of a tick
 STA factor
 CMP carProgress,X
 BCC share              \ A sighting can put it further than a tick's travel
 LDA carProgress,X
.share
 JSR Fraction
 ROL A                  \ The fraction's top two bits are the hundredths
 ROL A
 ROL A
 AND #TICK_HUNDREDTHS - 1
 STA temp
 RTS
}

\ ******************************************************************************
\       Name: CrossLine
\       Type: Subroutine
\   Category: Timing
\    Summary: Note when a car crossed the line, and whether that was its finish.
\             Time a rival's lap
\ ------------------------------------------------------------------------------
\  Arguments: X         A car that has begun a lap in this tick
\    Returns: temp      Hundredths of a second since it crossed, 0 to 3
\  Preserves: X
\ ******************************************************************************

.CrossLine
{
 JSR TimeSinceSegment
 LDY carLap,X
 DEY                    \ The lap that it has just done
 CPY sessionLaps
 BCC racing
 BNE offered            \ After the flag, its time stands
 ASSERT MODE_PRACTICE = 0
 LDA sessionMode        \ Practice has no end
 BEQ racing
 ROL hasFinisher        \ The carry is set
.racing
 LDA carTimeLo,X        \ Keep when it last crossed, and note when it has now
 STA value
 LDA carTimeMid,X
 STA value + 1
 SEC
 LDA raceTime
 SBC temp
 STA carTimeLo,X
 LDA raceTime + 1
 SBC #0
 STA carTimeMid,X
 LDA raceTime + 2
 SBC #0
 STA carTimeHi,X

 TXA                    \ BeginLap times the player, whose lap may be void
 BEQ offered
 TYA
 BEQ offered
 LDA carTimeLo,X        \ The carry is still set
 SBC value
 TAY
 LDA carTimeMid,X
 SBC value + 1          \ Then fall through into OfferLap
}

\ ******************************************************************************
\       Name: OfferLap
\       Type: Subroutine
\   Category: Timing
\    Summary: Keep a lap if it is the fastest so far
\ ------------------------------------------------------------------------------
\  Arguments: (A Y)     Its time
\             X         The car
\  Preserves: X
\ ******************************************************************************

.OfferLap
 CPY fastestLap
 PHA
 SBC fastestLap + 1
 PLA
 BCS offered
 STY fastestLap
 STA fastestLap + 1
 STX fastestCar
.offered
 RTS
