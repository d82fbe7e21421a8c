\ ******************************************************************************
\ The classic projection: yaw by a division and arctanY, size by divideX.
\ maths/classic.py is its bit-exact model.
\ ******************************************************************************

\ ******************************************************************************
\       Name: OFFSET_SIZE
\       Type: Macro
\   Category: Maths
\    Summary: Find how far a point is from the camera along one axis
\ ------------------------------------------------------------------------------
\  Arguments: X         The index into the arrays low and high
\             camera    The address of the camera's coordinate
\    Returns: (A size)  The distance, without its sign
\             C flag    Set if the offset was negative
\  Preserves: X
\ ******************************************************************************

MACRO OFFSET_SIZE low, high, camera, size
 LDA low,X
 SEC
 SBC camera
 STA size
 LDA high,X
 SBC camera+1
 CLC
 BPL done
 LDA camera             \ Negative, so subtract the other way round
 SEC
 SBC low,X
 STA size
 LDA camera+1
 SBC high,X
 SEC
.done
ENDMACRO

\ ******************************************************************************
\       Name: octantAxes
\       Type: Variable
\   Category: Maths
\    Summary: The yaw (high byte) of the axis beside each octant, plus 1 if the
\             octant lies anticlockwise of it
\ ------------------------------------------------------------------------------
\ Indexed by 4 if x is negative, plus 2 if z is, plus 1 if x is the longer.
\ ******************************************************************************

.octantAxes
 EQUB &00, &41, &81, &40, &01, &C0, &80, &C1

\ ******************************************************************************
\       Name: ProjectPoint
\       Type: Subroutine
\   Category: Maths
\    Summary: Find the yaw and pitch of a point as seen from the camera
\ ------------------------------------------------------------------------------
\ The ground distance is longer + shorter * tan(angle / 2), and up to 45 degrees
\ that tangent is nearly proportional to the angle.
\ ------------------------------------------------------------------------------
\  Arguments: X         The index into pointXLo and the other five arrays
\             cameraX, cameraY, cameraZ
\    Returns: yaw       Clockwise from +z; exact along the axes
\             pitch     32 * height / ground distance, up to MAX_PITCH
\             pointRange  For PointScale: an entry of divideX, then an exponent
\  Preserves: X, scale, sine. Overwrites product
\       Cost: Under 900 cycles on average and 1100 at worst, including JSR and
\             RTS; needs decimal mode off
\ ******************************************************************************

