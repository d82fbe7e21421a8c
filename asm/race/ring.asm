\ ******************************************************************************
\ Making the road as the car moves. A walker at each end of the ring steps along
\ the centre line and writes the edges it reaches. Stepping back undoes stepping
\ forward exactly, and a lap adds up to nothing, so nothing drifts.
\ ******************************************************************************

\ These take RING_HEAD or RING_TAIL as their index

headingLo = walkerHeading - RING_HEAD
headingHi = headingLo + 2
slopeLo   = walkerSlope - RING_HEAD
slopeHi   = slopeLo + 2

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
 BPL P% + 4
 LDA #RING_SPAN - RING_REACH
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
\       Name: WalkForward
\       Type: Subroutine
\   Category: Track
\    Summary: Move a walker to the start of the next segment
\ ------------------------------------------------------------------------------
\  Arguments: X: the walker
\  Preserves: X
\ ******************************************************************************


.WalkForward
{
 LDA #0
 STA negate
 JSR ChangeSlope
 JSR TakeStep
 JSR TurnWalker
 JSR StepForward
}

\ ******************************************************************************
\       Name: CrossSection
\       Type: Subroutine
\   Category: Track
\    Summary: If a walker is at the start of a section, apply or undo its kink,
\             and the lap's closing step too at the start line
\ ------------------------------------------------------------------------------
\  Arguments: X: the walker
\             negate: &FF to undo
\  Preserves: X
\ ******************************************************************************


.CrossSection
{
 LDA objSectionSegmt,X
 BNE done
 LDY objTrackSection,X
 BNE kink
 LDY #5
.copy
 LDA trackClosing,Y
 STA step,Y
 DEY
 BPL copy
 JSR AddStep
 LDY #0
.kink
 LDA sectionKinkHi,Y
 PHA
 LDA sectionKinkLo,Y
 JMP AddToHeading
.done
 RTS
}

\ ******************************************************************************
\       Name: WalkBack
\       Type: Subroutine
\   Category: Track
\    Summary: Move a walker to the start of the previous segment
\ ------------------------------------------------------------------------------
\  Arguments: X: the walker
\  Preserves: X
\ ******************************************************************************


.WalkBack
 LDA #&FF
 STA negate
 JSR CrossSection
 JSR StepBack
 JSR TurnWalker
 JSR TakeStep

\ ******************************************************************************
\       Name: ChangeSlope
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo a segment's change of slope
\ ------------------------------------------------------------------------------
\  Arguments: X: the walker
\             negate: &FF to undo
\  Preserves: X
\ ******************************************************************************


.ChangeSlope
 LDA objectSegmentHi,X
 STA temp
 LDA objectSegmentLo,X
 LSR temp
 ROR A
 LSR temp
 ROR A
 LSR temp
 ROR A
 TAY
 LDA trackSlopeChange,Y
FOR shift, 1, 3         \ Times 256 / 8
 CMP #&80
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
\       Name: TurnWalker
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo a segment's change of heading. AddToHeading does the
\             same with the word whose low byte is in A and high byte on the
\             stack
\ ------------------------------------------------------------------------------
\  Arguments: X: the walker
\             negate: &FF to undo
\  Preserves: X
\ ******************************************************************************


.TurnWalker
 LDY objTrackSection,X
 LDA sectionTurnHi,Y
 PHA
 LDA sectionTurnLo,Y
.AddToHeading
 LDY negate
 CPY #&80
 EOR negate
 ADC headingLo,X
 STA headingLo,X
 PLA
 EOR negate
 ADC headingHi,X
 STA headingHi,X
 RTS

\ ******************************************************************************
\       Name: TakeStep
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo the step along a walker's segment. AddStep does the
\             same with whatever is in step
\ ------------------------------------------------------------------------------
\  Arguments: X: the walker
\             negate: &FF to undo
\  Preserves: X
\ ******************************************************************************


.TakeStep
 LDA headingHi,X
 LDY headingLo,X
 JSR StepSine
 LDY objTrackSection,X
 CLC
 LDA sine
 ADC sectionBiasXLo,Y
 STA step
 LDA sine + 1
 ADC sectionBiasXHi,Y
 STA step + 1

 LDA headingHi,X
 CLC
 ADC #64
 LDY headingLo,X
 JSR StepSine
 LDY objTrackSection,X
 CLC
 LDA sine
 ADC sectionBiasZLo,Y
 STA step + 2
 LDA sine + 1
 ADC sectionBiasZHi,Y
 STA step + 3

 LDA slopeLo,X
 STA step + 4
 LDA slopeHi,X
 STA step + 5

.AddStep
{
 position = walker - RING_HEAD
 TXA
 PHA
 LDY #0
.axis
 LDA negate
 ASL A
 LDA step,Y
 EOR negate
 ADC position,X
 STA position,X
 LDA step + 1,Y
 EOR negate
 STA temp
 ADC position + 2,X
 STA position + 2,X
 LDA #0
 BIT temp
 BPL P% + 4
 LDA #&FF
 ADC position + 4,X
 STA position + 4,X
 TXA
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
 BMI P% + 4
 INC temp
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
 BNE P% + 5
 STA markKind,Y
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
