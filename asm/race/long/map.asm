\ ******************************************************************************
\ Where a walker is on the map of a long lap. The world wraps every 2.5 km,
\ so AddStep carries each coordinate on into a further byte.
\ short/map.asm has the same entry points.
\ ******************************************************************************

.walkerTop              \ As far apart as the walkers' own coordinates
FOR byte, walkerX, walkerY + 1
 EQUB 0
NEXT

\ ******************************************************************************
\       Name: ADD_HIGH_BYTE
\       Type: Macro
\   Category: Track
\    Summary: For AddStep: add A and the carry to the high byte of the
\             coordinate at X, and carry on into walkerTop
\ ******************************************************************************

MACRO ADD_HIGH_BYTE
 PHA
 ADC coordinate + 4,X
 STA coordinate + 4,X
 PLA
 ADC walkerTop - RING_HEAD,X
 STA walkerTop - RING_HEAD,X
ENDMACRO

\ ******************************************************************************
\       Name: MAP_PLAYER
\       Type: Macro
\   Category: Dashboard
\    Summary: Give the player's place in the form that FindMapPixel takes.
\             MAP_HEAD gives the place of the ring's head
\ ******************************************************************************

MACRO MAP_PLAYER
 LDX #RING_TAIL         \ Unlike the camera, it knows where it is in a long lap
 JSR PlaceOnLongMap
ENDMACRO

MACRO MAP_HEAD
 LDX #RING_HEAD
 JSR PlaceOnLongMap
ENDMACRO

\ ******************************************************************************
\       Name: PlaceOnLongMap
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Give a walker's place in the form that FindMapPixel takes
\ ------------------------------------------------------------------------------
\  Arguments: X         The walker
\    Returns: A, X      The high bytes of x and z, after trackMapShift halvings
\ ******************************************************************************

.PlaceOnLongMap
{
 JSR shrink             \ x, and then z
 PHA
 TXA
 CLC
 ADC #walkerZ - walkerX
 TAX
 JSR shrink
 TAX
 PLA
 RTS

.shrink                 \ Shift the top two bytes of a coordinate down
 LDA walkerTop - RING_HEAD,X
 STA temp
 LDA walkerX + 4 - RING_HEAD,X
 LDY trackMapShift
 BEQ done
.halve
 LSR temp               \ Only the low byte is wanted, so the sign is no matter
 ROR A
 DEY
 BNE halve
.done
 RTS
}
