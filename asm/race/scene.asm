\ ******************************************************************************
\ Choosing what stands in the next picture: the starting lights, cars, trackside
\ marks and scenery, listed nearest first as sprites.
\ ******************************************************************************

CARS_TO_TRY   = 8       \ Some may turn out to be off to the side
NEAREST_CAR   = 110     \ In 256ths of a segment; a nearer one is beside the player
LARGEST_SCALE = 56      \ Cars grow no more once they are 2.8 m away
FURTHEST_MARK = 30      \ Segments
LIGHTS_LINE   = 62

\ ******************************************************************************
\       Name: ComposeScene
\       Type: Subroutine
\   Category: View
\    Summary: List the sprites
\ ------------------------------------------------------------------------------
\       Cost: About 1,700 cycles a car
\ ******************************************************************************


.ComposeScene
 LDA #0
 STA spriteCount
 JSR AddLights
 JSR AddCars
 JSR AddMarks

\ ******************************************************************************
\       Name: AddScenery
\       Type: Subroutine
\   Category: View
\    Summary: Add what stands on the skyline, which depends on the heading alone
\ ******************************************************************************


.AddScenery
{
 LDA #0
 STA yaw
 STA pointCrest
 STA scale
 LDA #FIXED_SCALE
 STA scale + 1
 LDX #SCENERY_COUNT - 1
.item
 LDA sceneryYaw,X
 STA yaw + 1
 SEC
 SBC heading + 1
 CLC
 ADC #23
 CMP #47
 BCS next
 JSR ViewYaw
 LDA sceneryLift,X
 CLC
 ADC floorLevel
 ADC nextSkyline
 STA pointLevel
 LDA sceneryShape,X
 JSR AddSprite
.next
 DEX
 BPL item
 RTS
}

\ ******************************************************************************
\       Name: AddLights
\       Type: Subroutine
\   Category: View
\    Summary: Add the starting lights while the countdown runs
\ ******************************************************************************


.AddLights
{
 LDA countdown
 BEQ done
 LDX #128
 STX pointClamped
 LDX #0
 STX pointCrest
 STX scale
 LDX #FIXED_SCALE
 STX scale + 1
 ASSERT LIGHT_TICKS = 32
 ROL A
 ROL A
 ROL A
 ROL A
 AND #3
 EOR #3
 CLC
 ADC #SHAPE_LIGHTS_0
 TAX
 LDA floorLevel
 ADC #LIGHTS_LINE
 STA pointLevel
 TXA
 JMP AddSprite
.done
 RTS
}

\ ******************************************************************************
\       Name: AddCars
\       Type: Subroutine
\   Category: View
\    Summary: Add the nearest cars that are in view
\ ******************************************************************************


.AddCars
{
 LDA lastCar
 BEQ done
 LDA playerIndex
 STA sceneIndex
 LDA #CARS_TO_TRY
 STA neighbours
 LDA spriteCount
 CLC
 ADC #CARS_IN_VIEW
 STA sceneCount

.car
 LDY sceneIndex
 BIT backwards
 BMI behind
 JSR IndexAhead
 STY sceneIndex
 STA neighbour
 TAY
 LDX #0
 BEQ measure
.done
 RTS
.behind
 JSR IndexBehind
 STY sceneIndex
 STA neighbour
 TAX
 LDY #0
.measure
 JSR MeasureGap
 LDA gap + 2
 BNE done
 LDX gap + 1
 BNE clear
 LDA gap
 CMP #NEAREST_CAR
 BCC next
.clear
 LDA carProgress        \ Whole segments from the player's to the car's
 EOR backwards
 CLC
 ADC gap
 TXA
 ADC #0
 BCS done
 STA sceneOffset
 ADC #1
 CMP viewReach
 BCS done
 BIT backwards
 BMI P% + 4
 LDA sceneOffset
 JSR SlotAhead
 STA placeSlot

 LDX neighbour
 LDA carProgress,X
 STA placeProgress
 LDA carRacingLine,X
 STA placeLine
 JSR PlaceOnTrack
 JSR ViewObject
 BCS next
 JSR AddCar
 LDA spriteCount
 CMP sceneCount
 BEQ done
.next
 DEC neighbours
 BNE car
 RTS
}

\ ******************************************************************************
\       Name: AddCar
\       Type: Subroutine
\   Category: View
\    Summary: Add the car just viewed, in as much detail as its size deserves
\ ------------------------------------------------------------------------------
\  Arguments: neighbour: the car
\             placeSlot: where it is
\ ******************************************************************************


.AddCar
{
 LDA scale + 1
 CMP #LARGEST_SCALE
 BCC sized
 LDA #LARGEST_SCALE
 STA scale + 1
.sized
 LDX #SHAPE_CAR_NEAR
 CMP #7
 BCS shaped
 LDX #SHAPE_CAR_MIDDLE
 CMP #3
 BCS shaped
 LDX #SHAPE_CAR_FAR
 LSR A
 BNE shaped
 LDX #SHAPE_CAR_SPECK
 LDY #2
 STY scale + 1
 STA scale
.shaped
 TXA
 JSR AddSprite
 LDX neighbour
 LDA carLivery,X
 STA spriteLivery,Y

 LDA scale + 1          \ Its nose is to one side by the sine of the angle
 CMP #3                 \ between its heading and the line of sight
 BCC done
 ASL A
 STA value
 LDA #0
 STA value + 1
 LDX placeSlot
 LDA ringHeading,X
 SEC
 SBC yaw + 1
 JSR Resolve
 LDY spriteCount
 LDA value
 STA spriteSkew - 1,Y
.done
 RTS
}

