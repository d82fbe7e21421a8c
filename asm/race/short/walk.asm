\ ******************************************************************************
\ Walking round a lap that can be raced, whose sections each have a kink on
\ entry and a bias for every step. long/walk.asm has the same entry points.
\ ******************************************************************************

\ ******************************************************************************
\       Name: TakeStep
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo the step along a walker's segment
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
 LDY objTrackSection,X
 CLC
 LDA sine
 ADC sectionBiasXLo,Y
 STA step
 LDA sine + 1
 ADC sectionBiasXHi,Y
 STA step + 1

 LDA headingHi,X        \ z is its cosine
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
 JMP AddClimb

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
 JSR TurnWalker
 JSR StepForward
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
 LDA objSectionSegmt,X
 BNE done
 LDY objTrackSection,X
 BNE kink
 LDY #5                 \ The closing step makes a lap add up to nothing
.copy
 LDA trackClosing,Y
 STA step,Y
 DEY
 BPL copy
 JSR AddStep
 LDY #0
.kink
 LDA sectionKinkHi,Y    \ AddToHeading pulls this, and returns for this routine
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
\  Arguments: X         The walker
\  Preserves: X
\ ******************************************************************************

.WalkBack
 LDA #&FF               \ WalkForward's steps, undone in the opposite order
 STA negate
 JSR CrossSection
 JSR StepBack
 JSR TurnWalker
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
 JSR FindSpan           \ There is a byte for each span
 TAY
 LDA trackSlopeChange,Y \ temp is 0 already
 JMP AddToSlope

\ ******************************************************************************
\       Name: TurnWalker
\       Type: Subroutine
\   Category: Track
\    Summary: Apply or undo a segment's change of heading
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to undo
\  Preserves: X
\ ******************************************************************************

.TurnWalker
 LDY objTrackSection,X
 LDA sectionTurnHi,Y
 PHA
 LDA sectionTurnLo,Y
 JMP AddToHeading
