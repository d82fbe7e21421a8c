\ ******************************************************************************
\ Contact between the player and the rivals, found in progress space.
\ ******************************************************************************

CAR_LENGTH = 13         \ In 16ths of a segment
NOSE_DEPTH = 5          \ Less overlap than this is nose to tail
REBOUND    = 6          \ How much slower the car behind ends up, in mph
SCRAPE     = 2          \ What both lose
SHOVE      = 3          \ Rivals are knocked this far across the road
HARD_HIT   = 24         \ A closing speed that spins the player, in mph
SCRAMBLE   = 8          \ But not in the first 20 seconds: 256 hundredths each
LEAST_SPIN = 12         \ In the high byte of spin; a harder hit adds to it
KICK       = 3          \ The player's slide changes by this times 2 mph

\ ******************************************************************************
\       Name: CheckContact
\       Type: Subroutine
\   Category: Rivals
\    Summary: Find the rivals that touch the player, and make both feel it
\ ------------------------------------------------------------------------------
\       Cost: About 450 cycles in a pack
\ ******************************************************************************

.CheckContact
{
 reach = neighbours     \ The gap below which cars are level

 LDA lastCar
 BEQ done
 LDA onGrass            \ Rivals keep to the road
 ORA countdown
 BNE done

 LDA #CAR_LENGTH
 STA reach
 LDY playerIndex        \ Work outwards from the player until a car is clear
.ahead
 JSR IndexAhead
 BEQ done
 STY guideIndex
 TAY
 LDX #0
 JSR overlap
 BCS behind
 STY neighbour
 STX negate             \ X is 0
 JSR Collide
 LDY guideIndex
 BPL ahead              \ Always

.behind
 LDA carSpeedHi
 BNE reached
 LDA mph                \ Going the wrong way, the player's place moves two
 LSR A                  \ ticks at a time, and could jump right over a car
 LSR A
 LSR A
 ADC #CAR_LENGTH
 STA reach
.reached
 LDY playerIndex
.next
 JSR IndexBehind
 BEQ done
 STY guideIndex
 TAX
 LDY #0
 JSR overlap
 BCS done
 STX neighbour
 DEY                    \ To &FF
 STY negate
 JSR Collide
 LDY guideIndex
 BPL next               \ Always

.overlap                \ Clear the carry if car X is within reach of car Y
 JSR MeasureGap
 BCS done
 STA closeness
 CMP reach
.done
 RTS
}

\ ******************************************************************************
\       Name: Collide
\       Type: Subroutine
\   Category: Rivals
\    Summary: If a rival that is level with the player also overlaps across the
\             road, slow both and push them apart. A hard hit spins the player
\ ------------------------------------------------------------------------------
\  Arguments: neighbour  The rival
\             closeness  The gap
\             negate     &FF if the rival is behind
\ ******************************************************************************

.Collide
{
 LDX neighbour
 LDY #0
 JSR LineApart
 CLC
 ADC #SHOVE             \ Rivals steer by a slightly wider car
 BCS clear
 CMP playerWidth
 BCC touching
.clear
 RTS

.touching
 PHA
 LDA mph                \ The closing speed. A car that is going the wrong way
                        \ has no carSpeedHi, and counts its own speed
 LDY carSpeedHi
 BEQ closing
 SEC
 SBC carSpeedHi,X
 BCS closing
 EOR #&FF
 LSR A                  \ Being hit by a faster car counts for half
.closing
 STA factor
 PLA
 ASL A                  \ Half a car across, or barely overlapping along
 BCS side
 CMP playerWidth
 BCC inLine
 LDA closeness
 CMP #CAR_LENGTH - NOSE_DEPTH
 BCC side

.inLine                 \ Nose to tail, the car behind drops below the other's
 BIT negate             \ speed
 BPL playerRuns
 LDA carSpeedHi         \ The rival cannot go through
 JSR slower
 CMP carSpeedHi,X
 BCS playerRuns
 STA carSpeedHi,X
.playerRuns
 LDA forwardSpeed + 1   \ Nor can the player, if moving towards it
 EOR backwards
 EOR negate
 BMI side
 LDA carSpeedHi,X
 BIT negate
 BPL target
 LDA #0                 \ Backing into a car stops the player
.target
 JSR slower
 CMP mph
 BCS side
 JSR setSpeed

.side
 LDA carRacingLine,X    \ temp is 0 if the rival is on the left, or else &FF
 CMP carRacingLine
 LDA #0
 SBC #0
 STA temp
 LDA bumpTimer          \ A long rub costs speed only every so often
 BNE apart
 LDA #4
 STA bumpTimer
 LDA carSpeedHi,X
 SEC
 SBC #SCRAPE            \ The carry is set
 BCC scraped
 STA carSpeedHi,X
.scraped
 LDA mph
 CMP #REBOUND + SCRAPE  \ Leave enough to drive clear
 BCC hard
 SBC #SCRAPE
 JSR setSpeed

.hard                   \ A big difference of speed is a hard hit
 LDA factor
 CMP #HARD_HIT
 BCC apart
 LDY raceTime + 1       \ In the scramble from the grid, it only jolts the car
 CPY #SCRAMBLE
 LDY raceTime + 2       \ A load leaves the carry alone
 BNE spins
 BCC jolt
.spins
 LSR A                  \ The car pivots towards the side that it caught
 LSR A
 LSR A
 ADC #LEAST_SPIN
 EOR temp
 EOR #&FF
 STA spin + 1
.jolt
 JSR Jolt

.apart
 LDA #0
 STA carDrift,X
 STA axleSlide + 2
 LDA #SHOVE             \ Knock the rival away, unless it is at the edge
 EOR temp
 CMP #&80               \ One more completes a negation
 ADC carRacingLine,X
 TAY
 ROR A                  \ The carry should match the sign
 EOR temp
 BMI kick
 TYA
 STA carRacingLine,X
.kick
 LDA temp               \ Set the player's slide the other way, rather than add
                        \ to it, so that a long rub cannot build up
 EOR backwards
 EOR #KICK
 ASSERT KICK AND 1
 ORA #1                 \ For an odd number, this completes a negation
 STA axleSlide + 3
 CLC                    \ The front keeps its lead of spin
 ADC spin + 1
 STA axleSlide + 1
 LDA spin
 STA axleSlide
 RTS

.slower                 \ A less REBOUND, stopping at 0
 SEC
 SBC #REBOUND
 BCS slowed
 LDA #0
.slowed
 RTS

.setSpeed               \ Make it A mph, whichever way the car is going
 STA mph
 LSR A
 STA value + 1
 LDA #0
 ROR A
 STA value
 LDA forwardSpeed + 1
 JSR NegateIfMinus
 LDA value
 STA forwardSpeed
 LDA value + 1
 STA forwardSpeed + 1
 RTS
}
