\ ******************************************************************************
\ Keeping to 25 pictures a second by drawing less when time is short.
\
\ A slow picture borrows from the next, so the loop can be up to about half a
\ picture behind before one is late. As soon as it is behind at all, scenery
\ gives way, furthest first, and then distant cars. Neither comes back until
\ there is time to spare for it, so nothing flickers.
\ ******************************************************************************

FEWEST_CARS     = 3
SHUT_REACH      = 29    \ A sceneryReach that lets nothing new into view
CAR_REACH       = 24    \ Below this, cars give way as well
NEAREST_DROPPED = 8     \ Scenery this near is about to pass anyway
SPARE_FOR_CAR   = 2     \ In units of 2,800 cycles

\ ******************************************************************************
\       Name: carLimit
\       Type: Variable
\   Category: Scene
\    Summary: The most cars to draw; and then sceneryReach, the segments beyond
\             which scenery is dropped
\ ******************************************************************************

.carLimit
 EQUB CARS_IN_VIEW
.sceneryReach
 EQUB FURTHEST_MARK

\ ******************************************************************************
\       Name: AwaitFlip
\       Type: Subroutine
\   Category: Scene
\    Summary: Wait until the last picture is on show, and judge by the wait how
\             much the next can hold
\ ------------------------------------------------------------------------------
\    Returns: hurry     &FF if there was no wait
\ ******************************************************************************

.AwaitFlip
{
 LDA flipWanted         \ If the last picture is on show already, it had to wait
 EOR #&FF               \ for this one
 STA hurry
 BMI behind
 LDX #0
 LDY #0
.wait
 INX                    \ Y counts 256 turns of 11 cycles
 BNE waiting
 INY
.waiting
 BIT flipWanted         \ The interrupt clears this at the vsync that shows it
 BMI wait

 LDA #SHUT_REACH
 CPY #1
 BCC reach
 LDA #FURTHEST_MARK
 CPY #SPARE_FOR_CAR
 BCC reach
 LDX carLimit
 CPX #CARS_IN_VIEW
 BCS reach
 INC carLimit
.reach
 STA sceneryReach
 RTS

.behind
 LDA sceneryReach
 CMP #CAR_REACH
 BCS shorten
 LDX #FEWEST_CARS
 CPX carLimit
 BCS shorten
 DEC carLimit
.shorten
 SEC
 SBC #3
 CMP #NEAREST_DROPPED
 BCS reach
 RTS
}
