\ ******************************************************************************
\ The list of the disc's circuits, beside the map of the highlighted one.
\ ******************************************************************************

LIST_LINES = 15

\ ******************************************************************************
\       Name: ChooseCircuit
\       Type: Entry point
\   Category: Circuits
\    Summary: Let the player pick a circuit, then go to its paddock
\ ------------------------------------------------------------------------------
\  Arguments: item      The menu line that led here. From the practice line, the
\                       paddock opens with practice highlighted
\ ******************************************************************************

.ChooseCircuit
{
 LDA item
 PHA                    \ Until a circuit is chosen
 LDA circuit            \ Start at the circuit that was last chosen
 STA item
 LDA #0
 STA listTop
 JSR ResetIdleTime
 JSR StartPage
 JSR PrintListHint

.redraw                 \ Show the highlighted circuit
 LDA item
 STA circuit
 JSR PrintCircuitHeading
 JSR DrawCircuitList
 JSR PrintCircuitFacts
 JSR PrintTrialOnly
 JSR StartMap
.poll                   \ Move its car round the map until a key comes
 JSR AnimateMap
 JSR PollKeyOrDemo
 LDX #CIRCUIT_COUNT
 JSR MoveItem
 BCS redraw
 CMP #KEY_SELECT
 BEQ chosen
 CMP #KEY_BACK
 BNE poll
 PLA
 JMP ShowTitle

.chosen                 \ Only a race's paddock has a line for practice
 JSR Click
 JSR ChooseProgram
 PLA
 CPX #PROGRAM_RACE
 BNE firstLine
 CMP #TITLE_PRACTICE
 BEQ start              \ With A as the paddock's line too
.firstLine
 LDA #0
.start
 ASSERT TITLE_PRACTICE = PADDOCK_PRACTICE
 JMP StartEvent
}

\ ******************************************************************************
\       Name: DrawCircuitList
\       Type: Subroutine
\   Category: Circuits
\    Summary: Scroll the list to show the item, and draw it
\ ******************************************************************************

.DrawCircuitList
{
 LDA item
 CMP listTop
 BCC scroll             \ Above the top line, so it becomes that
 SBC #LIST_LINES - 1    \ The top line, were the item at the bottom
 BCC draw
 CMP listTop
 BCC draw
.scroll
 STA listTop

.draw                   \ A name to a row, with Y as the row
 LDA listTop
 STA slot
 LDY #LIST_ROW
.loop
 TYA
 PHA
 JSR MoveToRow
 JSR StartItem
 LDA slot
 POINT_AT listNames, ITEM_WIDTH
 LDX #ITEM_WIDTH
 JSR PrintRecord
 JSR EndItem
 PLA
 TAY
 INY
 INC slot               \ Stop at the last circuit, or say that there are more
 LDA slot
 CMP #CIRCUIT_COUNT
 BEQ done
 CPY #LIST_ROW + LIST_LINES
 BNE loop
 JSR Print
 EQUB AT, ITEM_COLUMN - 1, LIST_ROW + LIST_LINES, WHITE, "more...", DONE
 RTS

.done                   \ Rub out "more..."
 JSR Print
 EQUB AT, ITEM_COLUMN, LIST_ROW + LIST_LINES, "       ", DONE
 RTS
}
