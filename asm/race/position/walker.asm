\ ******************************************************************************
\ Walking along the centre line a segment at a time. Stepping back undoes
\ stepping forward exactly, and a lap adds up to nothing, so nothing drifts.
\
\ This is the arithmetic. short/walk.asm and long/walk.asm read the track.
\ ******************************************************************************

\ A walker keeps x and z in 256ths of a unit. Its height and slope are in
\ 128ths, so that a signed word holds a gradient of 26%.

\ These take RING_HEAD or RING_TAIL as their index

headingLo = walkerHeading - RING_HEAD
headingHi = headingLo + 2
slopeLo   = walkerSlope - RING_HEAD
slopeHi   = slopeLo + 2
coordinate = walker - RING_HEAD

\ ******************************************************************************
\       Name: AddToHeading
\       Type: Subroutine
\   Category: Track
\    Summary: Add a word to a walker's heading. Jump here with its high byte
\             pushed
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to subtract
\             A         The low byte
\  Preserves: X
\ ******************************************************************************

.AddToHeading
 LDY negate
 CPY #&80               \ Set the carry to subtract: the complement, plus one
 EOR negate
 ADC headingLo,X
 STA headingLo,X
 PLA
 EOR negate
 ADC headingHi,X
 STA headingHi,X
 RTS

\ ******************************************************************************
\       Name: AddToSlope
\       Type: Subroutine
\   Category: Track
\    Summary: Add an eighth of a span's change of slope to a walker's slope
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to subtract
\             A         The change, signed
\             temp      0
\  Preserves: X
\ ******************************************************************************

.AddToSlope
FOR shift, 1, 4         \ Times 128 / 8
 CMP #&80               \ Copy the sign to the carry, for a signed shift
 ROR A
 ROR temp
NEXT
 EOR negate
 TAY
 LDA negate
 ASL A                  \ One more completes a negation
 LDA temp
 EOR negate
 ADC slopeLo,X
 STA slopeLo,X
 TYA
 ADC slopeHi,X
 STA slopeHi,X
 RTS

\ ******************************************************************************
\       Name: AddClimb
\       Type: Subroutine
\   Category: Track
\    Summary: Move a walker by the x and z in step, and up by its slope. AddStep
\             takes y from step too
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to subtract
\  Preserves: X
\ ******************************************************************************

.AddClimb
 LDA slopeLo,X
 STA step + 4
 LDA slopeHi,X
 STA step + 5
.AddStep
{
 TXA
 PHA
 LDY #0
.axis
 LDA negate             \ Set the carry to subtract, as in AddToHeading
 ASL A
 LDA step,Y
 EOR negate
 ADC coordinate,X
 STA coordinate,X
 LDA step + 1,Y
 EOR negate
 STA temp
 ADC coordinate + 2,X   \ The other walker's bytes lie between this one's
 STA coordinate + 2,X
 LDA #0                 \ Extend the step's sign. The carry is untouched
 BIT temp
 BPL extended
 LDA #&FF
.extended
 ADD_HIGH_BYTE
 TXA                    \ On to the next axis: three bytes for two walkers
 CLC
 ADC #6
 TAX
 INY
 INY
 CPY #6
 BNE axis
 PLA
 TAX
 RTS
}
