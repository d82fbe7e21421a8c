\ ******************************************************************************
\ The camera, and where on the screen a point in the world appears. Turning is a
\ subtraction of yaws and pitching a vertical shift: there are no matrices.
\ ******************************************************************************

EYE_HEIGHT = 261        \ 1.25 metres

\ ******************************************************************************
\       Name: AimCamera
\       Type: Subroutine
\   Category: View
\    Summary: Ride the camera over the road, and tip it with the slope
\ ******************************************************************************


.AimCamera
{
 LDA playerSlot
 STA placeSlot
 LDA carProgress
 STA placeProgress
 JSR FindHeight
 TAX
 TYA
 CLC
 ADC #LO(EYE_HEIGHT)
 STA cameraY
 TXA
 ADC #HI(EYE_HEIGHT)
 STA cameraY + 1

 LDX playerSlot         \ The rise over two segments
 LDY temp
 INY
 TYA
 AND #RING_MASK
 TAY
 SEC
 LDA pointYLo,Y
 SBC pointYLo,X
 STA value
 LDA pointYHi,Y
 SBC pointYHi,X
 STA value + 1
 LDA heading + 1
 SEC
 SBC ringHeading,X
 CLC
 ADC #64
 JSR Resolve

\ A rise of 7.5 is one line, so nine times the rise, added to three quarters of
\ the old pitch, settles on the right pitch in 256ths

 LDY #3

 LDA value
 PHA
 LDA value + 1
 PHA
.double
 ASL value
 ROL value + 1
 DEY
 BNE double
 LDA cameraPitch
 STA temp
 LDA cameraPitch + 1
FOR shift, 1, 2
 CMP #&80
 ROR A
 ROR temp
NEXT
 STA temp + 1
 SEC
 LDA value
 SBC temp
 STA value
 LDA value + 1
 SBC temp + 1
 STA value + 1
 LDX #cameraPitch
 JSR AddValue
 PLA
 STA value + 1
 PLA
 STA value
 JSR AddValue

 LDA cameraPitch
 BIT onGrass
 BPL todo89
 EOR fractionX          \ Grass shakes the view by a line
 EOR fractionZ
.todo89
 ASL A
 LDA cameraPitch + 1
 ADC #LEVEL - HORIZON_LINE
 STA floorLevel
 CLC
 ADC #DRAWN_LINES - 1
 STA ceilingLevel
 LDA viewBase
 SEC
 SBC floorLevel
 STA levelBias
 SEC
 LDA heading + 1
 SBC #32
 STA viewLeft

 LDA segmentsAhead
 BIT backwards
 BPL facing
 EOR #&FF
 CLC
 ADC #RING_SPAN + 2
.facing
 STA viewReach
 RTS
}

\ ******************************************************************************
\       Name: ViewPoint
\       Type: Subroutine
\   Category: View
\    Summary: Project a point and place it in the view. ViewPitch places yaw and
\             the pitch in A; ViewYaw places yaw alone
\ ------------------------------------------------------------------------------
\  Arguments: X: the point
\    Returns: pointLevel: its elevation
\             pointX: its angle x, signed
\             A, pointClamped: the same, stopped at 0 and 255
\  Preserves: X
\ ******************************************************************************


.ViewPoint
 JSR ProjectPoint
 LDA pitch
.ViewPitch
 EOR #LEVEL
 STA pointLevel
.ViewYaw
{
 SEC
 LDA yaw
 SBC heading
 STA pointX
 LDA yaw + 1
 SBC viewLeft
 LDY #0
 CMP #64
 BCS outside
 ASL pointX
 ROL A
 ASL pointX
 ROL A
 STA pointX
 STY pointX + 1
 STA pointClamped
 RTS

.outside
 CMP #128 + 32
 BCC todo90
 DEY
.todo90
 STY pointX + 1
 ASL pointX
 ROL A
 ROL pointX + 1
 ASL pointX
 ROL A
 ROL pointX + 1
 STA pointX
 TYA
 EOR #&FF
 STA pointClamped
 RTS
}

\ ******************************************************************************
\       Name: SlotAhead
\       Type: Subroutine
\   Category: View
\    Summary: Find the ring slot that lies some segments the way the camera
\             faces. 0 is the edge point just behind it
\ ------------------------------------------------------------------------------
\  Arguments: A: the segments
\    Returns: A: the slot
\  Preserves: X, Y
\ ******************************************************************************


.SlotAhead
 BIT backwards
 BPL todo91
 EOR #&FF
 CLC
 ADC #2
.todo91
 CLC
 ADC playerSlot
 AND #RING_MASK
 RTS
