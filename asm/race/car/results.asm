\ ******************************************************************************
\ The finish, and the results that go back to the front end.
\ ******************************************************************************

FINISH_TICKS = 60       \ From the player's flag to the end

\ ******************************************************************************
\       Name: timings
\       Type: Variable
\   Category: Results
\    Summary: The race's clock when each car last crossed the line, and the
\             fastest lap. CloseResults copies them to the front end
\ ******************************************************************************

.timings
.carTimeLo
 SKIP CAR_COUNT
.carTimeMid
 SKIP CAR_COUNT
.carTimeHi
 SKIP CAR_COUNT
.fastestLap
 EQUW NO_TIME
.fastestCar
 SKIP 1
TIMINGS_SIZE = P% - timings
ASSERT resultFastestCar - resultTimeLo = fastestCar - timings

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
IF IS_LONG
 RTS                    \ It has no room for them, and nobody to place
ELSE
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
.unseen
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

.place
 LDA finishers
 STA resultFinishers
 LDX #TIMINGS_SIZE - 1
.copy
 LDA timings,X
 STA resultTimeLo,X
 DEX
 BPL copy

 LDX #CAR_COUNT - 1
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
 LDY #0                 \ Fall through, to place all the rest
ENDIF
}

\ ******************************************************************************
\       Name: ClassifyCars
\       Type: Subroutine
\   Category: Results
\    Summary: Give the next places in the results to the cars that have reached
\             a lap and have no place yet, in race order. The player's place
\             brings out the flag
\ ------------------------------------------------------------------------------
\  Arguments: Y         The lap
\       Cost: 1,200 to 3,500 cycles in a race
\ ******************************************************************************

.ClassifyCars
{
 STY factor
 JSR SortRaceOrder
 LDY #0
.car
 STY count
 LDX raceOrder,Y
 LDA carLap,X
 CMP factor
 BCC done               \ Nor has any behind it
 TXA
 LDY finishers
.search
 DEY
 BMI append
 CMP sessionOrder,Y
 BNE search
 BEQ next               \ Always
.append
 LDY finishers
 STA sessionOrder,Y
 INY
 STY finishers
 TXA
 BNE next
 STY finalPlace
 LDA #FINISH_TICKS
 STA finishTimer
.next
 LDY count
 INY
 CPY lastCar
 BCC car
 BEQ car
.done
 RTS
}
