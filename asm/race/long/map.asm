\ ******************************************************************************
\ Where a walker is on the map of a long lap. The world wraps every 2.5 km,
\ so AddStep carries each coordinate on into a further byte.
\ ******************************************************************************

.walkerTop              \ As far apart as the walkers' own coordinates
FOR byte, walkerX, walkerY + 1
 EQUB 0
NEXT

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
 JSR shrink
 PHA
 TXA
 CLC
 ADC #walkerZ - walkerX
 TAX
 JSR shrink
 TAX
 PLA
 RTS

.shrink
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
