\ ******************************************************************************
\ News, such as a pause or the flag, on a banner in the sky.
\ ******************************************************************************

BANNER_LINE  = 52
BANNER_SCALE = 8
NEWS_LINE    = 62       \ The top of the letters: the second line of a row of
                        \ cells
NEWS_COLUMN  = 17

\ ******************************************************************************
\       Name: AddNews
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Choose the most important news, if there is any, and add its
\             banner
\ ------------------------------------------------------------------------------
\ The message is written into WriteNews.
\ ******************************************************************************

.AddNews
{
 LDA #SHAPE_BANNER
 LDX #MESSAGE_PAUSED
 BIT paused
 ASSERT ASKING = &80
 BVS show
 BPL racing
 LDX #MESSAGE_RETIRE    \ The question and its answers take turns
 LDY pictures
 STY temp
 ASL temp
 BIT temp
 BVC show
 LDX #MESSAGE_ANSWERS
 BNE show               \ Always
.racing
 LDX #MESSAGE_RESCUE
 LDY crashTimer
 BNE show
 LDX #MESSAGE_FINISH
 LDY finishTimer
 BNE flag
 LDX #MESSAGE_CUT
 BIT penalty
 BMI show
 LDX #MESSAGE_REVERSE
 BIT backwards
 BMI show
 STY WriteNews + 1      \ Y is 0: no news
 RTS

.flag
 LDA #SHAPE_FLAG
.show
 STX WriteNews + 1
 LDX #BANNER_SCALE
 STX scale + 1
 LDX #0
 STX scale
 LDY #BANNER_LINE
 JSR PinToView
 JMP AddShape
}

\ ******************************************************************************
\       Name: WriteNews
\       Type: Subroutine
\   Category: Dashboard
\    Summary: Write the news on its banner
\ ******************************************************************************

.WriteNews
{
 LDA #0                 \ Rewritten by AddNews
 BEQ done
 PHA
 LDA viewBase
 CLC
 ADC #NEWS_LINE
 TAX
 LDY #NEWS_COLUMN
 POINT_AT 0
 PLA
 JSR FindName
 LDY #0
.letter
 STX temp
 LDA names,X
 TAX
 JSR DrawGlyph
 INY                    \ On to the next cell
 INY
 LDX temp
 INX
 DEC count
 BNE letter
.done
 RTS
}
