\ ******************************************************************************
\ A car's place on the lap: section, segment in section, segment in lap, and
\ progress through the segment in 256ths. The routines that move a place are in
\ short/sections.asm and long/sections.asm.
\ ******************************************************************************

\ ******************************************************************************
\       Name: MeasureGap
\       Type: Subroutine
\   Category: Position
\    Summary: Find how far one car must go to reach another's place on the lap
\ ------------------------------------------------------------------------------
\  Arguments: X         The car behind
\             Y         The car in front
\    Returns: gap       Three bytes, in 256ths of a segment
\             C flag    Set if that is 16 segments or more
\             A         Otherwise, the gap in 16ths of a segment
\  Preserves: X, Y
\       Cost: 53 to 102 cycles
\ ******************************************************************************

.MeasureGap
{
 SEC
 LDA carProgress,Y
 SBC carProgress,X
 STA gap
 LDA objectSegmentLo,Y
 SBC objectSegmentLo,X
 STA gap + 1
 LDA objectSegmentHi,Y
 SBC objectSegmentHi,X
 STA gap + 2
 BCS ahead
 LDA gap + 1            \ The start line lies between them
 ADC trackLength        \ The carry is clear
 STA gap + 1
 LDA gap + 2
 ADC trackLength + 1
 STA gap + 2
 SEC
.ahead
 BNE done               \ On both paths, Z describes gap+2 and C is set
 LDA gap + 1
 CMP #16
 BCS done
 EOR gap                \ Take the middle eight bits, nibbles swapped
 AND #&0F
 EOR gap
 ASL A                  \ Swap them back. Each ASL, ADC, ROL rotates by two bits
 ADC #&80
 ROL A
 ASL A
 ADC #&80
 ROL A
 CLC
.done
 RTS
}

\ ******************************************************************************
\       Name: FindSpan
\       Type: Subroutine
\   Category: Position
\    Summary: Find which span of eight segments a car or a walker is in
\ ------------------------------------------------------------------------------
\  Arguments: X         The car
\    Returns: A         The span's low byte
\             temp      Its high byte, which is 0 in a lap that can be raced
\  Preserves: X, Y
\       Cost: 44 cycles
\ ******************************************************************************

.FindSpan
 LDA objectSegmentHi,X
 STA temp
 LDA objectSegmentLo,X
FOR shift, 1, 3
 LSR temp
 ROR A
NEXT
 RTS
