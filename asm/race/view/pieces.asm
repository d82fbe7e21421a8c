\ ******************************************************************************
\ Turning the straight piece between two stations into an angle x for each line.
\ ******************************************************************************

\ ******************************************************************************
\       Name: WidenTop
\       Type: Subroutine
\   Category: View
\    Summary: Move the edge's top line out to the latest point, so that distant
\             road that runs across the view is not lost between two lines
\ ******************************************************************************


.WidenTop
{
 LDA edgeTop
 CMP floorLevel
 BCC done
 CLC
 ADC edgeBias
 TAX
 LDA pointClamped
 CMP edgeX,X
 ROR A
 EOR edgeSide
 BMI done
 LDA pointClamped
 STA edgeX,X
.done
 RTS
}

\ ******************************************************************************
\       Name: ExtendEdge
\       Type: Subroutine
\   Category: View
\    Summary: Carry the edge straight up to pointLevel. FillEdge does the same
\             from index X down to edgeStop
\ ------------------------------------------------------------------------------
\  Arguments: A: the angle x
\ ******************************************************************************


.ExtendEdge
{
 LDX edgeTop
 CPX pointLevel
 BCS done
 PHA
 JSR RaiseTop
 PLA
.*FillEdge
 STA edgeX,X
 DEX
 CPX edgeStop
 BNE FillEdge
.done
 RTS
}

\ ******************************************************************************
\       Name: RaiseTop
\       Type: Subroutine
\   Category: View
\    Summary: Move edgeTop up to pointLevel, or to the top of the view
\ ------------------------------------------------------------------------------
\    Returns: X: the index of the new top
\             edgeStop: of the old
\ ******************************************************************************


.RaiseTop
 LDA edgeTop
 CLC
 ADC edgeBias
 STA edgeStop
 LDA pointLevel
 CMP ceilingLevel
 BCC todo112
 LDA ceilingLevel
.todo112
 STA edgeTop
 CLC
 ADC edgeBias
 TAX
 RTS

\ ******************************************************************************
\       Name: TracePiece
\       Type: Subroutine
\   Category: View
\    Summary: Join the latest point to the one before, on the lines above
\             edgeTop. It works downwards, so that it can simply stop where it
\             is hidden
\ ------------------------------------------------------------------------------
\       Cost: About 440 cycles
\ ******************************************************************************


.TracePiece
{
 LDA pointClamped
 EOR nearClamped
 BMI shows
 LDA pointClamped
 CMP #OFF_LEFT
 BCS todo113
 LDX nearClamped
 CPX #OFF_LEFT
 BCC ExtendEdge
.todo113
 CMP #OFF_RIGHT + 1
 BCC shows
 LDX nearClamped
 CPX #OFF_RIGHT + 1
 BCS ExtendEdge

.shows
 LDY station            \ Stripes alternate along the road
 LDX stationSlot,Y
 LDA ringLine,X
 AND edgeKerb
 BEQ plain
 TXA
 AND stationStride,Y
 BEQ todo114
 LDA #STYLE_RED EOR STYLE_WHITE
.todo114
 EOR #STYLE_WHITE
 ORA stationKerb,Y
 BNE styled
.plain
 TXA
 AND stationStride,Y
 BEQ styled
 LDA #STYLE_WHITE
 ORA stationPlain,Y
.styled
 STA pieceStyle

 LDA pointLevel
 SEC
 SBC nearLevel
 CMP #1
 BNE slanted
 JSR WidenTop
 JSR RaiseTop
 LDA pointClamped
 STA edgeX,X
 LDA pieceStyle
 STA edgeStyle,X
 RTS

.slanted
 JSR FindSlope
 BCC todo115
 LDA pointClamped       \ The piece passes behind the camera
 JMP ExtendEdge
.todo115
 JSR RaiseTop
 LDA #&B0               \ BCS and BCC: what staying in the byte looks like
 BIT slope + 2
 BMI todo116
 LDA #&90
.todo116
 STA overflow
 LDA pointX
 STA traceX
 LDY #128

 LDA pointLevel         \ Lines above the view
 SEC
 SBC edgeTop
 STA count
 ORA pointX + 1
 BEQ inView
 LDA pointX + 1
 STA traceX + 1
.outside
 LDA count
 BEQ aside
 DEC count
 JMP advance
.aside
 LDA traceX + 1
 BEQ inView
 ASL A
 LDA #&FF
 ADC #0
 STA edgeX,X
 DEX
 CPX edgeStop
 BEQ done
.advance
 TYA
 CLC
 ADC slope
 TAY
 LDA traceX
 ADC slope + 1
 STA traceX
 LDA traceX + 1
 ADC slope + 2
 STA traceX + 1
 JMP outside

.inView
 LDA traceX
.line
 STA edgeX,X
 STA traceX
 LDA pieceStyle
 STA edgeStyle,X
 DEX
 CPX edgeStop
 BEQ done
 TYA                    \ The stray carry is a 256th of a pixel
 ADC slope
 TAY
 LDA traceX
 ADC slope + 1
.overflow
 BCC line
 LDA slope + 2
 EOR #&FF
 JMP FillEdge
.done
 RTS
}

\ ******************************************************************************
\       Name: FindSlope
\       Type: Subroutine
\   Category: View
\    Summary: Find how far the edge moves across for each line down
\ ------------------------------------------------------------------------------
\  Arguments: A: the lines from the near point to the latest, at least 2
\    Returns: slope: signed, in three bytes of which one is a fraction
\             C flag: set instead if they are half a turn apart
\ ******************************************************************************


.FindSlope
{
 TAX
 SEC
 LDA nearX
 SBC pointX
 STA value
 LDA nearX + 1
 SBC pointX + 1
 STA value + 1
 PHP
 JSR NegateIfMinus
 LDY #3                 \ Halvings to make of the product
 LDA value + 1
 BEQ short
 CMP #2
 BCC todo117
 PLP
 SEC
 RTS
.todo117
 LSR A
 ROR value
 DEY
.short
 TXA
.tall
 CMP #65
 BCC todo118
 LSR A
 INY
 BNE tall
.todo118
 CMP #9
 BCS ready
 ASL A
 ASL A
 ASL A
 DEY
 DEY
 DEY
.ready
 STY count
 TAX
 LDA lineShare - 9,X
 LDY value
 JSR Multiply
 LDY count
 BEQ shifted
 BPL halve
 ASL product
 ROL A
 JMP shifted
.halve
 LSR A
 ROR product
 DEY
 BNE halve
.shifted
 LDY #0
 PLP
 BPL store
 DEY                    \ One's complement is near enough
 EOR #&FF
 TAX
 LDA product
 EOR #&FF
 STA product
 TXA
.store
 STA slope + 1
 STY slope + 2
 LDA product
 STA slope
 CLC
 RTS
}
