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
NEAR_STATIONS = 5       \ These are a segment apart

\ A style is a kerb's width and ink: see hairpin.game.tables.screen

STYLE_WIDE = 128        \ With the greatest width only

\ ******************************************************************************
\       Name: TraceRoad
\       Type: Subroutine
\   Category: Road edges
\    Summary: Fill edgeX and edgeStyle for the hidden view, and find the skyline
\ ------------------------------------------------------------------------------
\    Returns: roadLines, nextSkyline, stationCrest
\       Cost: About 19,000 cycles on a hilly circuit
\ ******************************************************************************

.TraceRoad
{
 JSR ChooseStations
 LDA #0
 STA postCount
 LDA crests             \ Last picture's crests need clearing only if it had
 BEQ trace              \ some
 LDA #0
 STA crests
 LDY #STATIONS - 1
.forget
 STA stationHidden,Y
 STA stationCrest,Y
 DEY
 BPL forget
.trace
 JSR TraceEdge          \ A is 0, for the left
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
 LDA pointClamped       \ The right is lower, and is still the edge in hand
 LDY leftTop
 BNE carryUp            \ Always
.leftIsLower
 LDY edgeTop
 LDX leftTop
 STX edgeTop
 CMP #&FF               \ A is -1 for one line of difference
 BEQ level
 LDA edgeBias           \ Go back to the left edge's half of edgeX
 SEC
 SBC #VIEW_LINES
 STA edgeBias
 LDA leftEnd
.carryUp
 STY pointLevel
 JSR RaiseEdge

.level
 LDX edgeTop
 INX
 TXA
 SEC
 SBC floorLevel
 STA roadLines

 CPX #LEVEL + 1         \ The ground reaches the horizon at least
 BCS horizon
 LDX #LEVEL + 1
.horizon
 CPX skylineLevel       \ It rises at once but sinks gently
 BCS sunk
 LDX skylineLevel
 DEX
.sunk
 STX skylineLevel
 TXA
 SEC
 SBC floorLevel
 CMP #MAX_SKYLINE       \ The interrupts need a few lines of sky
 BCC capped
 LDA #MAX_SKYLINE
.capped
 STA nextSkyline
 CMP roadLines          \ The road stops where the horizon starts
 BCS done
 STA roadLines
.done
 RTS
}

\ ******************************************************************************
\       Name: TraceEdge
\       Type: Subroutine
\   Category: Road edges
\    Summary: Trace one edge
\ ------------------------------------------------------------------------------
\  Arguments: A         0 for the edge on the view's left, &FF for the other
\    Returns: edgeTop   The highest elevation reached
\             pointClamped  Where it ended
\       Cost: About 9,500 cycles
\ ******************************************************************************

.TraceEdge
{
 STA edgeSide
 AND #VIEW_LINES        \ The right edge is VIEW_LINES further on in edgeX
 CLC
 ADC levelBias
 STA edgeBias
 LDA edgeSide           \ The view's left is the track's right when facing
 EOR backwards          \ backwards
 TAX
 LDA #LEFT_EDGE
 LDY #KERB_LEFT
 INX                    \ Zero for the track's right edge
 BNE sided
 TXA
 LDY #KERB_RIGHT
.sided
 STA edgePoints
 STY edgeKerb
 CMP #LEFT_EDGE         \ This sets the carry for the left edge
 LDA #POST
 ROL A
 STA edgePost

\ Below its nearest point an edge is off the screen on its own side, unless the
\ camera has crossed it

 LDX edgeSide
 LDA playerLine + 1     \ 0 on the road; 1 beyond the track's left edge, or -1
 BEQ inside             \ beyond its right
 EOR backwards
 EOR edgeSide
 BMI inside             \ It is the other edge that has been crossed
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
 BCS nearest
 CPY #FIRST_STATION
 BCS start
.nearest
 LDY #FIRST_STATION
.start
 STY station
 JSR ViewStation
 EOR edgeDefault        \ Mirror the right edge, so that one test serves both
 CMP #OFF_LEFT          \ sides
 BCC started
 LDA pointLevel         \ Below the view will do as well
 CMP floorLevel
 BCC started
 LDY station
 DEY                    \ It shows, so the edge must start from a nearer one
 BPL start
.started
 JSR noteStart
 LDX floorLevel         \ Nothing is traced yet
 DEX
 STX edgeTop
 LDA edgeDefault
 JSR ExtendEdge         \ Lines below the first station have the edge off the
                        \ screen
 JMP next

.piece
 JSR TracePiece

.next
 LDY station
 CPY lastStation
 BCS ended
 LDA edgeTop
 CMP ceilingLevel       \ The edge has left the top of the view
 BCS ended
 LDA pointX + 1
 STA nearX + 1
 BEQ follow
 CPY #5                 \ Give up on an edge that has gone far to one side
 BCC follow
 LSR A                  \ An even high byte is two byte-lengths out or more
 BCC ended
 LDA pointX             \ An odd one is in reach if it is in the nearer half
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

 LDY station            \ Two near stations in a row that are both off the
 CPY #NEAR_STATIONS     \ edge's own side: the next picture can start from this
 BCS trace              \ one
 EOR edgeDefault
 CMP #OFF_LEFT
 BCS trace
 LDA nearClamped
 EOR edgeDefault
 CMP #OFF_LEFT
 BCS trace
 JSR noteStart
.trace
 LDA stationSlot,Y      \ Posts stand at every fourth slot
 LSR A
 BCS join
 LSR A
 BCS join
 TAX
 LDA markKind,X
 EOR edgePost
 BNE join
 LDA pointLevel
 CMP edgeTop
 BCC hidden
 JSR NotePost
 LDY station
.join                   \ Join it to the station before
 LDA pointLevel         \ Higher than all nearer road, level with it, or hidden?
 CMP edgeTop
 BCC hidden
 BNE piece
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
 CMP stationHidden,Y    \ The lower of the two edges' hills. It is 0 if the left
 BCC crest              \ showed
 LDA stationHidden,Y
.crest
 STA stationCrest,Y
 JMP next

.noteStart
 LDY station
 LDA stationSlot,Y
 LDX edgeSide
 STA startSlot + 1,X    \ X is 0 or &FF, and zero page wraps, so this is
 RTS                    \ startSlot + 1 or startSlot
}
