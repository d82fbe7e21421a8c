\ ******************************************************************************
\ Tracing the road's two edges up the screen, from near to far.
\
\ Each edge is projected at a few stations and joined with straight pieces. A
\ piece counts only where it is above all nearer ones, which is what lets a hill
\ hide what lies behind it, and leaves one span of road on each line.
\ ******************************************************************************

OFF_LEFT  = VIEW_LEFT - 16 \ Not even a wide kerb shows from beyond these
OFF_RIGHT = 255 - OFF_LEFT

FIRST_STATION = 2       \ Nearer ones are projected only if they can show

\ A style is a kerb's width and ink: see hairpin.game.graphics.kerbs

STYLE_RED   = 16
STYLE_WHITE = 32

\ ******************************************************************************
\       Name: stationStride
\       Type: Table
\   Category: View
\    Summary: For each station: the spacing there, of which its slot is a
\             multiple so that it stays put as the car moves; and the width of a
\             kerb and of a plain line that ends there
\ ******************************************************************************


.stationStride
 EQUB 1, 1, 1, 1, 1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 32
.stationKerb
 EQUB 14, 14, 14, 14, 13, 12, 12, 8, 8, 4, 4, 0, 0, 0, 0
.stationPlain
 EQUB 12, 12, 12, 12, 8, 8, 4, 4, 4, 0, 0, 0, 0, 0, 0

STATIONS = stationKerb - stationStride
ASSERT STATIONS <= MAX_STATIONS

\ ******************************************************************************
\       Name: TraceRoad
\       Type: Subroutine
\   Category: View
\    Summary: Fill edgeX and edgeStyle for the hidden view, and find the skyline
\ ------------------------------------------------------------------------------
\    Returns: roadLines, nextSkyline, stationCrest
\       Cost: About 20,000 cycles, half of them in ProjectPoint
\ ******************************************************************************


.TraceRoad
{
 LDA playerSlot         \ Count slots the way the camera faces
 EOR backwards
 STA temp
 LDY #0
 TYA
.choose
 STA stationOffset,Y
 JSR SlotAhead
 STA stationSlot,Y
 LDA #0
 STA stationCrest,Y
 LDA stationOffset,Y
 CMP viewReach
 BCS chosen
 INY
 ADC temp
 LDX stationStride,Y
 DEX
 STX temp + 1
 ORA temp + 1
 SEC
 SBC temp
 CLC
 ADC #1
 CPY #STATIONS - 1
 BEQ last
 CMP viewReach
 BCC choose
.last
 LDA viewReach
 BNE choose
.chosen
 STY lastStation

 LDA #0
 JSR TraceEdge
 LDA edgeTop
 STA leftTop
 LDA pointClamped
 STA leftEnd
 LDA #&FF
 JSR TraceEdge

\ If one edge ends well below the other, carry it up from where it went. A line
\ of difference is only rounding.

 LDA leftTop
 SEC
 SBC edgeTop
 BEQ level
 BCC leftIsLower
 CMP #1
 BEQ level
 LDA pointClamped
 LDY leftTop
 BNE carryUp
.leftIsLower
 LDY edgeTop
 LDX leftTop
 STX edgeTop
 CMP #&FF
 BEQ level
 LDA edgeBias
 SEC
 SBC #VIEW_LINES
 STA edgeBias
 LDA leftEnd
.carryUp
 STY pointLevel
 JSR ExtendEdge

.level
 LDX edgeTop
 INX
 TXA
 SEC
 SBC floorLevel
 STA roadLines

 CPX #LEVEL + 1         \ The ground reaches the horizon at least
 BCS P% + 4
 LDX #LEVEL + 1
 CPX skylineLevel       \ It rises at once but sinks gently
 BCS P% + 5
 LDX skylineLevel
 DEX
 STX skylineLevel
 TXA
 SEC
 SBC floorLevel
 CMP #MAX_SKYLINE
 BCC P% + 4
 LDA #MAX_SKYLINE
 STA nextSkyline
 RTS
}

