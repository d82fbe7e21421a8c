\ ******************************************************************************
\ Choosing the ghost. Like race/start.asm, this runs once, from where the first
\ view will be.
\ ******************************************************************************

\ ******************************************************************************
\       Name: FetchGhost
\       Type: Subroutine
\   Category: Start-up
\    Summary: Copy the front end's ghost, before ClearMemory wipes it
\ ******************************************************************************

.FetchGhost
{
 LDX #0
 LDY #0
.span
FOR half, 0, 1
 LDA ghostData + 256 * half,Y
 STA ghostTime + 128 * half,X
 LDA ghostData + 256 * half + 1,Y
 STA ghostLine + 128 * half,X
NEXT
 INY
 INY
 INX
 BPL span
 RTS
}

\ ******************************************************************************
\       Name: SetUpGhost
\       Type: Subroutine
\   Category: Start-up
\    Summary: Keep the ghost that was given if it is the record's. If not, make
\             one that drives the racing line: in the record's time, or with no
\             record at the track's own speeds
\ ******************************************************************************

.SetUpGhost
{
 SEC                    \ The last segment's span, and its place in that
 LDA trackLength
 SBC #1
 TAY
 AND #GHOST_SPAN - 1
 TAX
 INX
 STX lastSpanSize
 LDA trackLength + 1
 CPY #&FF               \ Only a low byte of 0 has borrowed
 BNE high
 SBC #1
.high
 STA temp
 TYA
FOR shift, 1, 3
 LSR temp
 ROR A
NEXT
 STA lastSpan

 LDA sessionRecord + 1  \ The record in fields is what a ghost must add up to
 STA ghostLapTime + 1
 LSR A
 STA wanted + 1
 LDA sessionRecord
 STA ghostLapTime
 ROR A
 STA wanted

 JSR addUp
 BEQ chosen
 LDA #1                 \ First at the track's speeds, one field for one
 STA ghostShare
 STA ghostWhole
 LDA #0
 STA ghostShare + 1
 STA ghostWhole + 1
 JSR DriveLine
 LDA sessionRecord
 AND sessionRecord + 1
 CMP #HI(NO_TIME)
 BEQ chosen
 JSR addUp              \ Then again, stretched to the record's time
 LDX #1
.ratio
 LDA value,X
 STA ghostWhole,X
 LDA wanted,X
 STA ghostShare,X
 DEX
 BPL ratio
 JSR DriveLine

.chosen
 LDX lastSpan           \ The last span's line ends where the first's starts
 INX
 LDA ghostLine
 STA ghostLine,X
 RTS

.addUp                  \ Sum the ghost's times in value, and set Z if that is
                        \ the record
 LDX #0
 STX value
 STX value + 1
 DEX
.add                    \ Add up the spans' times
 INX
 LDA ghostTime,X
 CLC
 ADC value
 STA value
 BCC added
 INC value + 1
.added
 CPX lastSpan
 BNE add
 EOR wanted
 BNE differs
 LDA value + 1
 EOR wanted + 1
.differs
 RTS

.wanted                 \ The record, in fields
 SKIP 2
}

\ ******************************************************************************
\       Name: DriveLine
\       Type: Subroutine
\   Category: Start-up
\    Summary: Make the ghost a lap of the racing line
\ ------------------------------------------------------------------------------
\  Arguments: ghostShare, ghostWhole
\                       Its times are the track's, times the one over the other
\      Notes: A segment takes 256 fields over its knotSpeed. Both divisions are
\             done by counting, and both remainders carry on, so the lap adds up
\             exactly
\ ******************************************************************************

.DriveLine
{
 spare = gap            \ What is left of the 256s
 owed = placeFrom       \ What is left of the shares

 LDA #0
 STA spare
 STA owed
 STA owed + 1
 STA setUpIndex         \ The span

.segment
 LDX #GHOST
 JSR ReadKnot
 STA temp
 TYA
 AND #&7F
 STA factor
 LDX setUpIndex
 LDA objectSegmentLo + GHOST
 AND #GHOST_SPAN - 1
 BNE time
 STA ghostTime,X
 LDA temp               \ A knot has the line at its end: this span's middle
FOR shift, 1, 4
 LSR A
NEXT
 STA ghostLine,X
 TXA
 BEQ time
 JSR startLine

.time
 LDA temp
 STA temp + 1           \ For the next span's start
 LDA spare              \ This is less than the last speed, but may not be less
                        \ than this
.catchUp
 SEC
 SBC factor
 BCC field              \ The borrow is the segment's 256
 STA spare
 JSR oneField
 LDA spare
 JMP catchUp
.field                  \ Drive through the segment a field at a time
 STA spare
 JSR oneField
 LDA spare
 SEC
 SBC factor
 BCS field

 LDX #GHOST
 JSR StepForward
 BEQ lapped
 LDA objectSegmentLo + GHOST
 AND #GHOST_SPAN - 1
 BNE segment
 INC setUpIndex
 BNE segment            \ Always

.lapped
 LDX #0
.startLine
 LDA temp + 1
 AND #&F0
 ORA ghostLine,X
 STA ghostLine,X
 RTS

.oneField               \ Give span X its share of one field
 CLC
 LDA owed
 ADC ghostShare
 STA owed
 LDA owed + 1
 ADC ghostShare + 1
 STA owed + 1
.divide                 \ Count a field for each whole that is owed
 SEC
 LDA owed
 SBC ghostWhole
 TAY
 LDA owed + 1
 SBC ghostWhole + 1
 BCC counted
 STA owed + 1
 STY owed
 INC ghostTime,X
 BNE divide
 DEC ghostTime,X        \ Stop at 255
 BNE divide             \ Always
.counted
 RTS

.*ghostShare
 SKIP 2
.*ghostWhole
 SKIP 2
}
