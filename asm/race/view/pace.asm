\ ******************************************************************************
\ Keeping to 25 pictures a second by drawing less when time is short.
\
\ A slow picture borrows from the next, so the loop can be about half a picture
\ behind before one is late. While it is behind at all, scenery gives way,
\ furthest first, and carLimit comes down. That takes away the most distant
\ cars, and then the posts. It goes up again only after a run of pictures with
\ time to spare, so nothing flickers.
\ ******************************************************************************

FEWEST_CARS     = 2
CARS_WITH_POSTS = 4     \ The least carLimit at which new posts appear
SHUT_REACH      = 29    \ A sceneryReach that lets nothing new into view
NEAREST_DROPPED = 5     \ Scenery this near is about to pass anyway
BEHIND_TO_DROP  = 3     \ Pictures in a row, for each step of carLimit
SPARE_TO_ADD    = 8

\ ******************************************************************************
\       Name: carLimit
\       Type: Variable
\   Category: Scene
\    Summary: The most cars to draw. Then sceneryReach, the segments beyond
\             which scenery is dropped; and trend, which counts up the pictures
\             with time to spare, and counts down those that are behind
\ ******************************************************************************

.carLimit
 EQUB CARS_IN_VIEW
.sceneryReach
 EQUB FURTHEST_MARK
.trend
 EQUB 0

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
 LDX #128
 TAY
.wait
 INX                    \ Y is set after 128 turns of 11 cycles, which is time
 BNE waiting            \ to spare
 INY
.waiting
 BIT flipWanted         \ The interrupt clears this at the vsync that shows it
 BMI wait

 LDX #SHUT_REACH
 STX sceneryReach
 TYA
 BEQ done               \ No time to spare
 LDX carLimit
 CPX #CARS_IN_VIEW
 BCC spare
 LDA #FURTHEST_MARK
 STA sceneryReach
 BNE afresh             \ Always
.spare
 INC trend
 LDA trend
 BMI afresh
 CMP #SPARE_TO_ADD
 BCC count
 INC carLimit
.afresh
 LDA #0
.count
 STA trend
.done
 RTS

.behind
 LDA sceneryReach
 SEC
 SBC #3
 CMP #NEAREST_DROPPED
 BMI shortest
 STA sceneryReach
.shortest
 LDX trend
 BMI falling
 LDX #0
.falling
 DEX
 TXA
 CMP #256 - BEHIND_TO_DROP
 BNE count
 LDA #FEWEST_CARS
 CMP carLimit
 BCS afresh
 DEC carLimit
 BNE afresh             \ Always
}
