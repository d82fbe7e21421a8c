\ ******************************************************************************
\ From segment, progress and racing line to a point in the world.
\ ******************************************************************************

\ ******************************************************************************
\       Name: PlaceOnTrack
\       Type: Subroutine
\   Category: Position
\    Summary: Find the world point of a place in the ring
\ ------------------------------------------------------------------------------
\  Arguments: placeSlot, placeProgress, placeLine
\    Returns: X         The index of the point, which is the ring's spare slot
\       Cost: 850 to 1,500 cycles; a straight is the quicker
\ ******************************************************************************

.PlaceOnTrack
{
 LDX tailSlot           \ The slot behind the tail is never part of the road
 DEX
 TXA
 AND #RING_MASK
 STA temp + 1
 JSR FindHeight
 STA pointYHi,X
 TYA
 STA pointYLo,X
 LDX placeSlot

\ For x and then z, find the point on the racing line at each end of the
\ segment, and go placeProgress of the way from one to the other. The indexes
\ are X for this slot, temp for the next and temp+1 for the spare.

.axis
 JSR across
 STA placeFrom + 1
 STY placeFrom
 LDY temp               \ If both edges take the same step, but for rounding, so
 SEC                    \ does any line between them
 LDA pointXLo,Y
 SBC pointXLo,X
 STA value
 LDA pointXHi,Y
 SBC pointXHi,X
 STA value + 1
 SEC
 LDA pointXLo + LEFT_EDGE,Y
 SBC pointXLo + LEFT_EDGE,X
 STA count
 LDA pointXHi + LEFT_EDGE,Y
 SBC pointXHi + LEFT_EDGE,X
 CMP value + 1
 BNE bend
 LDA count
 SBC value
 CLC
 ADC #2
 CMP #5
 BCC along
.bend                   \ Otherwise take the step between the line's two points
 LDX temp
 JSR across
 TAX
 TYA
 SEC
 SBC placeFrom
 STA value
 TXA
 SBC placeFrom + 1
 STA value + 1
.along                  \ Go along it, and store the coordinate
 JSR MoveAlong
 STA pointXHi,X
 TYA
 STA pointXLo,X
 TXA
 EOR #Z_AXIS
 TAX
 BPL done               \ After z, this has taken Z_AXIS off again
 STX temp + 1
 ASL temp               \ Add it to the other two indexes as well
 SEC
 ROR temp
 LDA placeSlot
 ORA #Z_AXIS
 TAX
 BMI axis               \ Always

.across                 \ Return in (A Y) the point on placeLine between the two
                        \ edges at X
 SEC
 LDA pointXLo + LEFT_EDGE,X
 SBC pointXLo,X
 STA value
 LDA pointXHi + LEFT_EDGE,X
 SBC pointXHi,X
 STA value + 1
 LDA placeLine
 JSR Scale
 CLC
 ADC pointXLo,X
 TAY
 LDA value + 1
 ADC pointXHi,X
.done
 RTS
}

\ ******************************************************************************
\       Name: FindHeight
\       Type: Subroutine
\   Category: Position
\    Summary: Find the height of the road at placeSlot and placeProgress.
\             MoveAlong finishes any coordinate, from placeFrom and the step in
\             value
\ ------------------------------------------------------------------------------
\    Returns: A, Y      High and low bytes
\             temp      The next slot
\             X         Temp+1
\ ******************************************************************************

.FindHeight
 LDX placeSlot          \ Find the next slot, and the rise to it
 INX
 TXA
 AND #RING_MASK
 STA temp
 TAY
 LDX placeSlot
 LDA pointYLo,X
 STA placeFrom
 LDA pointYHi,X
 STA placeFrom + 1
 SEC
 LDA pointYLo,Y
 SBC placeFrom
 STA value
 LDA pointYHi,Y
 SBC placeFrom + 1
 STA value + 1          \ Falls through
.MoveAlong
 LDA value + 1
 ORA value
 BEQ add                \ Level, or along an axis: save the multiplication
 LDA placeProgress
 JSR Scale
.add
 CLC
 ADC placeFrom
 TAY
 LDA value + 1
 ADC placeFrom + 1
 LDX temp + 1
 RTS

\ ******************************************************************************
\       Name: RiseAhead
\       Type: Subroutine
\   Category: Position
\    Summary: Find how much the road rises over the two segments from the
\             player's, along the way that the car points
\ ------------------------------------------------------------------------------
\    Returns: value     The rise in units of height, times 240/256
\       Cost: About 200 cycles
\ ******************************************************************************

.RiseAhead
 LDA playerSlot
 TAX
 CLC
 ADC #2
 AND #RING_MASK
 TAY
 SEC
 LDA pointYLo,Y
 SBC pointYLo,X
 STA value
 LDA pointYHi,Y
 SBC pointYHi,X
 STA value + 1
 LDA heading + 1        \ The cosine of the car's angle to the road
 SEC
 SBC ringHeading,X
 CLC
 ADC #64
 JMP Resolve
