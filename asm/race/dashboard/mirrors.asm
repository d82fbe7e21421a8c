\ ******************************************************************************
\ The mirrors. Each shows the nearest car behind on its side, from the gap and
\ the racing lines alone.
\ ******************************************************************************

MIRROR_GLASS = DASHBOARD + ROW_BYTES \ The row that they are in
MIRROR_RANGE = 144      \ In 16ths of a segment
MIRROR_CELLS = 6

\ ******************************************************************************
\       Name: ShowMirror
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Update the left mirror in even frames and the right in odd
\ ******************************************************************************


.ShowMirror
{
 LDA dashboardTurn
 AND #1
 STA negate
 LDA lastCar
 BEQ empty
 BIT backwards
 BMI empty
 LDY playerIndex
 LDA #2
 STA neighbours
.car
 JSR IndexBehind
 STY guideIndex
 TAX
 LDY #0
 JSR MeasureGap
 BCS empty
 CMP #MIRROR_RANGE
 BCS empty
 STA closeness
 LDA carRacingLine,X    \ How far out it is, on this mirror's side
 SEC
 SBC carRacingLine
 ROR A
 LDY negate
 BEQ todo55
 EOR #&FF
.todo55
 SEC
 SBC #128 - 12          \ One dead astern shows in both
 BCS found
 LDY guideIndex
 DEC neighbours
 BNE car
.empty
 LDA #0
 BEQ show

.found
 LSR A
 LSR A
 LSR A
 LSR A
 CMP #MIRROR_CELLS - 1
 BCC todo56
 LDA #MIRROR_CELLS - 2
.todo56
 LDY negate
 BNE todo57
 EOR #&FF
 CLC
 ADC #MIRROR_CELLS - 1
.todo57
 LDY closeness          \ Its picture goes in the high nibble
 ORA #&10
 CPY #72
 BCS show
 EOR #&30
 CPY #36
 BCS show
 ORA #&30

.show
 LDX negate
 CMP mirrorState,X
 BEQ done
 PHA
 LDA mirrorState,X
 AND #&0F
 JSR paste
 PLA
 LDX negate
 STA mirrorState,X

.paste
 TAY
 AND #&0F
 ASL A
 ASL A
 ASL A
 ADC glassLo,X
 STA pointer
 LDA glassHi,X
 ADC #0
 STA pointer + 1
 TYA
 ORA #&0F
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
 EQUB LO(MIRROR_GLASS + 8), LO(MIRROR_GLASS + (COLUMNS - 1 - MIRROR_CELLS) * 8)
.glassHi
 EQUB HI(MIRROR_GLASS + 8), HI(MIRROR_GLASS + (COLUMNS - 1 - MIRROR_CELLS) * 8)
}
