\ ******************************************************************************
\ Signed arithmetic on the word `value`, built on Multiply.
\ ******************************************************************************

\ ******************************************************************************
\       Name: Scale
\       Type: Subroutine
\   Category: Maths
\    Summary: Multiply a signed word by a fraction
\ ------------------------------------------------------------------------------
\  Arguments: value: signed
\             A: the fraction, in 256ths
\    Returns: value: floor(value * A / 256)
\             factor: the fraction
\  Preserves: X
\       Cost: About 95 cycles from -256 to 511, otherwise up to 215
\ ******************************************************************************


.Scale
{
 STA factor
 LDY value
 JSR Multiply
 LDY value + 1
 BEQ store
 INY
 BNE wide
 SEC                    \ The high byte stands for -256
 SBC factor
 BCC store
 STY value + 1          \ Only when the fraction is 0
.store
 STA value
 RTS

.wide
 DEY
 CPY #1
 BNE long
 CLC                    \ A road's width is often just over a byte
 ADC factor
 BCS store
 DEC value + 1
 BCC store
.long
 STA value
 LDA factor
 JSR Multiply
 BIT value + 1
 BPL positive
 SEC
 SBC factor
.positive
 STA value + 1
 LDA product
 CLC
 ADC value
 STA value
 BCC todo4
 INC value + 1
.todo4
 RTS
}

\ ******************************************************************************
\       Name: Resolve
\       Type: Subroutine
\   Category: Maths
\    Summary: Multiply a signed word by 240/256 of a sine
\ ------------------------------------------------------------------------------
\  Arguments: value: signed
\             A: the angle, 256 to the circle; add 64 for a cosine
\    Returns: value
\  Preserves: X
\ ******************************************************************************


.Resolve
{
 PHA
 AND #127
 CMP #65
 BCC rising
 EOR #127
 ADC #0                 \ With the carry, 128 less the angle
.rising
 TAY
 LDA segmentSineLo,Y
 ASL A
 LDA segmentSineHi,Y
 ROL A
 JSR Scale
 PLA
}

\ ******************************************************************************
\       Name: NegateIfMinus
\       Type: Subroutine
\   Category: Maths
\    Summary: Negate value if the N flag is set; Negate always does
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************


.NegateIfMinus
 BPL negated
.Negate
 SEC
 LDA #0
 SBC value
 STA value
 LDA #0
 SBC value + 1
 STA value + 1
.negated
 RTS

\ ******************************************************************************
\       Name: LoadValue
\       Type: Subroutine
\   Category: Maths
\    Summary: Copy a zero-page word to value; AddValue adds value to one
\ ------------------------------------------------------------------------------
\  Arguments: X: the word's address
\  Preserves: X, Y
\ ******************************************************************************


.LoadValue
 LDA 0,X
 STA value
 LDA 1,X
 STA value + 1
 RTS

.AddValue
 CLC
 LDA 0,X
 ADC value
 STA 0,X
 LDA 1,X
 ADC value + 1
 STA 1,X
 RTS

\ ******************************************************************************
\       Name: Fraction
\       Type: Subroutine
\   Category: Maths
\    Summary: Divide a byte by a larger one
\ ------------------------------------------------------------------------------
\  Arguments: A: the smaller
\             factor: the larger
\    Returns: A: floor(256 * A / factor), or 255 if they are equal
\  Preserves: X
\       Cost: About 180 cycles
\ ******************************************************************************


.Fraction
{
 LDY #1                 \ This bit falls out after eight more
 STY temp
.digit
 ASL A
 BCS subtract
 CMP factor
 BCC record
.subtract
 SBC factor
 SEC
.record
 ROL temp
 BCC digit
 LDA temp
 RTS
}
