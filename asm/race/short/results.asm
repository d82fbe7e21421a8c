\ ******************************************************************************
\ The results that go back to the front end. LONG has no room for them, and
\ nobody to place.
\ ******************************************************************************

\ ******************************************************************************
\       Name: CloseResults
\       Type: Subroutine
\   Category: Results
\    Summary: Complete the results. If the player has finished, the rivals race
\             on unseen so that their times are real. Otherwise the cars are
\             placed as they stand, with the player last
\ ------------------------------------------------------------------------------
\       Cost: Up to about three seconds, with the last picture on show
\ ******************************************************************************

.CloseResults
{
 LDX #0
 STX inTraffic          \ Alone, a rival takes half the time to drive
 LDA finalPlace
 BNE finished
 STX carLap             \ Nowhere can be further back than this
 STX objectSegmentLo
 STX objectSegmentHi
 BEQ place              \ Always

\ Whoever is still running a lap's time from now has been lapped. A lap is about
\ 64 ticks for each 256 hundredths.

.finished
 LDX fastestLap + 1
 INX
 STX finishTimer
.unseen                 \ Play ticks until all are in, or the time is up
 LDA finishers
 CMP finishersDue
 BCS place
 JSR DriveRivals
 JSR RunRaceClock
 INC ticks
 LDA ticks
 AND #63
 BNE unseen
 DEC finishTimer
 BNE unseen

.place                  \ Hand over the times
 LDA finishers
 STA resultFinishers
 LDX #TIMINGS_SIZE - 1
.copy
 LDA timings,X
 STA resultTimeLo,X
 DEX
 BPL copy

 LDX #CAR_COUNT - 1     \ And how many laps each car was short
.car
 LDA #RETIRED
 LDY sessionPace,X      \ A rival that has broken down has no pace left
 BEQ store
 LDA sessionLaps
 SEC
 SBC carLap,X
 BCS short
 LDA #0                 \ It has finished
.short
 ADC #0                 \ The lap that it is on counts too
.store
 STA resultLapsDown,X
 DEX
 BPL car
 LDY #0                 \ Place all the rest
 JMP ClassifyCars
}