.ProjectPoint
{
 octant = mathsWork
 exponent = mathsWork+1
 angle = mathsWork+2    \ From the nearer axis, in 2048ths of a circle
 heightLo = mathsWork
 halvings = mathsWork+2
 signY = pitch          \ These borrow results that are not written until later
 longer = pointRange
 shorter = yaw

 NO_DISTANCE = 32       \ An exponent that saturates both pitch and scale

 LDA #0
 STA octant
 OFFSET_SIZE pointXLo, pointXHi, cameraX, shorter
 STA shorter+1
 ROL octant             \ Collect the two signs
 OFFSET_SIZE pointZLo, pointZHi, cameraZ, longer
 STA longer+1
 ROL octant

 LDA shorter            \ Swap them if x is the longer
 CMP longer
 LDA shorter+1
 SBC longer+1
 BCC ordered
 FOR offset, 0, 1
  LDA shorter+offset
  LDY longer+offset
  STA longer+offset
  STY shorter+offset
 NEXT
.ordered
 ROL octant             \ The carry says whether they were swapped

 LDY #0                 \ Double both sides until the longer fills 16 bits
 LDA longer+1
 BNE test
 LDA shorter            \ No high byte: double eight times at once
 STA shorter+1
 STY shorter
 LDA longer
 STY longer
 LDY #8
 CMP #0
 BNE test
 LDY #NO_DISTANCE
 LDA #&80
 BNE test               \ Always
.double
 INY
 ASL shorter
 ROL shorter+1
 ASL longer
 ROL A
.test
 BPL double
 STA longer+1
 STY exponent

 LDA shorter+1          \ Divide by the longer side's top byte
 LDY #&FF
 CMP longer+1
 BCS divided            \ Too near the diagonal for the quotient to fit a byte
 FOR place, 1, 8
  ROL shorter
  ROL A
  BCS subtract          \ A ninth bit is surely enough
  CMP longer+1
  BCC decided
 .subtract
  SBC longer+1
  SEC
 .decided               \ The carry is the next bit, for the ROL to collect
 NEXT
 LDA shorter
 ROL A
 TAY
.divided
 LDA arctanY,Y
 STA angle

 LSR A                  \ 256 tan(angle / 2) is about 13/32 of the angle
 LSR A
 CLC
 ADC angle
 ROR A
 CLC
 ADC angle
 ROR A
 LSR A
 LDY shorter+1
 JSR Multiply
 TAY                    \ Add that to the longer side
 LDA product
 CLC
 ADC longer
 STA longer
 TYA
 ADC longer+1
 BCC round
 ROR A                  \ It overflowed, so halve it
 ROR longer
 DEC exponent
.round
 ASL longer             \ Round to a byte, 128 to 255
 ADC #0
 BCC invert
 ROR A
 DEC exponent
.invert
 TAY
 LDA divideX-128,Y
 STA pointRange
 LDA exponent
 STA pointRange+1

 LDA #0                 \ Scale the angle to 65536 a circle, in (angle A)
 FOR count, 1, 3
  LSR angle
  ROR A
 NEXT
 STA yaw
 LDY octant
 LDA octantAxes,Y
 LSR A                  \ Is the angle added to the axis, or subtracted?
 BCS anticlockwise
 ASL A
 ORA angle
 BCC storeYaw           \ Always
.anticlockwise
 LDA #0
 SBC yaw
 STA yaw
 LDA octantAxes,Y
 AND #&FE
 SBC angle
.storeYaw
 STA yaw+1

 OFFSET_SIZE pointYLo, pointYHi, cameraY, heightLo
 ROR signY              \ Keep the sign in bit 7
 LDY #2                 \ Y counts the halvings that the product will need
 CMP #0
 BNE testHeight
 LDA heightLo
 BNE smallHeight
 LDA #NO_DISTANCE - 1   \ No height is level, unless there is no distance either
 CMP exponent
 BCC steep
.level
 LDA #0
 STA pitch
 RTS
.smallHeight
 LDY #0
 STY heightLo
 LDY #2 + 8
 CMP #0
 BNE testHeight         \ Always
.doubleHeight           \ Until it fills a byte
 INY
 ASL heightLo
 ROL A
.testHeight
 BPL doubleHeight
 STY halvings
 LDY pointRange         \ Height times the reciprocal of the distance
 JSR Multiply
 ASL product            \ Rounded
 ADC #0
 STA product

 LDA halvings
 SEC
 SBC exponent
 BMI steep
 BEQ unshifted
 CMP #9
 BCS level
 TAY
 LDA product
.halve
 LSR A
 DEY
 BNE halve
 ADC #0                 \ Round by the last bit shifted out
 BPL applySign
.unshifted
 LDA product
 BPL applySign
.steep
 LDA #MAX_PITCH
.applySign
 BIT signY
 BPL storePitch
 EOR #&FF
 CLC
 ADC #1
.storePitch
 STA pitch
 RTS
}

\ ******************************************************************************
\       Name: PointScale
\       Type: Subroutine
\   Category: Maths
\    Summary: Find how large things look at the point last projected
\ ------------------------------------------------------------------------------
\  Arguments: pointRange  As ProjectPoint left it
\    Returns: scale     2^20 / ground distance, or &FFFF if that is more
\  Preserves: X
\       Cost: About 40 cycles including JSR and RTS, and 12 more for each octave
\             nearer than 8192 units
\ ******************************************************************************

.PointScale
 LDA pointRange
 STA scale
 LDA pointRange+1
 SEC
 SBC #3                 \ Mantissa * 2^exponent is 2^23 / distance
 TAY                    \ Fall through into ShiftScale
