\ ******************************************************************************
\ Makes each segment's vectors as it enters the game's buffer.
\
\ They are worked out afresh from the segment's place in the lap, with nothing
\ carried over from the last one. So it does not matter which way the player is
\ going, or how the game came to be there. The model is in
\ hairpin.revs.layouts.hook_tables.
\ ******************************************************************************

\ ******************************************************************************
\       Name: BeforeStep
\       Type: Subroutine
\   Category: Vectors
\    Summary: Going backwards, make the new segment's vector to step back along
\ ------------------------------------------------------------------------------
\    Returns: By way of FetchStep, with Y the vector number
\ ******************************************************************************

.BeforeStep
{
 BIT facing
 BPL fetch              \ Forwards, the step is the previous segment's
 JSR MakeVectors
.fetch
 LDY vectorNumber
 JMP FetchStep
}

\ ******************************************************************************
\       Name: AfterSegment
\       Type: Subroutine
\   Category: Vectors
\    Summary: Going forwards, make the vector that leads on from the new segment
\ ------------------------------------------------------------------------------
\    Returns: By way of FindPlayerSlot
\ ******************************************************************************

.AfterSegment
{
 BIT facing
 BMI done
 JSR MakeVectors
 LDX frontSlot
 LDA vectorNumber
 STA bufferVector,X     \ The game stored the last segment's number there
.done
 JMP FindPlayerSlot
}

\ ******************************************************************************
\       Name: MakeVectors
\       Type: Subroutine
\   Category: Vectors
\    Summary: Fill the oldest slot of the ring with the front segment's vectors
\ ------------------------------------------------------------------------------
\    Returns: vectorNumber  The slot
\       Cost: From about 1,400 cycles, growing with the pieces of the section
\             that lie behind the segment; rarely over 2,400
\ ******************************************************************************

.MakeVectors
{
 LDX newestSlot         \ The ring is filled downwards
 DEX
 BPL claim
 LDX #RING_SLOTS - 1
.claim
 STX newestSlot
 STX vectorNumber

 JSR FindHeading

 LDA frontLapLo         \ Reversing its bits gives an even spread of fractions
 LDX #8                 \ over any run of segments, so the rounding errors of a
.reverse                \ long straight cancel instead of adding up
 LSR A
 ROL dither
 DEX
 BNE reverse

 LDA heading + 1        \ The sine gives the step's x, and the z of the vector
 JSR Resolve            \ across to the left edge
 LDY vectorNumber
 STA acrossZ,Y
 TXA
 STA stepX,Y

 LDA heading + 1        \ The cosine is the sine a quarter of a turn on
 CLC
 ADC #QUARTER_TURN
 JSR Resolve
 JSR Negate             \ Facing along z, the left edge is towards -x
 LDY vectorNumber
 STA acrossX,Y
 TXA
 STA stepZ,Y

 JSR FindRise
 LDY vectorNumber
 STA stepY,Y
 RTS

.newestSlot             \ A variable among the code, as zero page is full
 EQUB 0
}

\ ******************************************************************************
\       Name: FindHeading
\       Type: Subroutine
\   Category: Vectors
\    Summary: Add up the turns from the start of the section to the segment
\ ------------------------------------------------------------------------------
\    Returns: heading   The front segment's heading
\ ******************************************************************************

.FindHeading
{
 LDA frontSection
 TAY                    \ Y indexes the records, and X the headings
 ASSERT RECORD_BYTES = 8
 LSR A
 LSR A
 LSR A
 TAX
 LDA sectionHeadingLo,X
 STA heading
 LDA sectionHeadingHi,X
 STA heading + 1
 LDX sectionFirst,Y
 LDA frontOffset

.piece                  \ A is the segments still to be turned through
 STA remaining
 CMP pieceSize,X
 BCC multiply
 LDA pieceSize,X        \ The whole of this piece lies behind the segment
.multiply
 LDY pieceTurnLo,X
 STY operand
 LDY pieceTurnHi,X
 STY operand + 1

.nextBit                \ Add the piece's turn, A times over
 LSR A
 TAY
 BCC double             \ TAY keeps the carry, and Y the bits still to come
 CLC
 LDA heading
 ADC operand
 STA heading
 LDA heading + 1
 ADC operand + 1
 STA heading + 1
.double
 ASL operand
 ROL operand + 1
 TYA
 BNE nextBit

 LDA remaining
 SEC
 SBC pieceSize,X
 INX                    \ This keeps the carry: a borrow means that the segment
 BCS piece              \ was in the piece just added
 RTS
}
