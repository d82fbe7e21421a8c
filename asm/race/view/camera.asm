\ ******************************************************************************
\ The camera, and where on the screen a point in the world appears. Turning is a
\ subtraction of yaws and pitching a vertical shift: there are no matrices.
\ ******************************************************************************

EYE_HEIGHT = 261        \ 1.25 metres

\ ******************************************************************************
\       Name: AimCamera
\       Type: Subroutine
\   Category: Camera
\    Summary: Ride the camera over the road, and tip it with the slope
\ ------------------------------------------------------------------------------
\    Returns: cameraY   At the driver's eyes
\             floorLevel, ceilingLevel  The elevations of the view's bottom and
\                       top lines
\             levelBias  What turns an elevation into a line index
\             viewLeft  The high byte of the yaw at angle x 0
\             viewReach  The segments of the ring that lie ahead
\       Cost: About 640 cycles
\ ******************************************************************************

.AimCamera
{
 LDA playerSlot
 STA placeSlot
 LDA carProgress
 STA placeProgress
 JSR FindHeight         \ (A Y) is the road's height, and temp the next slot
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
 LDA heading + 1        \ The camera looks up the slope by the cosine of its
 SEC                    \ angle to the road
 SBC ringHeading,X
 CLC
 ADC #64
 JSR Resolve

\ A rise of 7.5 is one line, so nine times the rise, added to three quarters of
\ the old pitch, settles on the right pitch in 256ths

 LDY #3                 \ Eight times the rise, with the rise itself kept on the
                        \ stack

 LDA value
 PHA
 LDA value + 1
 PHA
.double
 ASL value
 ROL value + 1
 DEY
 BNE double
 LDA cameraPitch        \ A quarter of the old pitch
 STA temp
 LDA cameraPitch + 1
FOR shift, 1, 2
 CMP #&80               \ Copy the sign into the carry, to halve a signed word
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
 JSR AddValue           \ Add eight rises less that quarter
 PLA
 STA value + 1
 PLA
 STA value
 JSR AddValue           \ And the ninth rise

 LDA cameraPitch
 BIT onGrass
 BPL round
 EOR fractionX          \ Grass shakes the view by a line
 EOR fractionZ
.round
 ASL A                  \ The carry rounds the pitch to a whole line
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
 SBC #32                \ An eighth of a turn to the left
 STA viewLeft

 LDA segmentsAhead
 BIT backwards
 BPL facing
 EOR #&FF               \ Facing backwards, the rest of the ring is ahead
 CLC
 ADC #RING_SPAN + 2
.facing
 STA viewReach
 RTS
}

\ ******************************************************************************
\       Name: ViewPoint
\       Type: Subroutine
\   Category: Camera
\    Summary: Project a point and place it in the view. ViewPitch places yaw and
\             the pitch in A; ViewYaw places yaw alone
\ ------------------------------------------------------------------------------
\ ViewPoint falls through into ViewPitch, and that into ViewYaw.
\ ------------------------------------------------------------------------------
\  Arguments: X         The point
\    Returns: pointLevel  Its elevation
\             pointX    Its angle x, signed
\             A, pointClamped  The same, stopped at 0 and 255
\  Preserves: X
\       Cost: About 420 cycles, of which ViewYaw takes 60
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
 LDA yaw                \ viewLeft is the heading's high byte less an eighth of
 SBC heading            \ a turn, so this is the yaw from angle x 0
 STA pointX
 LDA yaw + 1
 SBC viewLeft
 LDY #0
 CMP #64                \ A quarter of a turn fits a byte of angle x
 BCS outside
 ASL pointX             \ Four pixels to each 256th of a turn
 ROL A
 ASL pointX
 ROL A
 STA pointX
 STY pointX + 1
 STA pointClamped
 RTS

.outside
 CMP #128 + 32          \ Beyond straight behind, it is to the left, and
 BCC signed             \ negative
 DEY
.signed
 STY pointX + 1
 ASL pointX
 ROL A
 ROL pointX + 1
 ASL pointX
 ROL A
 ROL pointX + 1
 STA pointX
 TYA                    \ Left (&FF) stops at 0, and right (0) at 255
 EOR #&FF
 STA pointClamped
 RTS
}

\ ******************************************************************************
\       Name: SlotAhead
\       Type: Subroutine
\   Category: Camera
\    Summary: Find the ring slot that lies some segments the way the camera
\             faces. 0 is the edge point just behind it
\ ------------------------------------------------------------------------------
\  Arguments: A         The segments
\    Returns: A         The slot
\  Preserves: X, Y
\ ******************************************************************************

.SlotAhead
 BIT backwards
 BPL facing
 EOR #&FF               \ Backwards it is 1 - A, as the point behind the camera
 CLC                    \ is then the next slot's
 ADC #2
.facing
 CLC
 ADC playerSlot
 AND #RING_MASK
 RTS
