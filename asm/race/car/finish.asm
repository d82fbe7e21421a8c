\ ******************************************************************************
\ The finish: the places of the cars that have taken the flag.
\ ******************************************************************************

FINISH_TICKS = 60       \ From the player's flag to the end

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
 TXA                    \ Look for it among those that are placed
 LDY finishers
.search
 DEY
 BMI append
 CMP sessionOrder,Y
 BNE search
 BEQ next               \ Always
.append                 \ It has no place yet, so it takes the next
 LDY finishers
 STA sessionOrder,Y
 INY
 STY finishers
 TXA                    \ The player's brings out the flag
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
