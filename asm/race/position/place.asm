\ ******************************************************************************
\ From segment, progress and racing line to a point in the world.
\ ******************************************************************************

\ ******************************************************************************
\       Name: BETWEEN
\       Type: Macro
\   Category: Position
\    Summary: Set value to the point a fraction of the way from one coordinate
\             to another
\ ------------------------------------------------------------------------------
\  Arguments: X         The index of both
\             fraction  A zero-page byte
\ ******************************************************************************

MACRO BETWEEN lo, offset, fraction
 SEC
 LDA lo + offset,X
 SBC lo,X
 STA value
 LDA lo + 2 * RING_SLOTS + offset,X
 SBC lo + 2 * RING_SLOTS,X
 STA value + 1
 LDA fraction
 JSR Scale
 CLC
 LDA value
 ADC lo,X
 STA value
 LDA value + 1
 ADC lo + 2 * RING_SLOTS,X
 STA value + 1
ENDMACRO

\ ******************************************************************************
\       Name: FIND_AXIS
\       Type: Macro
\   Category: Position
\    Summary: Work out x or z for PlaceOnTrack
\ ------------------------------------------------------------------------------
\  Arguments: temp, temp+1  The next slot, and the scratch slot
\             count         0 if the segment is straight
\ ******************************************************************************

MACRO FIND_AXIS lo, across
 hi = lo + 2 * RING_SLOTS

\ Find the point on the racing line at each end of the segment, and go
\ placeProgress of the way from one to the other

 LDX placeSlot
 JSR across
 STA placeBase + 1
 LDA value
 STA placeBase
 LDY temp
 LDA count
 BNE bend
 SEC                    \ Parallel edges: either gives the step
 LDA lo,Y
 SBC lo,X
 STA value
 LDA hi,Y
 SBC hi,X
 JMP along
.bend
 LDX temp
 JSR across
 SEC
 LDA value
 SBC placeBase
 STA value
 LDA value + 1
 SBC placeBase + 1
.along
 JSR MoveAlong
 STA hi,X
 TYA
 STA lo,X
ENDMACRO

\ ******************************************************************************
\       Name: PlaceOnTrack
\       Type: Subroutine
\   Category: Position
\    Summary: Find the world point of a place in the ring
\ ------------------------------------------------------------------------------
\  Arguments: placeSlot, placeProgress, placeLine
\    Returns: X         The index of the point, which is the ring's spare slot
\       Cost: 760 to 1,500 cycles; a straight is the quicker
\ ******************************************************************************

.PlaceOnTrack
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
 LDY temp
 LDA ringHeading,X      \ Zero if both ends have the same heading
 EOR ringHeading,Y
 STA count
 FIND_AXIS pointXLo, acrossX
 FIND_AXIS pointZLo, acrossZ
 RTS

.acrossX                \ The point on placeLine between slot X's two edges
 BETWEEN pointXLo, LEFT_EDGE, placeLine
 RTS
.acrossZ
 BETWEEN pointZLo, LEFT_EDGE, placeLine
 RTS

\ ******************************************************************************
\       Name: FindHeight
\       Type: Subroutine
\   Category: Position
\    Summary: Find the height of the road at placeSlot and placeProgress.
\             MoveAlong finishes any coordinate, from placeBase and the step in
\             A and value
\ ------------------------------------------------------------------------------
\    Returns: A, Y      High and low bytes
\             temp      The next slot
\             X         Temp+1
\ ******************************************************************************

.FindHeight
 LDX placeSlot
 INX
 TXA
 AND #RING_MASK
 STA temp
 TAY
 LDX placeSlot
 LDA pointYLo,X
 STA placeBase
 LDA pointYHi,X
 STA placeBase + 1
 SEC
 LDA pointYLo,Y
 SBC placeBase
 STA value
 LDA pointYHi,Y
 SBC placeBase + 1
                        \ Falls through into MoveAlong
.MoveAlong
 STA value + 1
 ORA value
 BEQ add                \ Level, or along an axis: save the multiplication
 LDA placeProgress
 JSR Scale
.add
 CLC
 LDA value
 ADC placeBase
 TAY
 LDA value + 1
 ADC placeBase + 1
 LDX temp + 1
 RTS
