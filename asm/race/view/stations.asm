\ ******************************************************************************
\ The stations: the places along each edge of the road that are projected. They
\ are close together nearby and sparse in the distance.
\ ******************************************************************************

\ ******************************************************************************
\       Name: stationStride
\       Type: Table
\   Category: View
\    Summary: For each station: the spacing there, of which its slot is a
\             multiple so that it stays put as the car moves; and the width of a
\             kerb and of a plain line that ends there
\ ******************************************************************************


.stationStride
 EQUB 1, 1, 1, 1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 32
.stationKerb
 EQUB 140, 140, 140, 140, 140, 12, 12, 12, 8, 4, 4, 0, 0, 0
.stationPlain
 EQUB 12, 12, 12, 12, 8, 8, 4, 4, 0, 0, 0, 0, 0, 0
.stationReuse           \ For the far ones: pictures to a projection, less one
 EQUB 1, 1, 1, 3, 3, 3

STATIONS = stationKerb - stationStride
FIRST_FAR = STATIONS - FAR_STATIONS
ASSERT STATIONS <= MAX_STATIONS

\ ******************************************************************************
\       Name: ChooseStations
\       Type: Subroutine
\   Category: View
\    Summary: Fill stationSlot and stationOffset, if the player has changed
\             segment or turned round
\ ******************************************************************************


.ChooseStations
{
 LDA pictures           \ Forget each in turn, long before its slot is reused
 AND #15
 TAX
 CPX #2 * FAR_STATIONS
 BCS todo146
 LDA #&FF
 STA farPoint,X

.todo146
 LDA playerSlot         \ Count slots the way the camera faces
 EOR backwards
 LDX viewReach
 CMP stationsFor
 BNE choose
 CPX stationsFor + 1
 BEQ done
.choose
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
 TXA
 ADC stationsFor
 LDX stationStride,Y
 DEX
 STX temp
 ORA temp
 SEC
 SBC stationsFor
 CLC
 ADC #1
 CPY #STATIONS - 1
 BEQ last
 CMP viewReach
 BCC next
.last
 LDA viewReach
 BNE next
.chosen
 STY lastStation
.done
 RTS
}

\ ******************************************************************************
\       Name: ViewStation
\       Type: Subroutine
\   Category: View
\    Summary: Call ViewPoint for a station of the edge being traced. A distant
\             one moves so little that each projection of it serves for
\             several pictures
\ ------------------------------------------------------------------------------
\  Arguments: Y: the station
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
 TYA                    \ They take turns
 ADC pictures
 AND stationReuse - FIRST_FAR,Y
 STA temp
 TYA
 BIT edgeSide
 BPL todo147
 CLC
 ADC #FAR_STATIONS
.todo147
 TAY
 TXA
 CMP farPoint - FIRST_FAR,Y
 BNE project
 LDA temp
 BEQ project
 LDA farYawLo - FIRST_FAR,Y
 STA yaw
 LDA farYawHi - FIRST_FAR,Y
 STA yaw + 1
 LDA farPitch - FIRST_FAR,Y
 JMP ViewPitch

.project
 TXA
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
\   Category: Race
\    Summary: The inverse of SlotAhead
\ ------------------------------------------------------------------------------
\  Arguments: A: a slot
\    Returns: A: the segments to it, the way the camera faces
\  Preserves: X, Y
\ ******************************************************************************


.SegmentsTo
 SEC
 SBC stationSlot
 EOR backwards
 SEC
 SBC backwards
 AND #RING_MASK
 RTS