\ ******************************************************************************
\       Name: TraceEdge
\       Type: Subroutine
\   Category: View
\    Summary: Trace one edge
\ ------------------------------------------------------------------------------
\  Arguments: A: 0 for the edge on the view's left, &FF for the other
\    Returns: edgeTop: the highest elevation reached
\             pointClamped: where it ended
\ ******************************************************************************


.TraceEdge
{
 STA edgeSide
 AND #VIEW_LINES
 CLC
 ADC viewBase
 SEC
 SBC floorLevel
 STA edgeBias
 LDA edgeSide
 EOR backwards
 TAX
 LDA #LEFT_EDGE
 LDY #KERB_LEFT
 INX
 BNE P% + 5
 TXA
 LDY #KERB_RIGHT
 STA edgePoints
 STY edgeKerb

\ Below its nearest point an edge is off the screen on its own side, unless the
\ camera has crossed it

 LDX edgeSide
 LDA playerLine + 1
 BEQ inside
 EOR backwards
 EOR edgeSide
 BMI inside
 TXA
 EOR #&FF
 TAX
.inside
 STX edgeDefault

 LDY #FIRST_STATION
.start
 STY station
 JSR ViewStation
 EOR edgeDefault
 CMP #OFF_LEFT
 BCC started
 LDA pointLevel
 CMP floorLevel
 BCC started
 LDY station
 DEY
 BPL start
.started
 LDX floorLevel
 DEX
 STX edgeTop
 LDA edgeDefault
 JSR ExtendEdge

.next
 LDY station
 CPY lastStation
 BCS done
 LDA edgeTop
 CMP ceilingLevel
 BCS done
 LDA pointX + 1
 STA nearX + 1
 BEQ follow
 CPY #5                 \ Give up on an edge that has gone far to one side
 BCC follow
 LSR A
 BCC done
 LDA pointX
 EOR pointX + 1
 BMI done
.follow
 LDA pointX
 STA nearX
 LDA pointClamped
 STA nearClamped
 LDA pointLevel
 STA nearLevel
 INY
 STY station
 JSR ViewStation

 LDA pointLevel
 CMP edgeTop
 BCC hidden
 BEQ flat
 JSR TracePiece
.seen
 LDA #0
.crest
 LDY station            \ A crest is where both edges drop from sight
 BIT edgeSide
 BPL P% + 7
 CMP stationCrest,Y
 BCS next
 STA stationCrest,Y
 JMP next
.flat
 JSR WidenTop
 JMP seen
.hidden
 LDA edgeTop
 JMP crest
.done
 RTS
}

\ ******************************************************************************
\       Name: ViewStation
\       Type: Subroutine
\   Category: View
\    Summary: Call ViewPoint for station Y of the edge being traced
\ ******************************************************************************


.ViewStation
 LDA stationSlot,Y
 ORA edgePoints
 TAX
 JMP ViewPoint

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
 BCC P% + 4
 LDA ceilingLevel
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
\       Cost: About 300 cycles, and 40 a line
\ ******************************************************************************


.TracePiece
{
 LDA pointClamped
 EOR nearClamped
 BMI shows
 LDA pointClamped
 CMP #OFF_LEFT
 BCS P% + 8
 LDX nearClamped
 CPX #OFF_LEFT
 BCC ExtendEdge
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
 BEQ P% + 4
 LDA #STYLE_RED EOR STYLE_WHITE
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
 BCC P% + 7
 LDA pointClamped       \ The piece passes behind the camera
 JMP ExtendEdge
 JSR RaiseTop
 LDA #&90               \ BCC and BCS: what leaving the byte looks like
 BIT slope + 2
 BMI P% + 4
 LDA #&B0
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
 BCS P% + 5
 JMP line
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
 BCC P% + 5
 PLP
 SEC
 RTS
 LSR A
 ROR value
 DEY
.short
 TXA
.tall
 CMP #65
 BCC P% + 6
 LSR A
 INY
 BNE tall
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
