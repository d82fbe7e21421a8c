\ ******************************************************************************
\ The fast projection. It takes the logarithm of each of a point's three offsets
\ from the camera, after which dividing is subtracting, and the square root in
\ the distance is a look-up. maths/fast.py is its bit-exact model.
\
\ A "log" here is 15 - log2(size) in 8.8 fixed point, so a larger one means a
\ smaller size. Its high byte is called the octave.
\ ******************************************************************************

INCLUDE "maths/logarithm.asm"

AXIS_OCTAVES = 9        \ A slope under 2^-9 is taken to be along the axis
RANGE_BIAS = 6          \ Added to the octave in pointRange, to suit the pitch

\ ******************************************************************************
\       Name: YAW_AND_RANGE
\       Type: Macro
\   Category: Maths
\    Summary: Turn the slope between x and z into a yaw and a ground distance
\ ------------------------------------------------------------------------------
\ The index is 1.fraction shifted right by the slope's octaves. That gives the
\ first octave 128 entries, the next 64 and so on, in nearly even angles.
\
\ A fastArctan entry is stored rotated: the five bits for the yaw's high byte
\ are at the bottom, and the top three of its low byte are above them. Leaving
\ those five in the low byte as well stretches 255 to 45 degrees.
\ ------------------------------------------------------------------------------
\  Arguments: (A Y)     log2(|x| / |z|)
\             C flag    Set if that is positive or zero, so x is the longer
\             X         The quadrant: 2 if x is negative, plus 1 if z is
\             longer    AXIS_X or AXIS_Z
\             octave    The address of the longer side's octave
\             fraction  The address of the rest of its log
\             onAxis    Where to branch if the shorter side is negligible
\    Returns: yaw       Clockwise from +z
\             (A pointRange)  The ground distance's log, plus RANGE_BIAS octaves
\             C flag    Clear
\ ******************************************************************************

MACRO YAW_AND_RANGE longer, octave, fraction, onAxis
 IF longer = AXIS_X
  octants = 4
  EOR #&FF              \ Negate the log, to turn the slope upside down
  ADC #AXIS_OCTAVES - 1
 ELSE
  octants = 0
  ADC #AXIS_OCTAVES
 ENDIF
 BCC onAxis
 STA shift+1            \ Modify the branch below, to skip this many shifts
 TYA
 IF longer = AXIS_X
  BEQ complement        \ Rather than carry into the octaves, fall one short
  SBC #1
 .complement
  EOR #&FF
 ENDIF
 ROR A
.shift
 BNE shifts             \ Always, to the shift written in above
.shifts
 FOR count, 2, AXIS_OCTAVES
  LSR A
 NEXT
 TAY

 LDA fastArctan,Y
 EOR octantFlips+octants,X
 STA yaw
 AND #&1F
 ORA octantStarts+octants,X
 STA yaw+1

 TYA
 LSR A
 LSR A
 TAY
 LDA fraction
 SEC
 SBC fastHypot,Y
 STA pointRange
 LDA octave
 SBC #LO(-RANGE_BIAS)
ENDMACRO

\ ******************************************************************************
\       Name: octantStarts, octantFlips
\       Type: Variable
\   Category: Maths
\    Summary: Each octant's least yaw (high byte), and &FF if its angle from the
\             nearer axis runs anticlockwise
\ ------------------------------------------------------------------------------
\ Indexed by 4 if x is the longer, plus 2 if x is negative, plus 1 if z is.
\ ******************************************************************************

.octantStarts
 EQUB &00, &60, &E0, &80, &20, &40, &C0, &A0
.octantFlips
 EQUB &00, &FF, &FF, &00, &FF, &00, &00, &FF

