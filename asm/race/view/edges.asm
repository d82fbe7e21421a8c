\ ******************************************************************************
\ Tracing the road's two edges up the screen, from near to far.
\
\ Each edge is projected at a few stations and joined with straight pieces. A
\ piece counts only where it is above all nearer ones, which is what lets a hill
\ hide what lies behind it, and leaves one span of road on each line.
\ ******************************************************************************

OFF_LEFT  = VIEW_LEFT
OFF_RIGHT = 255 - OFF_LEFT

FIRST_STATION = 2       \ Nearer ones are projected only if they can show
NEAR_STATIONS = 6       \ These are a segment apart

\ A style is a kerb's width and ink: see hairpin.game.graphics.kerbs

STYLE_RED   = 16
STYLE_WHITE = 32
STYLE_WIDE  = 128       \ With the greatest width only

\ ******************************************************************************
\       Name: TraceRoad
\       Type: Subroutine
\   Category: View
\    Summary: Fill edgeX and edgeStyle for the hidden view, and find the skyline
\ ------------------------------------------------------------------------------
\    Returns: roadLines, nextSkyline, stationCrest
\       Cost: About 19,000 cycles on a hilly circuit
\ ******************************************************************************


.TraceRoad
{
 JSR ChooseStations
 LDA crests
 BEQ trace
 LDA #0
 STA crests
 LDY #STATIONS - 1
.forget
 STA stationHidden,Y
 STA stationCrest,Y
 DEY
 BPL forget
.trace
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
 BCS todo95
 LDX #LEVEL + 1
.todo95
 CPX skylineLevel       \ It rises at once but sinks gently
 BCS todo96
 LDX skylineLevel
 DEX
.todo96
 STX skylineLevel
 TXA
 SEC
 SBC floorLevel
 CMP #MAX_SKYLINE
 BCC todo97
 LDA #MAX_SKYLINE
.todo97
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
 ADC levelBias
 STA edgeBias
 LDA edgeSide
 EOR backwards
 TAX
 LDA #LEFT_EDGE
 LDY #KERB_LEFT
 INX
 BNE todo98
 TXA
 LDY #KERB_RIGHT
.todo98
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

 LDX edgeSide           \ Begin at the last station that was out of view
 LDA startSlot + 1,X
 JSR SegmentsTo
 TAY
 CPY #NEAR_STATIONS
 BCS todo99
 CPY #FIRST_STATION
 BCS start
.todo99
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
 JSR noteStart
 LDX floorLevel
 DEX
 STX edgeTop
 LDA edgeDefault
 JSR ExtendEdge

.next
 LDY station
 CPY lastStation
 BCS ended
 LDA edgeTop
 CMP ceilingLevel
 BCS ended
 LDA pointX + 1
 STA nearX + 1
 BEQ follow
 CPY #5                 \ Give up on an edge that has gone far to one side
 BCC follow
 LSR A
 BCC ended
 LDA pointX
 EOR pointX + 1
 BPL follow
.ended
 RTS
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

 LDY station
 CPY #NEAR_STATIONS
 BCS trace
 EOR edgeDefault
 CMP #OFF_LEFT
 BCS trace
 LDA nearClamped
 EOR edgeDefault
 CMP #OFF_LEFT
 BCS trace
 JSR noteStart
.trace
 LDA pointLevel
 CMP edgeTop
 BCC hidden
 BEQ flat
 JSR TracePiece
 JMP next
.flat
 JSR WidenTop
 JMP next

.hidden                 \ A crest is where both edges drop from sight
 LDA edgeTop
 INC crests
 BIT edgeSide
 BMI rightHidden
 STA stationHidden,Y
 JMP next
.rightHidden
 CMP stationHidden,Y
 BCC todo100
 LDA stationHidden,Y
.todo100
 STA stationCrest,Y
 JMP next

.noteStart
 LDY station
 LDA stationSlot,Y
 LDX edgeSide
 STA startSlot + 1,X
 RTS
}
