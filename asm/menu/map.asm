\ ******************************************************************************
\ The circuit's map, with a car going round it.
\
\ A map is a starting point and then steps to neighbouring sixels, two to a
\ byte (see game/menu_map.py). It is drawn off screen, so it never flickers.
\ ******************************************************************************

MAP_LEFT = SCREEN_COLUMNS - MAP_COLUMNS
MAP_TOP  = 3

\ ******************************************************************************
\       Name: StartMap
\       Type: Subroutine
\   Category: Map
\    Summary: Show the circuit's map, with the car on the start line
\ ******************************************************************************

.StartMap
 JSR ResetMapCar
                        \ Falls into AnimateMap

\ ******************************************************************************
\       Name: AnimateMap
\       Type: Subroutine
\   Category: Map
\    Summary: Draw the map again, and move its car on by one step
\ ******************************************************************************

.AnimateMap
{
 JSR ClearMap
 LDX circuit            \ Point at the map, which starts with x and y
 LDA mapLo,X
 STA pointer
 LDA mapHi,X
 STA pointer+1
 JSR fetch
 STA mapX
 JSR fetch
 STA mapY
 STY mapStep            \ fetch left Y at zero
 STY mapStep+1

.loop                   \ Each byte is two steps, low nibble first
 JSR fetch
 PHA
 AND #&0F
 JSR TakeStep
 PLA                    \ Leaves TakeStep's carry alone
 BCS drawn
 LSR A
 LSR A
 LSR A
 LSR A
 JSR TakeStep
 BCC loop

.drawn                  \ Show it, and move the car on
 JSR ShowMap
 INC mapCar
 BNE checkLap
 INC mapCar+1
.checkLap
 LDA mapCar             \ mapStep is now the length of the lap
 CMP mapStep
 LDA mapCar+1
 SBC mapStep+1
 BCC done
 JMP ResetMapCar
.done
 RTS

.fetch
 LDY #0
 LDA (pointer),Y
 INC pointer
 BNE done
 INC pointer+1
 RTS
}

\ ******************************************************************************
\       Name: TakeStep
\       Type: Subroutine
\   Category: Map
\    Summary: Draw the car if it is here, then step in direction A and draw the
\             line
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set if A was MAP_END instead
\ ******************************************************************************

.TakeStep
{
 CMP #MAP_END
 BCS done               \ No direction is as high
 PHA
 LDA mapStep
 CMP mapCar
 BNE step
 LDA mapStep+1
 CMP mapCar+1
 BNE step

 LDA #7                 \ The car is the eight sixels round this one
 STA slot
.around
 LDA slot
 JSR PlotNeighbour
 LDA slot
 EOR #4                 \ The opposite direction leads back
 JSR PlotNeighbour
 DEC slot
 BPL around

.step
 PLA
 JSR PlotNeighbour
 INC mapStep
 BNE counted
 INC mapStep+1
.counted
 CLC
.done
 RTS
}

\ ******************************************************************************
\       Name: PlotNeighbour
\       Type: Subroutine
\   Category: Map
\    Summary: Move one sixel in direction A, and light it
\ ******************************************************************************

.PlotNeighbour
{
 TAX                    \ Take the step
 LDA mapY
 CLC
 ADC mapStepY,X
 STA mapY
 TAY
 LDA mapX
 CLC
 ADC mapStepX,X
 STA mapX

 LDX cellRowLo,Y        \ Find its row of cells
 STX target
 LDX cellRowHi,Y
 STX target+1
 LSR A                  \ The cell, with C set for its right half
 TAX
 LDA leftSixel,Y
 BCC light
 LDA rightSixel,Y
.light
 PHA
 TXA
 TAY
 PLA
 ORA (target),Y
 STA (target),Y
 RTS
}

\ ******************************************************************************
\       Name: cellRowLo
\       Type: Variable
\   Category: Map
\    Summary: For each line of sixels: its row of cells, and its two bits in a
\             cell
\ ******************************************************************************

.cellRowLo
 FOR y, 0, MAP_ROWS * 3 - 1
  EQUB LO(mapBuffer + y DIV 3 * MAP_COLUMNS)
 NEXT
.cellRowHi
 FOR y, 0, MAP_ROWS * 3 - 1
  EQUB HI(mapBuffer + y DIV 3 * MAP_COLUMNS)
 NEXT
.leftSixel
 FOR row, 1, MAP_ROWS
  EQUB &01, &04, &10
 NEXT
.rightSixel
 FOR row, 1, MAP_ROWS
  EQUB &02, &08, &40
 NEXT

\ ******************************************************************************
\       Name: ClearMap
\       Type: Subroutine
\   Category: Map
\    Summary: Empty mapBuffer
\ ******************************************************************************

.ClearMap
{
 HALF = MAP_COLUMNS * MAP_ROWS / 2
 ASSERT HALF = INT(HALF) AND HALF < 256
 LDA #SIXELS_NONE
 LDX #HALF              \ X never reaches 0, hence the "- 1"
.loop
 STA mapBuffer - 1,X
 STA mapBuffer - 1 + HALF,X
 DEX
 BNE loop
 RTS
}

\ ******************************************************************************
\       Name: ShowMap
\       Type: Subroutine
\   Category: Map
\    Summary: Copy mapBuffer to the screen
\ ******************************************************************************

.ShowMap
{
 LDA #0
 STA slot
.loop                   \ Each row starts with the code for graphics
 LDA slot
 CLC
 ADC #MAP_TOP
 TAY
 LDX #MAP_LEFT - 1
 JSR MoveTo
 LDA #GRAPHIC + YELLOW
 JSR PutChar
 LDA slot               \ Then comes its part of the map
 POINT_AT mapBuffer, MAP_COLUMNS
 LDY #MAP_COLUMNS - 1
.copy
 LDA (pointer),Y
 STA (cursor),Y
 DEY
 BPL copy
 INC slot
 LDA slot
 CMP #MAP_ROWS
 BNE loop
 RTS
}

\ ******************************************************************************
\       Name: ResetMapCar
\       Type: Subroutine
\   Category: Map
\    Summary: Put the car at the first step after those that draw the start line
\ ******************************************************************************

.ResetMapCar
 LDA #MAP_LINE_STEPS
 STA mapCar
 LDA #0
 STA mapCar+1
 RTS