\ ******************************************************************************
\       Name: ProjectPoint
\       Type: Subroutine
\   Category: Maths
\    Summary: Find the yaw and pitch of a point as seen from the camera
\ ------------------------------------------------------------------------------
\  Arguments: X         The index into pointXLo and the other five arrays
\             cameraX, cameraY, cameraZ
\    Returns: yaw       Clockwise from +z; exact along the axes, and
\                       within 1 of it along the diagonals
\             pitch     32 * height / ground distance, up to MAX_PITCH
\             pointRange  For PointScale
\  Preserves: X, scale, product, sine
\       Cost: Under 360 cycles on average and 410 at worst, including JSR and
\             RTS; needs decimal mode off
\ ******************************************************************************

.ProjectPoint
{
 savedX = mathsWork
 low = mathsWork+1
 fractionX = mathsWork+2
 fractionZ = pointRange \ These borrow results that are not written until later
 offsetZ = yaw
 signY = pitch

 STX savedX
 LDA pointZLo,X
 SEC
 SBC cameraZ
 STA offsetZ
 LDA pointZHi,X
 SBC cameraZ+1
 STA offsetZ+1

 LDA pointXLo,X
 SEC
 SBC cameraX
 STA low
 LDA pointXHi,X
 LDX #0                 \ From here X collects the quadrant
 SBC cameraX+1
 NORMALISE low, AXIS_X
 octaveX = P% - NORMALISE_TAIL
 LDA fastLog,Y
 STA fractionX

 LDA offsetZ+1
 NORMALISE offsetZ, AXIS_Z
 octaveZ = P% - NORMALISE_TAIL
 LDA fastLog,Y
 STA fractionZ

 SEC                    \ The difference of the logs is the log of the slope
 SBC fractionX
 TAY
 LDA octaveZ
 SBC octaveX
 BCC zLonger
 YAW_AND_RANGE AXIS_X, octaveX, fractionX, alongX
 JMP findPitch

.alongX
 LDA fractionX
 STA pointRange
 LDY octaveX
 CPX #2
 LDA #&80               \ Becomes &40, or &C0 if x is negative
 BNE alongAxis          \ Always
.alongZ
 LDY octaveZ
 TXA
 LSR A
 LDA #0                 \ Stays 0, or becomes &80 if z is negative
.alongAxis
 ROR A
 STA yaw+1
 LDA #0
 STA yaw
 TYA
 ADC #RANGE_BIAS
 BCC findPitch          \ Always

.zLonger
 YAW_AND_RANGE AXIS_Z, octaveZ, fractionZ, alongZ

.findPitch
 STA pointRange+1
 LDX savedX
 LDA pointYLo,X
 SEC
 SBC cameraY
 STA low
 LDA pointYHi,X
 SBC cameraY+1
 STA signY
 NORMALISE low, AXIS_Y
 octaveY = P% - NORMALISE_TAIL

 LDA pointRange         \ Subtracting leaves log2(pitch) + 1. Its whole part is
 SEC                    \ the number of shifts to skip
 SBC fastLog,Y
 TAY
 LDA pointRange+1
 SBC octaveY
 CMP #8
 BCS outOfRange
 STA shift+1            \ Modify the branch below
 TYA
 LSR A
 LSR A
 TAY
 LDA fastAntilog,Y
.shift
 BNE shifts             \ Always, to the shift written in above
.shifts
 FOR count, 1, 8
  LSR A
 NEXT
.applySign              \ C is the last bit shifted out, which rounds the pitch
 BIT signY
 BMI below
 ADC #0
 STA pitch
 RTS
.below
 ADC #&FF               \ Round and subtract 1, so that complementing negates
 EOR #&FF
 STA pitch
 RTS

.outOfRange
 BMI level              \ Under half a line; otherwise it is too steep
 LDA #2 * MAX_PITCH
 LSR A
 BCC applySign          \ Always
.level
 LDA #0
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
\       Cost: About 50 cycles including JSR and RTS, and 12 more for each octave
\             nearer than 8192 units
\ ******************************************************************************

.PointScale
 LDA pointRange
 LSR A
 LSR A
 TAY
 LDA fastAntilog,Y
 STA scale
 LDA pointRange+1
 SEC
 SBC #RANGE_BIAS + 2    \ The log is of 2^15 / distance, and the table in 128ths
 TAY                    \ Fall through into ShiftScale
