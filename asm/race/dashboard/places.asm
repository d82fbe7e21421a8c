\ ******************************************************************************
\ The player's place in the race, and the drivers on either side of it.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ShowPlace
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the player's place
\ ******************************************************************************

.ShowPlace
{
 LDA finalPlace         \ After the flag, the place stays as it finished
 BNE show
 LDX playerPlace
 INX
 TXA
.show
 LDY #CELL_PLACE
 JMP PrintPair
}

\ ******************************************************************************
\       Name: ShowAhead
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the name of the driver a place ahead. ShowBehind names the
\             one a place behind
\ ------------------------------------------------------------------------------
\ Where there is nobody, they write the name of car 0, the player's, which is
\ blank.
\ ******************************************************************************

.ShowAhead
{
 LDX #CELL_AHEAD
 LDY playerPlace
 DEY                    \ The leader's goes to 255
 JMP named
.*ShowBehind
 LDX #CELL_BEHIND
 LDY playerPlace
 INY
.named
 STX textCell
 LDA #0
 CPY #CAR_COUNT
 BCS found
 LDA raceOrder,Y
 ASSERT NAME_LENGTH = 7
 ASL A                  \ Eight times the car, less once
 ASL A
 ASL A
 SEC
 SBC raceOrder,Y
.found
 TAX
 LDA #NAME_LENGTH
 STA count
.letter
 LDA names,X
 JSR PrintGlyph
 INX
 DEC count
 BNE letter
 RTS
}
