\ ******************************************************************************
\       Name: Multiply
\       Type: Subroutine
\   Category: Maths
\    Summary: Multiply two unsigned bytes, exactly
\ ------------------------------------------------------------------------------
\ With Q(n) = floor(n^2 / 4), the product ab is Q(a + b) - Q(|a - b|). The table
\ stops at 256, so a larger sum uses Q(256 + m) = Q(256 - m) + 256m.
\ ------------------------------------------------------------------------------
\  Arguments: A, Y      The two numbers
\    Returns: A         The product's high byte. The flags do not describe it
\             product   Its low byte
\  Preserves: X
\       Cost: 65 to 77 cycles including JSR and RTS
\ ******************************************************************************

.Multiply
{
 STX multiplyWork
 STA product            \ It holds a until the result is ready
 TYA
 SEC
 SBC product
 BCS ordered
 EOR #&FF               \ Negate it. The carry is clear
 ADC #1
.ordered
 TAX                    \ X = |a - b|
 TYA
 CLC
 ADC product
 BCS largeSum

 TAY
 LDA quarterSquareLo,Y
 SEC
 SBC quarterSquareLo,X
 STA product
 LDA quarterSquareHi,Y
 SBC quarterSquareHi,X
 LDX multiplyWork
 RTS

.largeSum
 EOR #&FF
 TAY                    \ Y = 255 - m, which is one short of the index
 LDA quarterSquareLo+1,Y \ The carry is still set
 SBC quarterSquareLo,X
 STA product
 TYA
 EOR #&FF
 ADC quarterSquareHi+1,Y  \ This adds the low bytes' carry and leaves C clear,
 SBC quarterSquareHi,X    \ so between them the two pass on any borrow
 LDX multiplyWork
 RTS
}
