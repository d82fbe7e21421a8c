\ ******************************************************************************
\ The stations: the places along each edge of the road that are projected. They
\ are close together nearby and sparse in the distance.
\ ******************************************************************************

\ ******************************************************************************
\       Name: stationStride
\       Type: Table
\   Category: Road edges
\    Summary: For each station: the spacing there, of which its slot is a
\             multiple so that it stays put as the car moves; and the width of a
\             kerb and of a plain line that ends there
\ ------------------------------------------------------------------------------
\ A width is a style's: 4 times an index into game/tables/screen.py's widths,
\ plus STYLE_WIDE for the five nearest kerbs.
\ ******************************************************************************

.stationStride
 EQUB 1, 1, 1, 1, 1, 2, 2, 4, 4, 8, 8, 32
.stationKerb
 EQUB 140, 140, 140, 140, 140, 12, 12, 8, 4, 0, 0, 0
.stationPlain
 EQUB 12, 12, 12, 12, 8, 4, 4, 0, 0, 0, 0, 0
.stationReuse           \ For the far ones: pictures to a projection, less one
 EQUB 1, 1, 3, 3, 7, 7

STATIONS = stationKerb - stationStride
FIRST_FAR = STATIONS - FAR_STATIONS
ASSERT STATIONS <= MAX_STATIONS

\ ******************************************************************************
\       Name: ChooseStations
\       Type: Subroutine
\   Category: Road edges
\    Summary: Fill stationSlot and stationOffset, if the player has changed
\             segment or turned round
\ ------------------------------------------------------------------------------
\ Each station after the first is at the next slot that is a multiple of its
\ stride, and the last is at the end of the ring.
\ ------------------------------------------------------------------------------
\    Returns: lastStation  The index of the furthest
\ ******************************************************************************

.ChooseStations
{
 LDA pictures           \ Forget each in turn, well before the ring reuses its
 AND #63                \ slot
 TAX
IF HAS_RIVALS
 ASSERT SEEN >= 2 * FAR_STATIONS
 CPX #SEEN              \ Likewise, keep each of Recall's records from growing
 BCS check              \ 256 pictures old, when it would seem fresh
 LDA pictures
 CMP seenIn,X
 BPL aged
 SBC #64
 STA seenIn,X
.aged
ENDIF
 CPX #2 * FAR_STATIONS
 BCS check
 LDA #&FF
 STA farPoint,X

.check
 LDA playerSlot         \ Count slots the way the camera faces
 EOR backwards
 LDX viewReach
 CMP stationsFor
 BNE choose
 CPX stationsFor + 1
 BEQ done
.choose                 \ Step out from the camera, stride by stride
 STA stationsFor
 STX stationsFor + 1
 LDY #0
 TYA
.next
 STA stationOffset,Y
 TAX
 JSR SlotAhead
 STA stationSlot,Y
 CPX viewReach
 BCS chosen
 INY
 TXA                    \ The last station's count of slots. The carry is clear
 ADC stationsFor        \ from CPX
 LDX stationStride,Y
 DEX
 STX temp               \ Setting the bits below the stride and adding 1 gives
 ORA temp               \ the next multiple of it
 SEC
 SBC stationsFor        \ Back to segments from the camera
 CLC
 ADC #1
 CPY #STATIONS - 1
 BEQ last
 CMP viewReach
 BCC next
.last
 LDA viewReach
 BNE next               \ Always
.chosen
 STY lastStation
.done
 RTS
}

\ ******************************************************************************
\       Name: ViewStation
\       Type: Subroutine
\   Category: Road edges
\    Summary: Call ViewPoint for a station of the edge being traced. A distant
\             one moves so little that each projection of it serves for several
\             pictures
\ ------------------------------------------------------------------------------
\  Arguments: Y         The station
\    Returns: As ViewPoint
\       Cost: About 370 cycles, as some calls reuse a projection
\ ******************************************************************************

.ViewStation
{
 LDA stationSlot,Y
 ORA edgePoints
 TAX
 CPY #FIRST_FAR
 BCS far
 JMP ViewPoint

.far
 TYA                    \ They take turns. The carry is set, which only shifts
 ADC pictures           \ whose turn it is
 AND stationReuse - FIRST_FAR,Y
 STA temp               \ 0 if it is this one's turn
 TYA                    \ The right edge's records follow the left's
 BIT edgeSide
 BPL sided
 CLC
 ADC #FAR_STATIONS
.sided
 TAY
 TXA                    \ Is the record still of this point? The last station
 ORA #1                 \ moves a slot at a time, which is too little to see
 CMP farPoint - FIRST_FAR,Y
 BEQ recorded
 CMP farPoint + 1 - FIRST_FAR,Y \ Or has it just been the next station?
 BNE project
 LDA temp
 BEQ project
 INY
.recorded               \ Use the record, unless it is this station's turn
 LDA temp
 BEQ project
 LDA farYawLo - FIRST_FAR,Y
 STA yaw
 LDA farYawHi - FIRST_FAR,Y
 STA yaw + 1
 LDA farPitch - FIRST_FAR,Y
 JMP ViewPitch

.project                \ Project it, and keep the result
 TXA
 ORA #1
 STA farPoint - FIRST_FAR,Y
 STY count
 JSR ProjectPoint
 LDY count
 LDA yaw
 STA farYawLo - FIRST_FAR,Y
 LDA yaw + 1
 STA farYawHi - FIRST_FAR,Y
 LDA pitch
 STA farPitch - FIRST_FAR,Y
 JMP ViewPitch
}

\ ******************************************************************************
\       Name: SegmentsTo
\       Type: Subroutine
\   Category: Road edges
\    Summary: The inverse of SlotAhead
\ ------------------------------------------------------------------------------
\  Arguments: A         A slot
\    Returns: A         The segments to it, the way the camera faces
\  Preserves: X, Y
\ ******************************************************************************

.SegmentsTo
 SEC
 SBC stationSlot
 EOR backwards          \ Negate the difference when facing backwards:
 SEC                    \ complement it, and subtract -1
 SBC backwards
 AND #RING_MASK
 RTS
