\ ******************************************************************************
\       Name: NORMALISE
\       Type: Macro
\   Category: Maths
\    Summary: Split the size of a signed 16-bit number into octave and mantissa
\ ------------------------------------------------------------------------------
\ The size is 2^(14 - octave) * (1 + mantissa / 256), so that octave and
\ fastLog,mantissa are the two bytes of 15 - log2(size).
\
\ The high byte's count of leading zeros is both the octave and the number of
\ shifts to skip, so it is written into a branch and left there to be read. The
\ code must therefore be in RAM.
\ ------------------------------------------------------------------------------
\  Arguments: A         The high byte; the N and Z flags describe it
\             low       The address of the low byte
\             axis      AXIS_X, AXIS_Y or AXIS_Z
\    Returns: Y         The mantissa: the eight bits after the leading one
\             X         If the number is negative: 2 for x, one more for z
\             The octave, NORMALISE_TAIL bytes before the end of the macro
\       Cost: About 37 cycles
\ ******************************************************************************

AXIS_X = 0
AXIS_Y = 1
AXIS_Z = 2

NORMALISE_TAIL = 11

MACRO NORMALISE low, axis
 BPL positive

 IF axis = AXIS_X
  LDX #2
 ELIF axis = AXIS_Z
  INX
 ENDIF
 EOR #&FF
 BEQ smallNegative
 TAY
 LDA leadingZeros,Y
 STA shift+1
 LDA #0
 SEC
 SBC low
 BNE shift
 LDA #&FF               \ Rather than carry into the high byte, fall one short,
 BNE shift              \ which is within the mantissa's last bit

.smallNegative
 SEC
 SBC low
 TAY
 BNE small
 INY                    \ The number is -256, whose size has a high byte of 1
 BNE large              \ Always

.smallPositive
 LDY low
.small
 BMI eightBits
 LDA leadingZeros,Y     \ A low byte is eight octaves below a high one. Zero's
 IF axis = AXIS_Y       \ entry is 29: that leaves x and z so far below 1 that
  EOR #8                \ the point is on an axis, and makes y 21, which is
 ELSE                   \ level from any distance but none at all
  ORA #8
 ENDIF
 STA shift+1
 LDA fractionBits,Y
 JMP done

.eightBits
 LDA #7
 STA shift+1
 TYA
 ASL A
 BCS done               \ Always

.positive
 BEQ smallPositive
 TAY
.large
 LDA leadingZeros,Y
 STA shift+1
 LDA low
.shift
 BNE shifts             \ Zero falls into all six shifts, and is still zero
.shifts
 FOR count, 1, 6
  LSR A
 NEXT
 ORA fractionBits,Y
.done
 TAY
 ASSERT P% - NORMALISE_TAIL = shift+1
ENDMACRO
