\ ******************************************************************************
\ The camera, and where on the screen a point in the world appears. Turning is a
\ subtraction of yaws and pitching a vertical shift: there are no matrices.
\ ******************************************************************************

EYE_HEIGHT  = 261       \ 1.25 metres
SHAKING_MPH = 8

\ ******************************************************************************
\       Name: AimCamera
\       Type: Subroutine
\   Category: Camera
\    Summary: Ride the camera over the road, and tip it with the slope
\ ------------------------------------------------------------------------------
\ At 50 pictures a second its halves are called apart: RideCamera finds the
\ height and pitch once a tick, and FrameView does the rest for each picture.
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
IF HAS_FIFTY
 JSR RideCamera
 JMP FrameView
ENDIF
.RideCamera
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

\ A rise of 7.5 is one line, so nine times the rise, added to three quarters of
\ the old pitch, settles on the right pitch in 256ths

 LDX #cameraPitch
 JSR LoadValue
 LDA #256 / 4
 JSR Scale
 JSR Negate
 JSR AddValue
 JSR RiseAhead
 LDX #cameraPitch
 JSR AddValue
 LDY #3
.double
 ASL value
 ROL value + 1
 DEY
 BNE double
IF HAS_FIFTY
 JMP AddValue
ELSE
 JSR AddValue           \ Then fall through
ENDIF
}

.FrameView
{
 LDX #0                 \ Off the road, a moving car shakes the view
 LDA overEdge
 BEQ shaken
 LDA mph
 CMP #SHAKING_MPH
 BCC shaken
 LDA ticks              \ A kerb rattles it by a line
 AND #1
 BIT onGrass
 BPL shake
 LDA fractionX          \ And grass throws it about by up to three
 EOR fractionZ
 AND #3
.shake
 TAX
.shaken
 LDA cameraPitch
 ASL A                  \ The carry rounds the pitch to a whole line
 TXA
 ADC cameraPitch + 1
 CLC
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
.ViewPitch
 EOR #LEVEL
 STA pointLevel
.ViewYaw
{
 SEC
 LDA yaw                \ viewLeft is the heading's high byte less an eighth of
 SBC heading            \ a turn, so this is the yaw from angle x 0
 AND #&C0
 STA pointX
 LDA yaw + 1
 SBC viewLeft
 LDY #0
 CMP #64                \ A quarter of a turn fits a byte of angle x
 BCS outside
 ORA pointX             \ Four pixels to each 256th of a turn: put the low
 ASL A                  \ byte's two bits on top, and rotate them to the bottom
 ADC #&80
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
