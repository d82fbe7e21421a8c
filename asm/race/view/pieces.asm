\ ******************************************************************************
\ Turning the straight piece between two stations into an angle x for each line.
\ ******************************************************************************

\ ******************************************************************************
\       Name: WidenTop
\       Type: Subroutine
\   Category: Road edges
\    Summary: Move the edge's top line out to the latest point, so that distant
\             road that runs across the view is not lost between two lines
\ ******************************************************************************

.WidenTop
{
 LDA edgeTop
 CMP floorLevel         \ Nothing is traced yet
 BCC done
 CLC
 ADC edgeBias
 TAX
 LDA pointClamped
 CMP edgeX,X
 ROR A                  \ Bit 7 is set if the point is to the right, which is
 EOR edgeSide           \ outwards only for the right edge
 BMI done
 LDA pointClamped
 STA edgeX,X
.done
 RTS
}

\ ******************************************************************************
\       Name: ExtendEdge
\       Type: Subroutine
\   Category: Road edges
\    Summary: Carry the edge straight up to pointLevel. FillEdge does the same
\             from index X down to edgeStop
\ ------------------------------------------------------------------------------
\  Arguments: A         The angle x
\ ******************************************************************************

.ExtendEdge
{
 LDX edgeTop
 CPX pointLevel
 BCS done
 PHA
 JSR RaiseTop
 PLA
.*FillEdge              \ Falls through from above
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
\   Category: Road edges
\    Summary: Move edgeTop up to pointLevel, or to the top of the view
\ ------------------------------------------------------------------------------
\    Returns: X         The index of the new top
\             edgeStop  Of the old
\ ******************************************************************************

.RaiseTop
 LDA edgeTop
 CLC
 ADC edgeBias
 STA edgeStop
 LDA pointLevel
 CMP ceilingLevel
 BCC capped
 LDA ceilingLevel
.capped
 STA edgeTop
 CLC
 ADC edgeBias
 TAX
 RTS

\ ******************************************************************************
\       Name: TracePiece
\       Type: Subroutine
\   Category: Road edges
\    Summary: Join the latest point to the one before, on the lines above
\             edgeTop. It works downwards, so that it can simply stop where it
\             is hidden
\ ------------------------------------------------------------------------------
\       Cost: About 420 cycles
\ ******************************************************************************

.TracePiece
{
 LDA pointClamped       \ Ends in opposite halves of the view cross it
 EOR nearClamped
 BMI shows
 LDA pointClamped       \ Both off the left, or both off the right: no slope is
 CMP #OFF_LEFT          \ needed
 BCS notLeft
 LDX nearClamped
 CPX #OFF_LEFT
 BCC ExtendEdge
.notLeft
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
 AND stationStride,Y    \ The stride's bit of the slot gives red or white
 BEQ striped
 LDA #STYLE_RED EOR STYLE_WHITE
.striped
 EOR #STYLE_WHITE
 ORA stationKerb,Y
 BNE styled             \ Always
.plain
 TXA                    \ Without a kerb, alternate pieces have a white line and
 AND stationStride,Y    \ the rest nothing
 BEQ styled
 LDA #STYLE_WHITE
 ORA stationPlain,Y
.styled
 STA pieceStyle

 LDA pointLevel
 SEC
 SBC nearLevel
 CMP #1                 \ A piece one line high needs no slope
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
 BCC sloped
 LDA pointClamped       \ The piece passes behind the camera
 JMP ExtendEdge
.sloped
 JSR RaiseTop

\ The loop at `line` keeps x in a byte. While x stays there, adding a negative
\ slope always carries and adding a positive one never does, so the branch at
\ `overflow` is rewritten to suit.

 LDA #&B0               \ BCS
 BIT slope + 2
 BMI patch
 LDA #&90               \ BCC
.patch
 STA overflow
 LDA pointX
 STA traceX
 LDY #128               \ Y is the fraction of x, and starts at a half

 LDA pointLevel         \ Lines above the view
 SEC
 SBC edgeTop
 STA count
 ORA pointX + 1
 BEQ inView
 LDA pointX + 1
 STA traceX + 1

\ The slow loop, in 24 bits: step past the lines above the view, and then past
\ any whose x is outside a byte

.outside
 LDA count
 BEQ aside
 DEC count
 JMP advance
.aside
 LDA traceX + 1
 BEQ inView
 ASL A                  \ Negative gives 0 and positive 255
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
 LDA slope + 2          \ It has left the byte, so the rest is 0 or 255
 EOR #&FF
 JMP FillEdge
.done
 RTS
}

\ ******************************************************************************
\       Name: FindSlope
\       Type: Subroutine
\   Category: Road edges
\    Summary: Find how far the edge moves across for each line down
\ ------------------------------------------------------------------------------
\ This divides by multiplying: lineShare holds 2048/n for n from 9 to 64, so the
\ lines are scaled into that range and the product is shifted to make up.
\ ------------------------------------------------------------------------------
\  Arguments: A         The lines from the near point to the latest, at least 2
\    Returns: slope     Signed, in three bytes of which one is a fraction
\             C flag    Set instead if they are half a turn apart
\ ******************************************************************************

.FindSlope
{
 TAX
 LDA nearX + 1          \ Most pieces are a few lines high and within a byte,
 ORA pointX + 1         \ and need no scaling
 BNE scaled
 CPX #9
 BCS scaled
 LDY fewLinesShare - 2,X
 LDA nearX
 SEC
 SBC pointX
 PHP
 BCS size
 EOR #&FF
 ADC #1
.size
 JSR Multiply
 LDY #0
 PLP
 BCS store
 BCC negate             \ Always

.fewLinesShare
FOR lines, 2, 8
 EQUB INT(256 / lines + 0.5)
NEXT

.scaled
 SEC
 LDA nearX
 SBC pointX
 STA value
 LDA nearX + 1
 SBC pointX + 1
 STA value + 1
 PHP                    \ Keep the sign
 JSR NegateIfMinus
 LDY #3                 \ Halvings to make of the product
 LDA value + 1
 BEQ short
 CMP #2                 \ 512 pixels are half a turn
 BCC halveRun
 PLP
 SEC
 RTS
.halveRun
 LSR A                  \ Halve a nine-bit distance to fit Multiply
 ROR value
 DEY
.short
 TXA
.tall
 CMP #65
 BCC fewLines
 LSR A
 INY
 BNE tall               \ Always
.fewLines
 CMP #9
 BCS ready
 ASL A                  \ Too few for the table: take eight times as many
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
 ASL product            \ Y is -1: one doubling
 ROL A
 JMP shifted
.halve
 LSR A
 ROR product
 DEY
 BNE halve
.shifted
 LDY #0
 PLP                    \ The sign
 BPL store
.negate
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
