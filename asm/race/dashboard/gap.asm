\ ******************************************************************************
\ A time trial's gap to the ghost, which takes the place of the driver behind.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ShowBehind
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the gap in seconds and tenths, with a minus when the player
\             is ahead
\ ******************************************************************************

.ShowBehind
{
 LDA lapsBegun
 BEQ done
 LDA ghostGap           \ Write the sign, and keep the size
 STA value
 LDA ghostGap + 1
 STA value + 1
 PHP
 JSR NegateIfMinus
 LDY #CELL_BEHIND
 STY textCell
 LDA #GLYPH_PLUS
 PLP
 BPL signed
 LDA #GLYPH_DASH
.signed
 JSR PrintGlyph
 LDA value + 1
 CMP #HI(9984)
 BCC fits
 LDA #HI(9984) - 1      \ Two digits of seconds, at most
 STA value + 1
.fits
 LDX #1                 \ Tens of seconds
 LDA #4                 \ As far as the tenths
 JSR PrintPlaces
 LDY #CELL_BEHIND + 3
 STY textCell
 LDA #GLYPH_POINT
 JMP PrintGlyph
.done
 RTS
}
