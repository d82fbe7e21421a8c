\ ******************************************************************************
\ The ghost of the best lap: recording the player's, playing one back, and the
\ gap between them.
\
\ A lap is kept in progress space, as two bytes for each span of GHOST_SPAN
\ segments; the last span may be shorter. One is the fields that the span took.
\ The other is the racing line at its start and at its middle, in a nibble each.
\ The times add up to half the lap's hundredths, rounded down.
\ ******************************************************************************

GHOST = 1               \ Its car, in the position arrays
ASSERT GHOST_SPAN = 8

\ ******************************************************************************
\       Name: ghostTime
\       Type: Variable
\   Category: Ghost
\    Summary: The best lap and the lap being driven, and how far each has got
\ ******************************************************************************

.ghostTime
 SKIP 256
.ghostLine
 SKIP 256
.drivenTime
 SKIP 256
.drivenLine
 SKIP 256

.lastSpan SKIP 1
.lastSpanSize SKIP 1    \ In segments
.ghostLapTime SKIP 2    \ Hundredths, or NO_TIME if there is no record
.ghostIsNew SKIP 1      \ &FF once the player has beaten the one given
.recordedLap SKIP 1     \ What lapsBegun was when the rest were cleared
.ghostGap SKIP 2        \ Hundredths by which the player is behind it

.lapCounts              \ Cleared at each new lap
.ghostSpan SKIP 1       \ The span that the ghost is in
.ghostEntered SKIP 2    \ The field of the lap at which it got there
.drivenSpan SKIP 1      \ The furthest that the player has reached
.drivenEntered SKIP 2   \ The sum of drivenTime up to that span
.ghostThere SKIP 2      \ The sum of ghostTime up to that span
LAP_COUNTS = P% - lapCounts

\ ******************************************************************************
\       Name: FollowGhost
\       Type: Subroutine
\   Category: Ghost
\    Summary: Record the player's lap for one tick, and keep ghostGap up to date
\ ------------------------------------------------------------------------------
\       Cost: About 100 cycles, and 550 in every fourth tick. A record takes
\             5,000
\ ******************************************************************************

.FollowGhost
{
 LDA lapsBegun
 BEQ done
 CMP recordedLap
 BEQ sameLap
 STA recordedLap
 JSR EndGhostLap
.sameLap
 LDA carLap             \ Nothing counts while it is back behind the line
 CMP lapsBegun
 BNE gap

 LDA objectSegmentHi    \ The player's span
 STA temp
 LDA objectSegmentLo
FOR shift, 1, 3
 LSR temp
 ROR A
NEXT
 CMP drivenSpan
 BCC gap
 BEQ inSpan
 LDX #0
 JSR TimeSinceSegment
 SEC
 LDA lapTime
 SBC temp
 TAY
 LDA lapTime + 1
 SBC #0
 JSR CloseSpan
.inSpan
 LDA objectSegmentLo    \ Keep writing the middle's line until it is passed
 AND #GHOST_SPAN / 2
 BNE gap
 JSR RecordLine

.gap
 LDA ticks
 AND #3
 BEQ MeasureGhostGap
.done
 RTS
}

\ ******************************************************************************
\       Name: MeasureGhostGap
\       Type: Subroutine
\   Category: Ghost
\    Summary: Set ghostGap to the lap's time so far, less the ghost's time to
\             the same place
\ ******************************************************************************

.MeasureGhostGap
{
 LDX drivenSpan
 JSR SpanSize
FOR shift, 1, 4         \ Work in 16ths of a segment
 ASL A
NEXT
 STA factor
 LDA carProgress
 STA temp
 LDA objectSegmentLo
 AND #GHOST_SPAN - 1
FOR shift, 1, 4
 ASL temp
 ROL A
NEXT
 JSR Fraction
 LDY ghostTime,X
 JSR Multiply
 CLC
 ADC ghostThere
 STA value
 LDA ghostThere + 1
 ADC #0
 ASL product            \ From fields to hundredths
 ROL value
 ROL A
 STA value + 1
 SEC
 LDA lapTime
 SBC value
 STA ghostGap
 LDA lapTime + 1
 SBC value + 1
 STA ghostGap + 1
 RTS
}

\ ******************************************************************************
\       Name: SpanSize
\       Type: Subroutine
\   Category: Ghost
\    Summary: Give the segments in a span
\ ------------------------------------------------------------------------------
\  Arguments: X         The span
\    Returns: A
\  Preserves: X, Y
\ ******************************************************************************

.SpanSize
{
 LDA #GHOST_SPAN
 CPX lastSpan
 BNE done
 LDA lastSpanSize
.done
 RTS
}

\ ******************************************************************************
\       Name: CloseSpan
\       Type: Subroutine
\   Category: Ghost
\    Summary: Record that the player has left a span, and start the next as
\             StartSpan does. RecordLine notes the car's line as that of the
\             span's middle
\ ------------------------------------------------------------------------------
\  Arguments: (A Y)     The hundredths of the lap at which it left
\      Notes: A span that took too long for a byte passes the rest on to the
\             next
\ ******************************************************************************