\ ******************************************************************************
\       Name: AddMarks
\       Type: Subroutine
\   Category: View
\    Summary: Add the corner boards and the start line
\ ******************************************************************************


.AddMarks
{
 LDA #0
 JSR SlotAhead
 LSR A
 LSR A
 STA sceneIndex
 LDA #FURTHEST_MARK / 4 + 1
 STA sceneCount
.bucket
 LDY sceneIndex
 LDA markKind,Y
 BEQ next
 STA neighbour
 LDA markSlot,Y
 STA placeSlot
 SEC
 SBC playerSlot
 BIT backwards
 BPL P% + 7
 EOR #&FF
 CLC
 ADC #2
 AND #RING_MASK
 STA sceneOffset
 CMP #2
 BCC next
 CMP viewReach
 BCS next
 JSR AddMark
.next
 LDA backwards
 ORA #1
 CLC
 ADC sceneIndex
 AND #MARK_BUCKETS - 1
 STA sceneIndex
 DEC sceneCount
 BNE bucket
 RTS
}

\ ******************************************************************************
\       Name: AddMark
\       Type: Subroutine
\   Category: View
\    Summary: Add one mark
\ ------------------------------------------------------------------------------
\  Arguments: neighbour: its kind
\             placeSlot: where it is
\ ******************************************************************************


.AddMark
{
 LDA neighbour
 CMP #MARK_START
 BEQ start
 BIT backwards
 BMI done               \ Boards face the traffic
 CMP #MARK_RIGHT
 BNE onRight
 LDA #LEFT_EDGE
 LDX #SHAPE_BOARD_RIGHT
 BNE stand
.onRight
 LDA #0
 LDX #SHAPE_BOARD_LEFT

.stand                  \ Shape X beside the edge in A
 STX shape
 STA edgePoints
 ORA placeSlot
 TAX
 JSR ViewObject
 BCS done
 LDA scale + 1
 CMP #32
 BCS done
 LDA shape
 JSR AddSprite
 LDA edgePoints
 EOR backwards
 AND #LEFT_EDGE
 CMP #1                 \ Stand it a metre back from the road
 LDA pointClamped
 BCS toLeft
 ADC scale + 1
 BCC moved
 RTS
.toLeft
 SBC scale + 1
 BCC done
.moved
 STA spriteX,Y
.done
 RTS

.start
 LDA #LEFT_EDGE
 LDX #SHAPE_FLAG
 JSR stand
 LDA pointClamped
 STA nearClamped
 LDA pointLevel
 STA nearLevel
 LDA #0
 LDX #SHAPE_FLAG
 JSR stand

 LDA pointClamped       \ The line's scale is half the distance between them
 SEC
 SBC nearClamped
 BCS P% + 4
 EOR #&FF
 LSR A
 STA scale + 1
 LDA pointClamped
 CLC
 ADC nearClamped
 ROR A
 STA pointClamped
 LDA pointLevel
 CLC
 ADC nearLevel
 ROR A
 STA pointLevel
 LDA #SHAPE_START_LINE
 JMP AddSprite
}

\ ******************************************************************************
\       Name: ViewObject
\       Type: Subroutine
\   Category: View
\    Summary: Project something that stands on the track
\ ------------------------------------------------------------------------------
\  Arguments: X: its point
\             sceneOffset: the segments to it
\    Returns: C flag: set if it is out of view; otherwise scale and pointCrest
\ ******************************************************************************


.ViewObject
{
 JSR ViewPoint
 LDY #0
 STY pointCrest
 SEC
 LDA pointX + 1
 BNE done
 JSR PointScale
 LDY lastStation        \ Find the stations either side of it
 LDA sceneOffset
.station
 DEY
 CMP stationOffset,Y
 BCC station
 LDA stationCrest,Y
 BNE P% + 5
 LDA stationCrest + 1,Y
 STA pointCrest
 CLC
.done
 RTS
}

\ ******************************************************************************
\       Name: AddSprite
\       Type: Subroutine
\   Category: View
\    Summary: Add a sprite at pointClamped and pointLevel, with scale and
\             pointCrest
\ ------------------------------------------------------------------------------
\  Arguments: A: its shape
\    Returns: Y: its index
\  Preserves: X
\ ******************************************************************************


.AddSprite
 LDY spriteCount
 CPY #MAX_SPRITES
 BCC P% + 3
 DEY                    \ If the list is full, the furthest gives way
 STA spriteShape,Y
 LDA pointClamped
 STA spriteX,Y
 LDA pointLevel
 STA spriteLevel,Y
 LDA pointCrest
 STA spriteCrest,Y
 LDA scale
 STA spriteScaleLo,Y
 LDA scale + 1
 STA spriteScaleHi,Y
 LDA #0
 STA spriteSkew,Y
 STA spriteLivery,Y
 INY
 STY spriteCount
 DEY
 RTS
