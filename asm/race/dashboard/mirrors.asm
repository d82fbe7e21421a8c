\ ******************************************************************************
\ The mirrors. Each shows the nearest car behind on its side, from the gap and
\ the racing lines alone.
\ ******************************************************************************

MIRROR_RANGE = 144      \ In 16ths of a segment
MIRROR_LEFT  = DASHBOARD + MIRROR_ROW * ROW_BYTES + MIRROR_CELL * 8
MIRROR_RIGHT = MIRROR_LEFT + (COLUMNS - MIRROR_CELLS - 2 * MIRROR_CELL) * 8

\ ******************************************************************************
\       Name: ShowMirror
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Update the left mirror in even frames and the right in odd
\ ------------------------------------------------------------------------------
\ A mirror's state is a picture in the high nibble, 0 for none, and the cell at
\ which it is pasted in the low.
\ ******************************************************************************

.ShowMirror
{
 LDA dashboardTurn
 AND #1
 STA negate             \ Here this is the mirror: 0 for the left
 LDA lastCar
 BEQ empty
 BIT backwards
 BMI empty
 LDY playerIndex
 LDA #2                 \ Try the two cars behind
 STA neighbours
.car
 JSR IndexBehind        \ It must be within range
 STY guideIndex
 TAX
 LDY #0
 JSR MeasureGap
 BCS empty              \ A is the gap, unless it is too great for a byte
 CMP #MIRROR_RANGE
 BCS empty
 STA closeness
 LDA carRacingLine,X    \ How far out it is, on this mirror's side
 SEC
 SBC carRacingLine
 ROR A                  \ Half the difference, plus 128
 LDY negate
 BEQ outwards
 EOR #&FF
.outwards
 SEC
 SBC #128 - 12          \ One dead astern shows in both
 BCS found
 LDY guideIndex
 DEC neighbours
 BNE car
.empty
 LDA #0
 BEQ show               \ Always

.found
 LSR A                  \ Its cell, counting outwards
 LSR A
 LSR A
 LSR A
 CMP #MIRROR_CELLS - 1
 BCC inGlass
 LDA #MIRROR_CELLS - 2
.inGlass
 LDY negate
 BNE placed
 EOR #&FF               \ In the left mirror, outwards is leftwards
 CLC
 ADC #MIRROR_CELLS - 1
.placed
 LDY closeness          \ Its picture goes in the high nibble
 ORA #&10               \ Picture 1 is far
 CPY #72
 BCS show
 EOR #&30               \ Picture 2
 CPY #36
 BCS show
 ORA #&30               \ Picture 3 is near

.show
 LDX negate             \ Nothing is drawn unless the state has changed
 CMP mirrorState,X
 BEQ done
 PHA
 LDA mirrorState,X      \ Paste the empty picture over the old car
 AND #&0F
 JSR paste
 PLA
 LDX negate
 STA mirrorState,X

.paste                  \ Then fall through to paste the new one
 TAY                    \ Point at its cell, and copy its two cells there
 AND #&0F
 ASL A
 ASL A
 ASL A                  \ This leaves the carry clear
 ADC glassLo,X
 STA pointer
 LDA glassHi,X
 ADC #0
 STA pointer + 1
 TYA
 ORA #&0F               \ The last of the picture's 16 bytes
 TAX
 LDY #15
.byte
 LDA mirrorCars,X
 STA (pointer),Y
 DEX
 DEY
 BPL byte
.done
 RTS

.glassLo
 EQUB LO(MIRROR_LEFT), LO(MIRROR_RIGHT)
.glassHi
 EQUB HI(MIRROR_LEFT), HI(MIRROR_RIGHT)
}
