\ ******************************************************************************
\ Walking round a long lap, whose sections have only a length and a turn.
\ short/walk.asm has the same entry points.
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
 LDA sine               \ A long lap has no biases
 STA step
 LDA sine + 1
 STA step + 1

 LDA headingHi,X        \ z is its cosine
 CLC
 ADC #64
 LDY headingLo,X
 JSR StepSine
 LDA sine
 STA step + 2
 LDA sine + 1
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
 JSR StepForward        \ With no kinks, a section's turn is made on the way
 JSR TurnWalker         \ into each of its segments
                        \ Falls through into CrossSection
}

\ ******************************************************************************
\       Name: CrossSection
\       Type: Subroutine
\   Category: Track
\    Summary: If a walker is at the start line, apply or undo the lap's closing
\             step and its kink
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\             negate    &FF to undo
\  Preserves: X
\ ******************************************************************************

.CrossSection
{
 LDA objectSegmentLo,X  \ A long lap has one kink, at the start line
 ORA objectSegmentHi,X
 BNE done
 LDY #5                 \ The closing step makes a lap add up to nothing
.copy
 LDA trackClosing,Y
 STA step,Y
 DEY
 BPL copy
 JSR AddStep
 LDA trackKink + 1      \ AddToHeading pulls this, and returns for this routine
 PHA
 LDA trackKink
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
 JSR TurnWalker
 JSR StepBack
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
 LDA #LO(trackSlopeChange)
 STA pointer
 LDA temp
 CLC
 ADC #HI(trackSlopeChange)
 STA pointer + 1
 LDA #0
 STA temp
 LDA (pointer),Y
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
 JSR ReadTurnHi
 PHA
 JSR ReadTurnLo
 JMP AddToHeading
