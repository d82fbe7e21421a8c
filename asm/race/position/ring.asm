\ ******************************************************************************
\ Making the road as the car moves. A walker at each end of the ring writes the
\ edges that it reaches.
\ ******************************************************************************

\ ******************************************************************************
\       Name: AdvanceRing
\       Type: Subroutine
\   Category: Track
\    Summary: Slide the ring towards where the player is looking
\ ------------------------------------------------------------------------------
\       Cost: About 2,700 cycles for each segment, and two at most
\ ******************************************************************************

.AdvanceRing
{
 JSR slide              \ Twice: once by this call, and once by falling in
.slide
 LDA #RING_REACH
 BIT backwards
 BPL compare
 LDA #RING_SPAN - RING_REACH
.compare
 CMP segmentsAhead
 BEQ done
 BCS forwards

 DEC segmentsAhead      \ The tail takes the spare slot, and the head frees one
 DEC tailSlot
 LDX #RING_HEAD
 JSR WalkBack
 INX                    \ RING_TAIL
 JSR WalkBack
 LDA tailSlot
 JMP WriteSlot

.forwards
 INC segmentsAhead
 INC tailSlot
 LDX #RING_TAIL
 JSR WalkForward
 DEX                    \ RING_HEAD
 JSR WalkForward
 LDA tailSlot
 CLC
 ADC #RING_SPAN
 JMP WriteSlot
.done
 RTS
}

\ ******************************************************************************
\       Name: WRITE_EDGES
\       Type: Macro
\   Category: Track
\    Summary: Store one coordinate of both edge points: the centre plus and
\             minus value
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             Y         The slot
\ ******************************************************************************

MACRO WRITE_EDGES centre, lo, hi
 CLC                    \ The right edge
 LDA centre + 2 - RING_HEAD,X
 ADC value
 STA lo,Y
 LDA centre + 4 - RING_HEAD,X
 ADC value + 1
 STA hi,Y
 SEC                    \ And the left
 LDA centre + 2 - RING_HEAD,X
 SBC value
 STA lo + LEFT_EDGE,Y
 LDA centre + 4 - RING_HEAD,X
 SBC value + 1
 STA hi + LEFT_EDGE,Y
ENDMACRO

\ ******************************************************************************
\       Name: WriteSlot
\       Type: Subroutine
\   Category: Track
\    Summary: Record the road where a walker stands
\ ------------------------------------------------------------------------------
\  Arguments: A         The slot, of which the low six bits count
\             X         The walker
\  Preserves: X
\       Cost: About 900 cycles
\ ******************************************************************************

.WriteSlot
{
 AND #RING_MASK
 STA count

 JSR FindHalfWidth      \ Resolve takes off a sixteenth, so add one on
 STA placeFrom
FOR shift, 1, 4
 LSR A
NEXT
 ADC placeFrom          \ The last bit shifted out rounds it
 STA placeFrom
 LDA #0
 ROL A
 STA placeFrom + 1

 READ_HALF_TURN         \ Half a turn back is the tangent here
 EOR #&FF               \ Subtract it from the heading
 SEC
 ADC headingLo,X
 TAY
 LDA headingHi,X
 SBC temp
 CPY #&80               \ Round to the high byte
 ADC #0
 LDY count
 STA ringHeading,Y

 CLC
 ADC #64                \ The right edge is at (cos, -sin)
 JSR across
 WRITE_EDGES walkerX, pointXLo, pointXHi
 LDA ringHeading,Y
 EOR #128               \ Half a turn on negates the sine
 JSR across
 WRITE_EDGES walkerZ, pointZLo, pointZHi
 LDA walkerY - RING_HEAD,X \ From 128ths to whole units
 ASL A
 LDA walkerY + 2 - RING_HEAD,X
 ROL A
 STA pointYLo,Y         \ The road is level from side to side
 LDA walkerY + 4 - RING_HEAD,X
 ROL A
 STA pointYHi,Y

 JSR ReadKnot
 STY temp
 LDY count
 STA ringLine,Y
 JMP MarkSlot

.across                 \ Half the width times the sine of A, and Y = the slot
 LDY placeFrom
 STY value
 LDY placeFrom + 1
 STY value + 1
 JSR Resolve
 LDY count
 RTS
}
