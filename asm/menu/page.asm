\ ******************************************************************************
\ The parts that the pages share: heading, menu lines, and the bar of hints.
\ ******************************************************************************

ITEM_COLUMN = 3         \ Where the words of a line in the left-hand list start
LIST_ROW    = 4

\ ******************************************************************************
\       Name: ClearScreen
\       Type: Subroutine
\   Category: Pages
\    Summary: Fill the screen with spaces, starting as the picture ends
\ ******************************************************************************

.ClearScreen
{
 LDA #OSBYTE_WAIT_VSYNC
 JSR OSBYTE
 LDA #' '
 LDX #SCREEN_COLUMNS * SCREEN_ROWS / 4
.loop
 FOR quarter, 0, 3
  STA SCREEN - 1 + quarter * SCREEN_COLUMNS * SCREEN_ROWS / 4,X
 NEXT
 DEX
 BNE loop
 RTS
}

\ ******************************************************************************
\       Name: StartPage
\       Type: Subroutine
\   Category: Pages
\    Summary: Clear the screen, and start its heading
\ ******************************************************************************

.StartPage
 JSR ClearScreen
 JSR Print
 EQUB AT, 0, 2, GRAPHIC + WHITE, DONE
 LDA #SIXELS_CHEQUER
 LDX #SCREEN_COLUMNS
 JSR FillTo
                        \ Falls into StartHeading

\ ******************************************************************************
\       Name: StartHeading
\       Type: Subroutine
\   Category: Pages
\    Summary: Get ready to write the words of the heading
\ ******************************************************************************

.StartHeading
 JSR Print
 EQUB AT, 0, 0, BLUE, NEW_BACKGROUND, AT, 0, 1, BLUE, NEW_BACKGROUND
 EQUB AT_TALL, 2, 0, YELLOW, DONE
 RTS

\ ******************************************************************************
\       Name: PrintCircuitHeading
\       Type: Subroutine
\   Category: Pages
\    Summary: Head the page with the circuit's name, and the round if it is one
\ ******************************************************************************

.PrintCircuitHeading
{
 JSR StartHeading
 LDA circuit
 JSR PrintCircuitName
 BIT isSeasonEvent
 BPL done
 JSR Print
 EQUB WHITE, "Round ", DONE
 LDX circuit
 INX
 TXA
 JMP PrintNumber
.done
 RTS
}

\ ******************************************************************************
\       Name: PrintCircuitName
\       Type: Subroutine
\   Category: Pages
\    Summary: Write the name of circuit A, padded to ENTRY_NAME_LENGTH
\ ******************************************************************************

.PrintCircuitName
 POINT_AT blankTimes + ENTRY_SIZE, ENTRY_SIZE
 LDX #ENTRY_NAME_LENGTH
 JMP PrintRecord

\ ******************************************************************************
\       Name: PrintCircuitFacts
\       Type: Subroutine
\   Category: Pages
\    Summary: Write the circuit's length, best lap and its holder below its map
\ ******************************************************************************

.PrintCircuitFacts
 JSR Print
 EQUB AT, 2, FACTS_ROW, GREEN, "Length", WHITE, DONE
 LDY circuit            \ The length is in tens of metres
 LDX lengthLo,Y
 LDA lengthHi,Y
 JSR SetNumber
 LDA #100
 JSR Divide
 PHA                    \ The hundredths of a kilometre
 LDA number
 JSR PrintNumber
 PLA
 JSR PrintHundredths
 JSR Print
 EQUB " km", DONE
 LDX #19                \ The record
 JSR PadTo
 JSR Print
 EQUB GREEN, "Best lap", WHITE, DONE
 LDY circuit
 LDX recordLo,Y
 LDA recordHi,Y
 JSR PrintLap
 LDA #YELLOW            \ And who set it
 JSR PutChar
 LDX circuit
 JSR PointAtInitials
 JSR PrintInitials
 JMP ClearToEnd

\ ******************************************************************************
\       Name: PrintTrialOnly
\       Type: Subroutine
\   Category: Pages
\    Summary: Empty the two rows for help. If the circuit is too long to race,
\             say so there
\ ******************************************************************************

.PrintTrialOnly
{
 LDY #HELP_ROW
 JSR MoveToRow
 LDX #2 * SCREEN_COLUMNS
 JSR PadTo
 LDA circuit
 CMP #RACE_CIRCUITS
 BCC done
 JSR Print
 EQUB AT, 2, HELP_ROW, YELLOW, "Time trial only.", CYAN, "To race it, cut it"
 EQUB AT, 2, HELP_ROW + 1, CYAN, "to ", RACE_LIMITS$, DONE
.done
 RTS
}

\ ******************************************************************************
\       Name: StartItem
\       Type: Subroutine
\   Category: Pages
\    Summary: Start the menu line numbered slot, on a red bar if it is the item
\ ******************************************************************************

.StartItem
{
 LDA slot
 CMP item
 BEQ highlighted
 JSR Print
 EQUB "  ", CYAN, DONE
 RTS
.highlighted
 JSR Print
 EQUB RED, NEW_BACKGROUND, WHITE, DONE
 RTS
}

\ ******************************************************************************
\       Name: EndItem
\       Type: Subroutine
\   Category: Pages
\    Summary: End a menu line's bar
\ ******************************************************************************

.EndItem
 LDA #NO_BACKGROUND
 JMP PutChar

\ ******************************************************************************
\       Name: StartHint
\       Type: Subroutine
\   Category: Pages
\    Summary: Empty the bar at the foot of the page, and get ready to write in
\             it
\ ******************************************************************************

.StartHint
 LDY #HINT_ROW
 JSR MoveToRow
 JSR ClearToEnd
 JSR Print
 EQUB AT, 0, HINT_ROW, BLUE, NEW_BACKGROUND, DONE
 RTS

\ ******************************************************************************
\       Name: PrintListHint
\       Type: Subroutine
\   Category: Pages
\    Summary: Say how to work a list
\ ******************************************************************************

.PrintListHint
 JSR StartHint
 JSR Print
 EQUB YELLOW, "Arrows", WHITE, "move", YELLOW, "RETURN", WHITE, "selects"
 EQUB YELLOW, "ESC", WHITE, "back", DONE
 RTS
