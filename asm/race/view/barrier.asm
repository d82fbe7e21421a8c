\ ******************************************************************************
\ The barrier, which runs a road's width from each edge.
\ ******************************************************************************

BARRIER_FROM  = 4       \ Segments behind the camera, for a car that faces it
BARRIER_REACH = 12      \ And ahead

\ ******************************************************************************
\       Name: AddBarrier
\       Type: Subroutine
\   Category: Scene
\    Summary: If the player is on the grass, add the barrier on that side
\ ------------------------------------------------------------------------------
\ It is an unbroken wall of panels, in two liveries by turns. Each is stretched
\ to join the points at two even slots, and is as tall as the second.
\ ******************************************************************************

.AddBarrier
{
 BIT onGrass
 BPL done
 LDX playerLine + 1
 INX                    \ 0 for the right
 CPX #1
 LDA #SHAPE_BARRIER - IS_SHAPE
 ROL A
 STA mark
 LDA stationSlot
 AND #1
 ORA #256 - BARRIER_FROM
 STA barrierOffset
 JSR point

.panel
 LDA pointX             \ The last point is one end
 STA otherX
 LDA pointX + 1
 STA otherX + 1
 LDA pointClamped
 STA otherClamped
 INC barrierOffset
 INC barrierOffset
 JSR point
 LDA pointX             \ Ends that are half a turn apart are either side of the
 CMP otherX             \ back of the camera
 LDA pointX + 1
 SBC otherX + 1
 CLC
 ADC #2
 CMP #4
 BCS next
 JSR FindMiddle
 BEQ next               \ Both are far off the same side
 TAX
 LDA #SHAPE_BARRIER
 JSR AddSprite
 TXA
 STA spriteWidth,Y
 LDA scale + 1
 STA spriteSize,Y
 LDA placeSlot
 LSR A
 AND #1
 ORA #LARGE
 STA spriteLook,Y
 LDA otherClamped       \ FindMiddle left this end here
 STA pointClamped
.next
 LDA barrierOffset
 BMI panel
 CMP #BARRIER_REACH - 1
 BCC panel
.done
 RTS

.point                  \ Project the point at barrierOffset
 LDA #0
 STA sceneOffset        \ No crest hides it
 LDA barrierOffset
 JSR SlotAhead
 STA placeSlot
 JSR ViewBeside
 LDA pointClamped       \ Panels meet between bytes, so that none paints over
 AND #&FC               \ the next
 STA pointClamped
 RTS
}
