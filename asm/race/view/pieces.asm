\ ******************************************************************************
\ Turning the straight piece between two stations into an angle x for each line.
\ ******************************************************************************

OPCODE_BCC = &90
OPCODE_BCS = &B0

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
 LDA #0                 \ It may have been off the view, and so have no style
 STA edgeStyle,X
.done
 RTS
}

\ ******************************************************************************
\       Name: ExtendEdge
\       Type: Subroutine
\   Category: Road edges
\    Summary: Carry an edge that is off the view straight up to pointLevel,
\             with no style. FillEdge does the same from index X down to
\             edgeStop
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
\       Name: RaiseEdge
\       Type: Subroutine
\   Category: Road edges
\    Summary: Carry an edge that may show straight up to pointLevel, plain
\ ------------------------------------------------------------------------------
\  Arguments: A         The angle x
\ ******************************************************************************

.RaiseEdge
{
 LDY edgeTop
 JSR ExtendEdge
 LDA #0
.plain                  \ X is the index of the old top, and Y its elevation
 CPY edgeTop
 BCS done
 INX
 STA edgeStyle,X
 INY
 BNE plain              \ Always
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
\  Arguments: Y         The station
\       Cost: About 180 cycles, and then TraceLines
\ ******************************************************************************

.TracePiece
{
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
 LDX stationSlot,Y      \ Stripes alternate along the road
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
 TAX
 CPX #2                 \ A piece one line high needs no slope
 BCS slanted
 JSR WidenTop
 JSR RaiseTop
 LDA pointClamped
 STA edgeX,X
 LDA pieceStyle
 STA edgeStyle,X
 RTS

.rising                 \ The carry is clear, and A is d + 256
 BPL awkward
 TAX
 ADC factor
 BCS sum
 EOR #&FF
 ADC #1
.sum
 TAY
 TXA
 EOR #&FF
 SEC
 ADC factor
 TAX
 BCC squares            \ Always

.awkward
 JMP TraceAnyPiece

\ Most pieces are a few lines high, within a byte and below the top of the view.
\ Their slope is d, the distance across, times s, a share from the table. That
\ is Q(|d + s|) - Q(|d - s|) as in Multiply, whichever sign d has.

.slanted
 CPX #FEW_LINES + 1
 BCS awkward
 LDA nearX + 1
 ORA pointX + 1
 BNE awkward
 LDA pointLevel
 CMP ceilingLevel
 BCS awkward
 LDA fewLinesShare - 2,X \ Find the difference and the sum
 STA factor
 LDA nearX
 SEC
 SBC pointX
 BCC rising
 BMI awkward
 TAY
 SBC factor
 BCS difference
 EOR #&FF
 ADC #1
.difference
 TAX
 TYA
 CLC
 ADC factor
 TAY
.squares                \ And from their squares the slope
 LDA quarterSquareLo,Y
 SEC
 SBC quarterSquareLo,X
 STA slope
 LDA quarterSquareHi,Y
 SBC quarterSquareHi,X
 STA slope + 1
 LDA #OPCODE_BCC        \ See TraceLines
 BCS patch
 LDA #OPCODE_BCS
.patch
 STA traceOverflow

 LDA edgeTop            \ As RaiseTop
 CLC
 ADC edgeBias
 STA edgeStop
 LDA pointLevel
 STA edgeTop
 CLC
 ADC edgeBias
 TAX
 LDY #128               \ x starts with a fraction of a half
 LDA pointX             \ Falls through
}

\ ******************************************************************************
\       Name: TraceLines
\       Type: Subroutine
\   Category: Road edges
\    Summary: Step an edge down its lines, as far as edgeStop
\ ------------------------------------------------------------------------------
\ While x stays in a byte, adding a negative slope always carries and adding a
\ positive one never does, so the caller rewrites the branch at traceOverflow.
\ ------------------------------------------------------------------------------
\  Arguments: X         The index of the top line
\             A, Y      The angle x there, and its fraction
\       Cost: 37 cycles a line
\ ******************************************************************************

.TraceLines
{
 STA edgeX,X
 LDA pieceStyle
 STA edgeStyle,X
 DEX
 CPX edgeStop
 BEQ traced
 TYA                    \ The stray carry is a 256th of a pixel
 ADC slope
 TAY
 LDA edgeX + 1,X
 ADC slope + 1
.*traceOverflow
 BCC TraceLines
 LDA #0                 \ It has left the byte, so the rest is 255 if that
 SBC #0                 \ carried, and otherwise 0
 EOR #&FF
 JMP FillEdge
}
.traced
 RTS

\ ******************************************************************************
\       Name: TraceAnyPiece
\       Type: Subroutine
\   Category: Road edges
\    Summary: Finish TracePiece for a piece that is tall or wide, or has an end
\             out of the view
\ ------------------------------------------------------------------------------
\  Arguments: X         The lines from the near point to the latest, at least 2
\ ******************************************************************************

.TraceAnyPiece
{
 JSR FindSlope
 BCC sloped
 LDA pointClamped       \ The piece passes behind the camera
 JMP RaiseEdge
.sloped
 TYA
 ASSERT OPCODE_BCS = OPCODE_BCC + &20
 AND #&20
 ORA #OPCODE_BCC
 STA traceOverflow
 JSR RaiseTop
 LDA pointX
 STA traceX
 LDY #128               \ Y is the fraction of x, and starts at a half
 LDA pointLevel         \ Lines above the view
 SEC
 SBC edgeTop
 STA count
 LDA pointX + 1

\ In 24 bits, step past the lines above the view, and then past any whose x is
\ outside a byte

.outside
 STA traceX + 1
 LDA count
 BEQ below
 DEC count
 JMP advance
.below
 LDA traceX + 1
 BNE aside
 LDA traceX
 JMP TraceLines
.aside
 ASL A                  \ Negative gives 0 and positive 255
 LDA #&FF
 ADC #0
 STA edgeX,X
 DEX
 CPX edgeStop
 BEQ traced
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
 JMP outside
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
\  Arguments: X         The lines from the near point to the latest, at least 2
\    Returns: slope     Signed, in three bytes of which one is a fraction
\             Y         Its top byte
\             C flag    Set instead if they are half a turn apart
\ ******************************************************************************

.FindSlope
{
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
