\ ******************************************************************************
\ Signed arithmetic on the word `value`, built on Multiply.
\ ******************************************************************************

\ ******************************************************************************
\       Name: Scale
\       Type: Subroutine
\   Category: Maths
\    Summary: Multiply a signed word by a fraction
\ ------------------------------------------------------------------------------
\  Arguments: value     Signed
\             A         The fraction, in 256ths
\    Returns: value     floor(value * A / 256)
\             A         Its low byte
\             factor    The fraction
\  Preserves: X
\       Cost: About 95 cycles from -256 to 511, otherwise up to 215
\ ******************************************************************************

.Scale
{
 STA factor

\ The low byte's share of the answer is the high byte of a product. This is
\ Multiply, written out because the race spends so much of its time here.

 STX multiplyWork
 CLC                    \ One too many is taken away, and the ADC restores it
 SBC value
 BCS larger
 EOR #&FF
.larger
 ADC #0
 TAX                    \ The difference. The carry is clear
 LDA factor
 ADC value
 BCS largeSum
 TAY                    \ The sum
 LDA quarterSquareLo,Y
 CMP quarterSquareLo,X
 LDA quarterSquareHi,Y
.subtract
 SBC quarterSquareHi,X  \ This never borrows, so the carry is set
 LDX multiplyWork
 LDY value + 1
 BEQ store              \ From 0 to 255, that is all of it
 INY
 BNE wide
 SBC factor             \ The high byte stands for -256
 BCC store
 STY value + 1          \ Y is 0. There is no borrow only if the fraction is 0
.store
 STA value
 RTS

.largeSum
 BEQ pastTable
 EOR #&FF
 TAY                    \ One short of 512 less the sum
 LDA quarterSquareLo + 1,Y
 CMP quarterSquareLo,X
 TYA
 EOR #&FF
 ADC quarterSquareHi + 1,Y
 BCC subtract           \ Always
.pastTable              \ A sum of 256, whose low byte is the 0 in A
 CMP quarterSquareLo,X
 LDA #HI(256 * 256 / 4)
 BNE subtract           \ Always

.wide
 INY
 BNE notDouble
 SBC factor             \ Or for -512
 BCC negative
 INC value + 1
.negative
 SEC
 SBC factor
 BCC store
 INC value + 1
 BCS store              \ Always
.notDouble
 DEY
 DEY
 CPY #1
 BNE long
 CLC                    \ A road's width is often just over a byte
 ADC factor
 BCS store              \ A carry leaves the high byte at 1
 DEC value + 1
 BCC store              \ Always: DEC leaves the carry alone
.long
 STA value              \ Y is still the high byte, which needs a multiplication
 LDA factor             \ of its own
 JSR Multiply
 BIT value + 1
 BPL positive
 SEC                    \ Multiply took a negative high byte as 256 too much
 SBC factor
.positive
 STA value + 1
 LDA product
 CLC
 ADC value
 STA value
 BCC done
 INC value + 1
.done
 RTS
}

\ ******************************************************************************
\       Name: Resolve
\       Type: Subroutine
\   Category: Maths
\    Summary: Multiply a signed word by 240/256 of a sine
\ ------------------------------------------------------------------------------
\  Arguments: value     Signed
\             A         The angle, 256 to the circle; add 64 for a cosine
\    Returns: value
\  Preserves: X
\       Cost: About 145 cycles from -256 to 511, otherwise up to 265
\ ******************************************************************************

.Resolve
{
 PHA
 AND #127               \ Fold the angle into the first quadrant
 CMP #65
 BCC rising
 EOR #127
 ADC #0                 \ With the carry, 128 less the angle
.rising
 TAY
 LDA segmentSineLo,Y    \ The table is 120 times the sine, so twice its high
 ASL A                  \ byte is the fraction wanted
 LDA segmentSineHi,Y
 ROL A
 JSR Scale
 PLA
                        \ Falls through, with N set in the circle's second half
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
 BPL negated            \ Otherwise fall into Negate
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
\  Arguments: X         The word's address
\    Returns: N flag    Set by LoadValue if the word is negative
\  Preserves: X, Y
\       Cost: 26 cycles, and AddValue 36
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
\  Arguments: A         The smaller
\             factor    The larger
\    Returns: A         floor(256 * A / factor), or 255 if they are equal
\  Preserves: X
\       Cost: About 180 cycles
\ ******************************************************************************

.Fraction
{
 LDY #1                 \ This bit falls out after eight more
 STY temp
.digit
 ASL A                  \ Long division, a bit at a time
 BCS subtract           \ A ninth bit is always enough
 CMP factor
 BCC record
.subtract
 SBC factor
 SEC                    \ The quotient's bit is 1, even after a ninth bit
.record
 ROL temp
 BCC digit
 LDA temp
 RTS
}
