\ ******************************************************************************
\ Turns a heading and a place in the lap into the bytes of a vector.
\ ******************************************************************************

\ ******************************************************************************
\       Name: Resolve
\       Type: Subroutine
\   Category: Arithmetic
\    Summary: Multiply a step, and an across vector, by the sine of an angle
\ ------------------------------------------------------------------------------
\  Arguments: A         The angle's high byte
\             heading   Its low byte
\             dither    Added to the step's fraction before that is dropped
\    Returns: X         The step's share, signed
\             A         The across vector's share, signed
\ ******************************************************************************

.Resolve
{
 STA quadrant
 LDY heading
 BIT quadrant           \ Bit 6 of the angle goes to V
 BVC lookUp
 TYA                    \ The sine falls in this quarter, so read the table
 EOR #&FF               \ from its far end
 TAY
 LDA quadrant
 EOR #&FF
.lookUp
 AND #&3F
 TAX

 LDA sineLo + 1,X       \ Neighbours differ by less than 256
 SEC
 SBC sineLo,X
 JSR Scale
 CLC
 ADC sineLo,X
 STA fraction
 LDA sineHi,X
 ADC #0
 ASSERT SINE_SCALE = 64
 ASL fraction           \ From 64ths of a unit to 256ths
 ROL A
 ASL fraction
 ROL A
 PHA                    \ The whole units, for the across vector

 TAX
 LDA fraction
 ADC dither             \ The last shift left the carry clear
 TXA                    \ Only the carry of that sum is wanted
 ADC #0
 JSR giveSign
 TAX

 PLA                    \ No dither for the across vector, or the road's width
 ASL fraction           \ would flicker
 ADC #0                 \ The fraction's top bit rounds it
 LDY widthFactor
 JSR Scale              \ Fall through, to sign this as the step was signed

.giveSign
 BIT quadrant
 BMI Negate             \ The second half of the circle. Negate returns for us
 RTS
}

\ ******************************************************************************
\       Name: Negate
\       Type: Subroutine
\   Category: Arithmetic
\    Summary: Change the sign of A
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************

.Negate
 EOR #&FF
 CLC
 ADC #1
 RTS

\ ******************************************************************************
\       Name: FindRise
\       Type: Subroutine
\   Category: Arithmetic
\    Summary: Interpolate the front segment's gradient in the table of slopes
\ ------------------------------------------------------------------------------
\    Returns: A         The height gained over the segment, signed
\ ******************************************************************************

.FindRise
{
 LDA frontLapLo
 STA fraction
 LDA frontLapHi
 LDX slopeShift         \ Shift the segment's number until its high byte is the
.shift                  \ entry, and its low byte the way to the next
 ASL fraction
 ROL A
 DEX
 BNE shift
 TAX

 LDA slopes + 1,X
 SEC
 SBC slopes,X
 PHP                    \ A borrow means that the slope is falling
 LDY fraction
 JSR Scale
 PLP
 BCS add
 SEC                    \ Scale took a falling slope to be 256 too high
 SBC fraction
.add
 CLC
 ADC slopes,X
 EOR #SLOPE_BIAS        \ Slopes are stored this much too high, to be unsigned
 ASSERT SLOPE_BIAS = &80
 RTS
}

\ ******************************************************************************
\       Name: Scale
\       Type: Subroutine
\   Category: Arithmetic
\    Summary: Multiply A by Y / 256, unsigned and to the nearest whole number
\ ------------------------------------------------------------------------------
\  Preserves: X
\       Cost: At most 170 cycles including RTS
\ ******************************************************************************

.Scale
{
 STA operand
 STY operand + 1
 LDA #&80               \ Eight shifts turn this into the half that rounds
 LDY #8
.nextBit
 LSR operand + 1
 BCC halve
 CLC
 ADC operand
.halve
 ROR A                  \ Takes in the sum's carry, or the clear one from LSR
 DEY
 BNE nextBit
 RTS
}
