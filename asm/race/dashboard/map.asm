\ ******************************************************************************
\ The live map: the circuit in green, and the player as a white dot.
\ ******************************************************************************

MAP_CORNER = DASHBOARD + TEXT_ROW * ROW_BYTES + 18 * 8
MAP_WIDTH  = 20         \ Pixels
MAP_HEIGHT = 32         \ Lines

\ ******************************************************************************
\       Name: MoveMapDot
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Put back what the dot covered, and draw it where the player is
\ ******************************************************************************


.MoveMapDot
 LDY #0
 LDA mapDot + 2
 EOR (mapDot),Y
 STA (mapDot),Y
 LDA cameraX + 1
 LDX cameraZ + 1
 JSR FindMapPixel
 STA temp
 LDA (mapDot),Y         \ Keep the bits that turn the pixel white
 EOR #INK_WHITE
 AND temp
 STA mapDot + 2
 EOR (mapDot),Y
 STA (mapDot),Y
 RTS

\ ******************************************************************************
\       Name: FindMapPixel
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Find a place on the map
\ ------------------------------------------------------------------------------
\  Arguments: A, X: the high bytes of x and z
\    Returns: mapDot: the byte's address
\             A: the pixel's bits
\             Y: 0
\ ******************************************************************************


.FindMapPixel
 SEC
 SBC trackMapWest
 LDY trackMapScale
 JSR Multiply
 LSR A                  \ A pixel is twice as wide as a line is high
 CMP #MAP_WIDTH
 BCC todo53
 LDA #MAP_WIDTH - 1
.todo53
 PHA
 AND #&FC
 ASL A
 STA mapDot
 STX temp
 LDA trackMapNorth
 SEC
 SBC temp
 LDY trackMapScale
 JSR Multiply
 CMP #MAP_HEIGHT
 BCC todo54
 LDA #MAP_HEIGHT - 1
.todo54
 TAY
 AND #7
 ORA mapDot
 STA mapDot
 TYA
 LSR A
 LSR A
 LSR A
 TAY
 CLC
 LDA mapRowLo,Y
 ADC mapDot
 STA mapDot
 LDA mapRowHi,Y
 ADC #0
 STA mapDot + 1
 PLA
 AND #3
 TAY
 LDA pixelsBefore,Y
 ORA pixelsAfter,Y
 EOR #&FF
 LDY #0
 RTS

.mapRowLo
FOR row, 0, 3
 EQUB LO(MAP_CORNER + row * ROW_BYTES)
NEXT
.mapRowHi
FOR row, 0, 3
 EQUB HI(MAP_CORNER + row * ROW_BYTES)
NEXT
