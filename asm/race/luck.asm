\ ******************************************************************************
\ What makes one race differ from the next. Like race/start.asm, this runs once,
\ from where the first view will be.
\ ******************************************************************************

RANDOM_TAPS   = &2D
RANDOM_STEPS  = 29
FORM_RANGE    = 16      \ A rival's pace varies by this from race to race
BEST_FORM     = 4       \ Of which this much is above its usual pace

\ ******************************************************************************
\       Name: DealLuck
\       Type: Subroutine
\   Category: Start-up
\    Summary: From sessionSeed, give each rival its form for the day, start the
\             run of mistakes, and choose who is to break down: one car in about
\             half of all races
\ ******************************************************************************

.DealLuck
{
 LDX lastCar
 STX finishersDue
 INC finishersDue
 LDA sessionSeed
 STA value
 EOR #&A5               \ Any two bytes will do but two zeros
 STA value + 1
 JSR random
 TXA
 BEQ done
.form
 JSR random
 AND #FORM_RANGE - 1
 STA temp
 LDA sessionPace,X
 SEC
 SBC temp
 BCC dealt              \ Leave a car that has hardly any pace as it is
 ADC #BEST_FORM - 1     \ The set carry adds one more
 BCC store
 LDA #255
.store
 STA sessionPace,X
.dealt
 DEX
 BNE form

 JSR random
 ORA #1
 STA luck
 JSR random
 AND #31
 STA erringCar

 JSR random             \ It fails as it starts a lap from the second to the
                        \ last
 LDY sessionLaps
 DEY
 BEQ done
 JSR Multiply
 CLC
 ADC #2
 STA failingLap
 JSR random             \ And the car: half the time, there is none
 LDY #2 * CAR_COUNT
 JSR Multiply
 TAY
 BEQ done
 CPY #CAR_COUNT
 BCS done
 STY failingCar
 DEC finishersDue
.done
 RTS

.random                 \ Step the shift register in value, and return a byte
 LDY #RANDOM_STEPS
.shift
 ASL value
 ROL value + 1
 BCC shifted
 LDA value
 EOR #RANDOM_TAPS
 STA value
.shifted
 DEY
 BNE shift
 LDA value              \ The register alone makes near seeds alike, and a
                        \ product does not
 LDY value + 1
 JSR Multiply
 EOR product
 EOR value
 RTS
}
