\ ******************************************************************************
\ What putting a rival in the picture has in common with putting the ghost in.
\ ******************************************************************************

NEAREST_CAR   = 140     \ In 256ths of a segment; any nearer is alongside
LOOMING_SCALE = 80      \ At 8 m a car's wheels reach the bottom of the view
LARGEST_SCALE = 224

\ ******************************************************************************
\       Name: RangeCar
\       Type: Subroutine
\   Category: Scene
\    Summary: Find how far off a car is, the way the camera faces
\ ------------------------------------------------------------------------------
\  Arguments: A         The car
\    Returns: neighbour  The car
\             gap       Its progress and segments
\             C flag    Set if it is beyond the ring
\             A, sceneOffset  Otherwise, the segments from the player's to its
\ ******************************************************************************

.RangeCar
{
 STA neighbour
 TAY
 LDX #0
 BIT backwards
 BPL measure
 TAX
 LDY #0
.measure
 SEC                    \ From car X forwards to car Y. Most gaps are short,
 LDA carProgress,Y      \ and need no more of MeasureGap than this
 SBC carProgress,X
 STA gap
 LDA objectSegmentLo,Y
 SBC objectSegmentLo,X
 STA gap + 1
 LDA objectSegmentHi,Y
 SBC objectSegmentHi,X
 BEQ measured
 JSR MeasureGap
 LDA gap + 2
.measured
 CMP #1                 \ 256 segments or more
 BCS done
 LDA carProgress        \ Add one to the gap's segments if its fraction crosses
 EOR backwards          \ one more boundary
 ADC gap
 LDA gap + 1
 ADC #1                 \ And one because it needs the slot beyond it too
 BCS done
 CMP viewReach
 BCS done
 SBC #0                 \ The carry is clear, so this takes that one off
 STA sceneOffset
 CLC
.done
 RTS
}

\ ******************************************************************************
\       Name: ViewCar
\       Type: Subroutine
\   Category: Scene
\    Summary: Place a car in the world and project it, unless it is alongside
\ ------------------------------------------------------------------------------
\  Arguments: neighbour, gap, sceneOffset  From RangeCar
\    Returns: C flag    Set if it is alongside; otherwise as ViewObject
\             placeSlot  Its slot
\       Cost: About 1,700 cycles
\ ******************************************************************************

.ViewCar
{
 LDA gap + 1
 BNE ahead
 LDA #NEAREST_CAR
 CMP gap
 BCS done
.ahead
 LDX neighbour
 LDA carProgress,X
 STA placeProgress
 LDA carRacingLine,X
 STA placeLine
 LDA backwards          \ Backwards, its segment starts one further on
 LSR A
 LDA sceneOffset
 ADC #0
 JSR SlotAhead
 STA placeSlot
 JSR PlaceOnTrack
 JSR ViewObject
 CLC
.done
 RTS
}

\ ******************************************************************************
\       Name: AddCarShape
\       Type: Subroutine
\   Category: Scene
\    Summary: Add the car that ViewCar has projected, as a shape
\ ------------------------------------------------------------------------------
\ Any nearer than LOOMING_SCALE, a car would sink out of the view. Instead it
\ stays on the bottom line, and grows a quarter as fast.
\ ******************************************************************************

.AddCarShape
{
 LDA pointX + 1         \ More than 45 degrees to the side
 BNE done
 LDA scale + 1
 CMP #LOOMING_SCALE
 BCC sized
 CMP #LARGEST_SCALE
 BCC looming
 LDA #LARGEST_SCALE
.looming
 LSR A
 LSR A
 ADC #LOOMING_SCALE * 3 / 4
.sized
 LSR A                  \ Undo ViewObject's four times
 ROR scale
 STA value              \ Twice the scale is the car's length in pixels
 LSR A
 ROR scale
 STA scale + 1
 LDA floorLevel
 CMP pointLevel
 BCC standing
 STA pointLevel
.standing

\ Its nose is to one side by the sine of the angle between its heading and the
\ line of sight

 LDA #0
 STA value + 1
 LDX placeSlot
 LDA ringHeading,X
 SEC
 SBC yaw + 1
 JSR Resolve
 LDA #SHAPE_CAR
 JSR AddShape
 LDA value
 STA spriteWidth,Y

.*DressCar              \ Give sprite Y the livery of the car in neighbour
 LDA neighbour          \ Its number's lowest bits choose that
 ASSERT CAR_COUNT <= MIRRORED
 ORA #ON_ROAD
 STA spriteLook,Y       \ No car is LARGE
 ASSERT (LARGEST_SCALE / 4 + LOOMING_SCALE * 3 / 4) / 4 < 256 / 4
.done
 RTS
}
