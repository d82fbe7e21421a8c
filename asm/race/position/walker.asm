\ ******************************************************************************
\ Walking along the centre line a segment at a time. Stepping back undoes
\ stepping forward exactly, and a lap adds up to nothing, so nothing drifts.
\ ******************************************************************************

\ A walker keeps x and z in 256ths of a unit. Its height and slope are in
\ 128ths, so that a signed word holds a gradient of 26%.

\ These take RING_HEAD or RING_TAIL as their index

headingLo = walkerHeading - RING_HEAD
headingHi = headingLo + 2
slopeLo   = walkerSlope - RING_HEAD
slopeHi   = slopeLo + 2

\ ******************************************************************************
\       Name: WalkForward
\       Type: Subroutine
\   Category: Track
\    Summary: Move a walker to the start of the next segment
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\  Preserves: X
\       Cost: About 950 cycles
\ ******************************************************************************

.WalkForward
{
 LDA #0
 STA negate
 JSR ChangeSlope
 JSR TakeStep
IF IS_LONG
 JSR StepForward        \ With no kinks, a section's turn is made on the way
 JSR TurnWalker         \ into each of its segments
ELSE
 JSR TurnWalker
 JSR StepForward
ENDIF
                        \ Falls through into CrossSection
}

\ ******************************************************************************
\       Name: CrossSection
\       Type: Subroutine
\   Category: Track
\    Summary: If a walker is at the start of a section, apply or undo its kink,
\             and the lap's closing step too at the start line
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to undo
\  Preserves: X
\ ******************************************************************************

.CrossSection
{
IF IS_LONG
 LDA objectSegmentLo,X  \ A long lap has one kink, at the start line
 ORA objectSegmentHi,X
 BNE done
ELSE
 LDA objSectionSegmt,X
 BNE done
 LDY objTrackSection,X
 BNE kink
ENDIF
 LDY #5                 \ The closing step makes a lap add up to nothing
.copy
 LDA trackClosing,Y
 STA step,Y
 DEY
 BPL copy
 JSR AddStep
IF IS_LONG
 LDA trackKink + 1
 PHA
 LDA trackKink
ELSE
 LDY #0
.kink
 LDA sectionKinkHi,Y    \ AddToHeading pulls this, and returns for this routine
 PHA
 LDA sectionKinkLo,Y
ENDIF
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
\  Arguments: X         The walker
\  Preserves: X
\ ******************************************************************************

.WalkBack
 LDA #&FF               \ WalkForward's steps, undone in the opposite order
 STA negate
 JSR CrossSection
IF IS_LONG
 JSR TurnWalker
 JSR StepBack
ELSE
 JSR StepBack
 JSR TurnWalker
ENDIF
 JSR TakeStep
                        \ Falls through into ChangeSlope

\ ******************************************************************************
\       Name: ChangeSlope
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo a segment's change of slope
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to undo
\  Preserves: X
\ ******************************************************************************

.ChangeSlope
 JSR FindSpan
 TAY
IF IS_LONG
 LDA #LO(trackSlopeChange)
 STA pointer
 LDA temp
 CLC
 ADC #HI(trackSlopeChange)
 STA pointer + 1
 LDA #0
 STA temp
 LDA (pointer),Y
ELSE
 LDA trackSlopeChange,Y \ temp is 0 already
ENDIF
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
\       Name: TurnWalker
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo a segment's change of heading. AddToHeading does the
\             same with the word whose low byte is in A and high byte on the
\             stack
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to undo
\  Preserves: X
\ ******************************************************************************

.TurnWalker
IF IS_LONG
 JSR ReadTurnHi
 PHA
 JSR ReadTurnLo
ELSE
 LDY objTrackSection,X
 LDA sectionTurnHi,Y
 PHA
 LDA sectionTurnLo,Y
ENDIF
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
\       Name: TakeStep
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo the step along a walker's segment. AddStep does the
\             same with whatever is in step
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to undo
\  Preserves: X
\       Cost: About 700 cycles
\ ******************************************************************************

.TakeStep
 LDA headingHi,X        \ x is the sine of the heading
 LDY headingLo,X
 JSR StepSine
IF IS_LONG
 LDA sine               \ A long lap has no biases
 STA step
 LDA sine + 1
ELSE
 LDY objTrackSection,X
 CLC
 LDA sine
 ADC sectionBiasXLo,Y
 STA step
 LDA sine + 1
 ADC sectionBiasXHi,Y
ENDIF
 STA step + 1

 LDA headingHi,X        \ z is its cosine
 CLC
 ADC #64
 LDY headingLo,X
 JSR StepSine
IF IS_LONG
 LDA sine
 STA step + 2
 LDA sine + 1
ELSE
 LDY objTrackSection,X
 CLC
 LDA sine
 ADC sectionBiasZLo,Y
 STA step + 2
 LDA sine + 1
 ADC sectionBiasZHi,Y
ENDIF
 STA step + 3

 LDA slopeLo,X          \ y is the slope
 STA step + 4
 LDA slopeHi,X
 STA step + 5
                        \ Falls through into AddStep

.AddStep
{
 position = walker - RING_HEAD
 TXA
 PHA
 LDY #0
.axis
 LDA negate             \ Set the carry to subtract, as in AddToHeading
 ASL A
 LDA step,Y
 EOR negate
 ADC position,X
 STA position,X
 LDA step + 1,Y
 EOR negate
 STA temp
 ADC position + 2,X     \ The other walker's bytes lie between this one's
 STA position + 2,X
 LDA #0                 \ Extend the step's sign. The carry is untouched
 BIT temp
 BPL extended
 LDA #&FF
.extended
IF IS_LONG
 PHA
 ADC position + 4,X
 STA position + 4,X
 PLA
 ADC walkerTop - RING_HEAD,X
 STA walkerTop - RING_HEAD,X
ELSE
 ADC position + 4,X
 STA position + 4,X
ENDIF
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
