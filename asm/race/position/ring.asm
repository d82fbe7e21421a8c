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
\       Cost: About 900 cycles a tick
\ ******************************************************************************


.AdvanceRing
{
 JSR slide
.slide
 LDA #RING_REACH
 BIT backwards
 BPL todo81
 LDA #RING_SPAN - RING_REACH
.todo81
 CMP segmentsAhead
 BEQ done
 BCS forwards

 DEC segmentsAhead
 DEC tailSlot
 LDX #RING_HEAD
 JSR WalkBack
 INX
 JSR WalkBack
 LDA tailSlot
 JMP WriteSlot

.forwards
 INC segmentsAhead
 INC tailSlot
 LDX #RING_TAIL
 JSR WalkForward
 DEX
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
\  Arguments: X: the walker
\             Y: the slot
\ ******************************************************************************


MACRO WRITE_EDGES centre, lo, hi
 CLC
 LDA centre + 2 - RING_HEAD,X
 ADC value
 STA lo,Y
 LDA centre + 4 - RING_HEAD,X
 ADC value + 1
 STA hi,Y
 SEC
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
\  Arguments: A: the slot, of which the low six bits count
\             X: the walker
\  Preserves: X
\ ******************************************************************************


.WriteSlot
{
 AND #RING_MASK
 STA count

 LDY objTrackSection,X  \ Half a turn back is the tangent here
 LDA sectionTurnHi,Y
 CMP #&80
 ROR A
 STA temp
 LDA sectionTurnLo,Y
 ROR A
 EOR #&FF
 SEC
 ADC headingLo,X
 TAY
 LDA headingHi,X
 SBC temp
 CPY #&80
 ADC #0
 LDY count
 STA ringHeading,Y

 CLC
 ADC #64                \ The right edge is at (cos, -sin)
 JSR across
 WRITE_EDGES walkerX, pointXLo, pointXHi
 LDA ringHeading,Y
 EOR #128
 JSR across
 WRITE_EDGES walkerZ, pointZLo, pointZHi
 LDA walkerY + 2 - RING_HEAD,X
 STA pointYLo,Y
 STA pointYLo + LEFT_EDGE,Y
 LDA walkerY + 4 - RING_HEAD,X
 STA pointYHi,Y
 STA pointYHi + LEFT_EDGE,Y

 JSR ReadKnot
 STY temp
 LDY count
 STA ringLine,Y

 TYA
 LSR A
 LSR A
 TAY
 LDA objectSegmentLo,X
 ORA objectSegmentHi,X
 BNE board
 LDA #MARK_START
 BNE mark
.board
 LDA objectSegmentLo,X
 AND #3
 BNE unmarked
 BIT temp
 BPL unmarked
 LDA #MARK_RIGHT        \ The line runs wide before a bend
 LDY count
 STA temp
 LDA ringLine,Y
 BMI todo82
 INC temp
.todo82
 ASSERT MARK_LEFT = MARK_RIGHT + 1
 TYA
 LSR A
 LSR A
 TAY
 LDA temp
.mark
 STA markKind,Y
 LDA count
 STA markSlot,Y
 RTS

.unmarked
 LDA count              \ Forget the mark that was in this slot
 EOR markSlot,Y
 BNE todo83
 STA markKind,Y
.todo83
 RTS

.across
 LDY trackAcross
 STY value
 LDY trackAcross + 1
 STY value + 1
 JSR Resolve
 LDY count
 RTS
}
