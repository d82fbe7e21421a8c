\ ******************************************************************************
\ What moves in the cockpit: the rev counter, the wheel and the front tyres. A
\ dashboard without a cockpit has a mark that slides with the steering.
\ ******************************************************************************

REV_BAR    = DASHBOARD + REV_CELL * 8 + 2
REV_RED    = REV_LIGHTS * 4 DIV 5 \ The first red light
WHEEL_MARK = DASHBOARD + 12 * 8 + 5

\ ******************************************************************************
\       Name: ShowRevs
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Light or put out up to two lights of the rev counter
\ ******************************************************************************

.ShowRevs
{
 LDA #REV_LIGHTS + 1
 LDY revs
 JSR Multiply
 STA count
 JSR change             \ Run what follows twice: once as a subroutine, and once
.change                 \ by falling in
 LDX revLights
 CPX count
 BEQ done
 INC revLights
 BCC flip
 DEX
 STX revLights
.flip                   \ Light X goes on if it is off, and off if it is on
 LDY #INK_BACKDROP
 CPX #REV_RED
 BCC inked
 LDY #INK_RED
.inked
 STY ink
 TXA
IF HAS_COCKPIT
 LSR A                  \ Two to a cell
 LDY #&CC
 BCC masked
 LDY #&33
.masked
ELSE
 LDY #&EE
ENDIF
 ASL A
 ASL A
 ASL A
 TAX
 TYA
 AND ink
 EOR REV_BAR,X
FOR line, 0, 3
 STA REV_BAR + line,X
NEXT
.done
 RTS
}

\ ******************************************************************************
\       Name: ShowSteering
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Turn the wheel and roll the tyres, or else move the steering mark
\ ------------------------------------------------------------------------------
\ The wheel has three grips, each drawn and rubbed out by changing the rim's
\ white to red and back. wheelMark is the first grip's place on the rim, plus 1,
\ and so 0 until there is one.
\ ------------------------------------------------------------------------------
\       Cost: 200 cycles, and 750 more when the wheel moves
\ ******************************************************************************

.ShowSteering
{
IF HAS_COCKPIT
 LDA #INK_BLACK
 JSR tread
 LDA carProgress        \ A line for each 57 cm. At speed this is a blur, as it
 ASL A                  \ should be
 ASL A
 ROL A
 ROL A
 AND #3
 EOR #3
 STA tread + 1
 LDA #INK_WHITE
 JSR tread

 LDA steering
 EOR #128               \ From signed to 0 to 255
 LDY #WHEEL_STEPS
 JSR Multiply
 CLC
 ADC #1
 LDX wheelMark
 STA wheelMark
 BEQ drawn
 CPX wheelMark
 BEQ done
 JSR grips
.drawn
 LDX wheelMark
.grips
 LDA #3
 STA count
.grip
 LDA rimLo - 1,X
 STA pointer
 LDA rimHi - 1,X
 STA pointer + 1
 LDY #GRIP_LINES - 1
.line
 LDA (pointer),Y
 EOR rimBits - 1,X
 STA (pointer),Y
 DEY
 BPL line
 TXA
 CLC
 ADC #GRIP_SPACING
 TAX
 DEC count
 BNE grip
.done
 RTS

.tread
 LDX #0                 \ Rewritten above
FOR cell, TREAD_CELL, TREAD_CELL + TREAD_CELLS - 1
 FOR side, 0, 1
  column = cell + side * (COLUMNS - 1 - 2 * cell)
  STA DASHBOARD + column * 8 + 4,X
  STA DASHBOARD + ROW_BYTES + column * 8,X
 NEXT
NEXT
 RTS
ELSE
 LDA #INK_BLACK         \ Rub out the old mark
 JSR draw
 LDA steering
 EOR #128               \ From signed to 0 to 255, and then to one of 16 cells
 LSR A
 AND #&78
 STA wheelMark
 LDA #INK_WHITE AND &CC \ Then fall through to draw the new one
.draw
 LDX wheelMark
 STA WHEEL_MARK,X
 STA WHEEL_MARK + 1,X
 RTS
ENDIF
}
