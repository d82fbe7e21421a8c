\ ******************************************************************************
\       Name: StepSine
\       Type: Subroutine
\   Category: Maths
\    Summary: A segment's length times the sine of a heading
\ ------------------------------------------------------------------------------
\ Folds the heading into the first quadrant and interpolates segmentSine. The
\ track compiler closes each lap with a model of this, maths/step.py, so the two
\ must agree to the bit.
\ ------------------------------------------------------------------------------
\  Arguments: (A Y)     The heading, 65536 to the circle
\    Returns: sine      Signed 256ths of a world unit
\  Preserves: X. Overwrites product
\       Cost: At most 250 cycles including JSR and RTS
\ ******************************************************************************

.StepSine
{
 savedX = mathsWork
 quadrant = mathsWork+1 \ In the top two bits
 fraction = mathsWork+2 \ How far the heading is from one entry to the next
 wholeRise = sine       \ The high byte of the rise between those entries

 STX savedX
 STA quadrant
 STY fraction
 BIT quadrant           \ Bit 6 is set in the second and fourth quadrants
 BVC rising
 LDA #0                 \ The sine falls as it rose, so reflect the heading
 SEC
 SBC fraction
 STA fraction
 LDA #0
 SBC quadrant
.rising
 AND #&7F
 TAX

 LDA segmentSineLo+1,X
 SEC
 SBC segmentSineLo,X
 TAY
 LDA segmentSineHi+1,X
 SBC segmentSineHi,X
 AND #3                 \ A true rise is 0 to 2. At 90 degrees this one is junk
 STA wholeRise          \ from past the table, but then the fraction is zero

 LDA fraction           \ Its share of the rise's low byte
 JSR Multiply
 LDY segmentSineHi,X
 CLC
 ADC segmentSineLo,X
.carry
 BCC addWhole
 INY
 CLC
.addWhole               \ And the fraction once for each 256 of the rise
 DEC wholeRise
 BMI store
 ADC fraction
 JMP carry

.store
 BIT quadrant
 BPL positive
 EOR #&FF               \ The second half of the circle: negate (Y A)
 TAX
 TYA
 EOR #&FF
 TAY
 INX
 TXA
 BNE positive
 INY
.positive
 STA sine
 STY sine+1
 LDX savedX
 RTS
}
