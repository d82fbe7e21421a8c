\ ******************************************************************************
\ The limits of the track: what a short cut costs, and the barrier beyond the
\ grass.
\ ******************************************************************************

CUT_SEGMENTS = 3        \ Gaining this many off the road is a cut

BARRIER_LINES = 216     \ The car touches a barrier that is 256 over the edge
GLANCING      = 32      \ The steepest hit that bounces, 256 to the circle
JOLT_TICKS    = 8       \ Of noise
DEFLECTION    = 3       \ The angle at which it leaves

\ ******************************************************************************
\       Name: PoliceCuts
\       Type: Subroutine
\   Category: Track limits
\    Summary: Void a lap that gains by leaving the road, and hold the car to
\             half speed until it has given the gain back
\ ------------------------------------------------------------------------------
\       Cost: 35 cycles on the road, and 150 off it
\      Notes: ShiftPlayer adds each segment passed to gained. Off the road, this
\             takes away the distance that was fairly come by: the car's speed,
\             but no more than the track's. So running wide gains nothing, and a
\             shorter way or a corner ignored does
\ ******************************************************************************

.PoliceCuts
{
 LDX #0
 LDA onGrass
 ORA penalty
 BEQ square
 JSR ReadKnot
 TYA
 ASL A                  \ The track's speed here
 BIT penalty
 BMI serve
 CMP mph
 BCC allow
 LDA mph
 BCS allow              \ Always

.serve
 TAY
 LSR A
 CMP mph
 TYA                    \ At half the track's speed, the other half pays
 BCS allow
 STX throttle
 STA brake              \ Harder where the track is faster
.allow
 EOR #&FF               \ Take A from gained
 SEC
 ADC gained
 STA gained
 BCS judge
 DEC gained + 1
.judge                  \ Enough of a gain starts a penalty, and none at all
 LDA gained + 1         \ ends it
 BMI square
 CMP #CUT_SEGMENTS
 BCC done
 DEX
 STX lapIsVoid
.square                 \ With no penalty, on the road or in credit, start again
 STX penalty            \ from nothing
 TXA
 BMI done
 STX gained
 STX gained + 1
.done
 RTS
}

\ ******************************************************************************
\       Name: MeetBarrier
\       Type: Subroutine
\   Category: Track limits
\    Summary: Bounce off the barrier, losing a quarter of the speed. A hit that
\             is steep, backwards, or fast enough to go right up to it is a
\             crash. Jolt takes the quarter alone, and preserves X
\ ------------------------------------------------------------------------------
\  Arguments: A         overEdge, which is at least BARRIER_LINES
\ ******************************************************************************

.MeetBarrier
{
 CMP #255
 BEQ crash
 LDY playerSlot
 LDX #&100 - DEFLECTION
 LDA heading + 1
 SEC
 SBC ringHeading,Y
 BIT playerLine + 1
 BMI angle
 LDX #DEFLECTION        \ On the left, everything is mirrored
 EOR #&FF
.angle
 CMP #&100 - 2 * GLANCING
 BCS done               \ It is already leaving
 CMP #GLANCING
 BCS crash
 LDA forwardSpeed + 1
 BMI crash
 TXA
 ADC ringHeading,Y      \ The carry is clear
 STA heading + 1
 LDA #0
 LDX #3
.slide
 STA axleSlide,X
 DEX
 BPL slide

.*Jolt
 LDA forwardSpeed + 1
 CMP #&80               \ A signed quarter
 ROR A
 CMP #&80
 ROR A
 EOR #&FF
 SEC
 ADC forwardSpeed + 1
 STA forwardSpeed + 1
 LDA #JOLT_TICKS
 STA bumpTimer
.done
 RTS

.crash
 JMP Crash
}
