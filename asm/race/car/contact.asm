\ ******************************************************************************
\ Contact between the player and the rivals, found in progress space.
\ ******************************************************************************

CAR_LENGTH = 13         \ In 16ths of a segment
NOSE_DEPTH = 5          \ Less overlap than this is nose to tail
REBOUND    = 6          \ How much slower the car behind ends up, in mph
SCRAPE     = 2          \ What both lose
SHOVE      = 3          \ Rivals are knocked this far across the road
KICK       = 3          \ The player's slide changes by this times 2 mph

\ ******************************************************************************
\       Name: CheckContact
\       Type: Subroutine
\   Category: Rivals
\    Summary: Find the rivals that touch the player, and make both feel it
\ ******************************************************************************


.CheckContact
{
 reach = neighbours     \ The gap below which cars are level

 LDA lastCar
 BEQ done
 LDA onGrass
 ORA countdown
 BNE done

 LDA #CAR_LENGTH
 STA reach
 LDY playerIndex
.ahead
 JSR IndexAhead
 BEQ done
 STY guideIndex
 TAY
 LDX #0
 JSR overlap
 BCS behind
 STY neighbour
 STX negate
 JSR Collide
 LDY guideIndex
 BPL ahead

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
 DEY
 STY negate
 JSR Collide
 LDY guideIndex
 BPL next

.overlap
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
\             road, slow both and push them apart
\ ------------------------------------------------------------------------------
\  Arguments: neighbour: the rival
\             closeness: the gap
\             negate: &FF if the rival is behind
\ ******************************************************************************


.Collide
{
 LDX neighbour
 LDY #0
 JSR LineApart
 CLC
 ADC #SHOVE             \ Rivals steer by a slightly wider car
 BCS clear
 CMP trackCarWidth
 BCC touching
.clear
 RTS

.touching
 ASL A                  \ Half a car across, or barely overlapping along
 BCS side
 CMP trackCarWidth
 BCC inLine
 LDA closeness
 CMP #CAR_LENGTH - NOSE_DEPTH
 BCC side

.inLine
 BIT negate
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
 BPL todo12
 LDA #0
.todo12
 JSR slower
 CMP mph
 BCS side
 JSR setSpeed

.side
 LDA bumpTimer
 BNE apart
 LDA #4
 STA bumpTimer
 LDA carSpeedHi,X
 SEC
 SBC #SCRAPE
 BCC todo13
 STA carSpeedHi,X
.todo13
 LDA mph
 CMP #REBOUND + SCRAPE  \ Leave enough to drive clear
 BCC apart
 SBC #SCRAPE
 JSR setSpeed

.apart
 LDA #0
 STA carDrift,X
 STA value
 LDA #KICK
 STA value + 1
 LDA carRacingLine,X
 CMP carRacingLine
 BCC toRight
 ADC #SHOVE - 1
 BCS todo14
 STA carRacingLine,X
.todo14
 LDA backwards
 JMP kick
.toRight
 SBC #SHOVE - 1
 BCC todo15
 STA carRacingLine,X
.todo15
 LDA backwards
 EOR #&FF
.kick
 JSR NegateIfMinus
 LDA value              \ Set the slide, so that a long rub cannot build up
 STA axleSlide + 2
 CLC
 ADC spin
 STA axleSlide
 LDA value + 1
 STA axleSlide + 3
 ADC spin + 1
 STA axleSlide + 1
 RTS

.slower
 SEC
 SBC #REBOUND
 BCS todo16
 LDA #0
.todo16
 RTS

.setSpeed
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
