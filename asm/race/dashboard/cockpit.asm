\ ******************************************************************************
\ What moves in the cockpit: the rev counter, the wheel and the front tyres.
\
\ The first two are made of patches: a byte's width of a few lines, which is
\ shown by flipping some of its bits and hidden by flipping them again.
\ dashboard/tables.asm lists the rev counter's, and then the rim's.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ShowRevs
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Light or put out up to two lights of the rev counter
\ ------------------------------------------------------------------------------
\       Cost: 140 cycles, and 90 for each light that changes
\ ******************************************************************************

.ShowRevs
{
 LDA #REV_LIGHTS + 1    \ How many should be lit
 LDY revs
 JSR Multiply
 STA count
 JSR change             \ Run what follows twice: once as a subroutine, and once
.change                 \ by falling in
 LDX revLights
 CPX count
 BEQ flipped
 INC revLights
 BCC flip
 DEX
 STX revLights
.flip
 LDY #LIGHT_LINES - 1
 BNE FlipPatch          \ Always
}

\ ******************************************************************************
\       Name: ShowSteering
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Roll the tyres, and move the wheel's marker. FlipMarker shows or
\             hides the marker whose left half is patch X
\ ------------------------------------------------------------------------------
\       Cost: 200 cycles, and 400 more when the wheel moves
\ ******************************************************************************

.ShowSteering
{
IF TREAD_CELLS > 0
.tread
 LDX #0                 \ Rewritten below. Rub out the lines across the tyres
 LDA tyreInk,X
 JSR DrawTread
 LDA carProgress        \ Draw them a line further on for each 57 cm. At speed
 ASL A                  \ this is a blur, as it should be
 ASL A
 ROL A
 ROL A
 AND #3
 EOR #3
 STA tread + 1
 TAX
 LDA #TREAD_INK
 JSR DrawTread
ENDIF

 ASSERT WHEEL_STEPS = 9
 LDA steering           \ From signed to 0 to 255, and then to the nearest 32
 EOR #128
FOR shift, 1, 5
 LSR A
NEXT
 ADC #REV_LIGHTS        \ The last bit shifted out rounds it
 CMP wheelMark
 BEQ flipped
 LDX wheelMark
 STA wheelMark
 JSR FlipMarker
 LDX wheelMark          \ Then fall through to show the new one
.*FlipMarker
 JSR half
 INX
.half
 LDY #MARKER_LINES - 1  \ Falls through into FlipPatch
}

\ ******************************************************************************
\       Name: FlipPatch
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Show a patch if it is hidden, or else hide it
\ ------------------------------------------------------------------------------
\  Arguments: X         The patch
\             Y         Its lines, less one
\  Preserves: X
\ ******************************************************************************

.FlipPatch
{
 LDA patchLo,X
 STA pointer
 LDA patchHi,X
 STA pointer + 1
.line
 LDA (pointer),Y
 EOR patchBits,X
 STA (pointer),Y
 DEY
 BPL line
.*flipped
 RTS
}

IF TREAD_CELLS > 0

\ ******************************************************************************
\       Name: DrawTread
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Draw two lines across each front tyre, in ink A, X lines down
\ ******************************************************************************

.DrawTread
FOR cell, TREAD_CELL, TREAD_CELL + TREAD_CELLS - 1
 FOR side, 0, 1
  column = cell + side * (COLUMNS - 1 - 2 * cell)
  STA DASHBOARD + column * 8 + 4,X
  STA DASHBOARD + ROW_BYTES + column * 8,X
 NEXT
NEXT
 RTS

ENDIF
