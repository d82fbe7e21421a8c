\ ******************************************************************************
\ The live map: the circuit in green, and the player as a white dot.
\ ******************************************************************************

MAP_CORNER = DASHBOARD + TEXT_ROW * ROW_BYTES + MAP_CELL * 8

\ ******************************************************************************
\       Name: MoveMapDot
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Put back what the dot covered, and draw it where the player is
\ ******************************************************************************

.MoveMapDot
 LDY #0
 LDA mapDot + 2         \ The bits that were flipped to draw it
 EOR (mapDot),Y
 STA (mapDot),Y
 MAP_PLAYER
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
\  Arguments: A, X      The high bytes of x and z
\    Returns: mapDot    The byte's address
\             A         The pixel's bits
\             Y         0
\ ******************************************************************************

.FindMapPixel
 SEC
 SBC trackMapWest
 LDY trackMapScale
 JSR Multiply
 LSR A                  \ A pixel is twice as wide as a line is high
 CMP #MAP_WIDTH
 BCC across
 LDA #MAP_WIDTH - 1     \ A circuit too wide for the map stays on its edge
.across
 PHA
 AND #&FC               \ Eight bytes for each four pixels
 ASL A
 STA mapDot
 STX temp
 LDA trackMapNorth      \ North is up
 SEC
 SBC temp
 LDY trackMapScale
 JSR Multiply
 CMP #MAP_HEIGHT
 BCC down
 LDA #MAP_HEIGHT - 1
.down
 TAY                    \ The line within its cell
 AND #7
 ORA mapDot
 STA mapDot             \ And the row of cells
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
 PLA                    \ The pixel within its byte
 AND #3
 TAY
 LDA pixelsBefore,Y     \ All the bits but the pixel's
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
