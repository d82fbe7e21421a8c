\ ******************************************************************************
\ The road's width, which may vary along the lap.
\
\ The lap is divided into stretches, each of one width. In its last span of
\ eight segments, a stretch eases to the width of the next.
\ ******************************************************************************

.widthLast SKIP WIDTH_ROWS \ SetUpScenery copies these from the track file
.halfWidth SKIP WIDTH_ROWS

\ ******************************************************************************
\       Name: FindHalfWidth
\       Type: Subroutine
\   Category: Track
\    Summary: Find half the road's width at the start of a segment
\ ------------------------------------------------------------------------------
\  Arguments: X         The car or walker that is in the segment
\    Returns: A         In world units
\  Preserves: X
\       Cost: 70 cycles, 11 for each stretch passed, and 140 more while easing
\ ******************************************************************************

.FindHalfWidth
{
 JSR FindSpan
 SEEK_WIDTH
 BEQ easing
 LDA halfWidth,Y
 RTS

.easing
 LDA halfWidth + 1,Y    \ The carry is set
 SBC halfWidth,Y
 STA value
 LDA #0                 \ A borrow makes the change negative
 SBC #0
 STA value + 1
 LDA halfWidth,Y
 PHA
 LDA objectSegmentLo,X  \ The segment's low three bits, as 256ths of the span
FOR shift, 1, 5
 ASL A
NEXT
 JSR Scale
 PLA
 CLC
 ADC value
 RTS
}