.CloseSpan
{
 LSR A                  \ To fields
 TAX
 TYA
 ROR A
 SEC
 SBC drivenEntered
 TAY
 TXA
 SBC drivenEntered + 1
 BEQ timed
 LDY #255
.timed                  \ Record that, and start the next span's time from it
 TYA
 LDX drivenSpan
 STA drivenTime,X
 CLC
 ADC drivenEntered
 STA drivenEntered
 BCC ghost
 INC drivenEntered + 1
.ghost                  \ Add the ghost's time for the same span
 LDA ghostTime,X
 CLC
 ADC ghostThere
 STA ghostThere
 BCC next
 INC ghostThere + 1
.next
 INC drivenSpan

.*StartSpan
 LDX drivenSpan
 LDA carRacingLine
 STA drivenLine,X
.*RecordLine
 LDX drivenSpan
 LDA carRacingLine
FOR shift, 1, 4
 LSR A
NEXT
 EOR drivenLine,X       \ Replace the low nibble alone
 AND #&0F
 EOR drivenLine,X
 STA drivenLine,X
 RTS
}

\ ******************************************************************************
\       Name: EndGhostLap
\       Type: Subroutine
\   Category: Ghost
\    Summary: Make the lap just ended the ghost if it is a record, and start
\             both again from the line
\ ******************************************************************************

.EndGhostLap
{
 LDY lastLapTime        \ A void lap has NO_TIME, which beats nothing
 LDA lastLapTime + 1
 CPY ghostLapTime
 SBC ghostLapTime + 1
 BCS restart
 LDA lastLapTime + 1
 STY ghostLapTime
 STA ghostLapTime + 1
 JSR CloseSpan
 LDX #&FF
 STX ghostIsNew
 INX
.copy                   \ The lap just driven becomes the ghost
 LDA drivenTime,X
 STA ghostTime,X
 LDA drivenLine,X
 STA ghostLine,X
 INX
 BNE copy

.restart                \ Start the next lap's counts
 LDA #0
 LDX #LAP_COUNTS - 1
.clear
 STA lapCounts,X
 DEX
 BPL clear
 JMP StartSpan
}

\ ******************************************************************************
\       Name: PlaceGhost
\       Type: Subroutine
\   Category: Ghost
\    Summary: Put the ghost's car where it was at this time in its lap. At the
\             line, it goes round again
\ ------------------------------------------------------------------------------
\       Cost: About 650 cycles
\ ******************************************************************************

.PlaceGhost
{
 LDA lapTime + 1        \ The fields since it entered its span. The picture is
                        \ fieldsOwed later than the last tick
 LSR A
 STA temp
 LDA lapTime
 ROR A
 CLC
 ADC fieldsOwed
 BCC now
 INC temp
.now
 LDX ghostSpan
 SEC
 SBC ghostEntered
 TAY
 LDA temp
 SBC ghostEntered + 1
 BCC waiting            \ The clock has stopped, and the picture is a field
                        \ earlier
 BNE leave
 TYA
 CMP ghostTime,X
 BCC inSpan
.leave
 LDA ghostTime,X
 CLC
 ADC ghostEntered
 STA ghostEntered
 BCC entered
 INC ghostEntered + 1
.entered
 CPX lastSpan
 INX                    \ This leaves the carry alone
 BCC onward
 LDX #0
.onward
 STX ghostSpan
 JMP PlaceGhost

.waiting
 LDA #0
.inSpan
 LDY ghostTime,X
 STY factor
 JSR Fraction
 TAY
 JSR SpanSize
 JSR Multiply           \ Segments into the span, and progress
 STA temp
 LDA product
 STA carProgress + GHOST
 LDA #0
 STA objectSegmentHi + GHOST
 TXA
FOR shift, 1, 3
 ASL A
 ROL objectSegmentHi + GHOST
NEXT
 ORA temp
 STA objectSegmentLo + GHOST

\ The line goes straight from one nibble to the next, over four segments

 LDA product
 LSR temp
 ROR A
 LSR temp
 ROR A
 STA factor
 LDA ghostLine,X
 TAY
FOR shift, 1, 4
 ASL A
NEXT
 LSR temp
 BCC ends               \ In the span's first half, from Y to A
 TAY
 LDA ghostLine + 1,X
.ends                   \ Find how far the line moves between the two ends
 AND #&F0
 STA value
 TYA
 AND #&F0
 STA temp
 SEC
 LDA value
 SBC temp
 STA value
 LDA #0
 SBC #0
 STA value + 1
 LDA factor
 JSR Scale
 LDA temp
 ORA #8                 \ The middle of the lines that share a nibble
 CLC
 ADC value
 STA carRacingLine + GHOST
 RTS
}

\ ******************************************************************************
\       Name: ReturnGhost
\       Type: Subroutine
\   Category: Ghost
\    Summary: Give the best lap's ghost back to the front end, with its times
\             and lines in pairs
\ ******************************************************************************

.ReturnGhost
{
 LDA ghostIsNew
 STA resultNewGhost
 LDX #0
 LDY #0
.span
FOR half, 0, 1
 LDA ghostTime + 128 * half,X
 STA ghostData + 256 * half,Y
 LDA ghostLine + 128 * half,X
 STA ghostData + 256 * half + 1,Y
NEXT
 INY
 INY
 INX
 BPL span
 RTS
}
