\ ******************************************************************************
\ News, such as a pause or the flag, on a banner in the sky.
\ ******************************************************************************

BANNER_LINE  = 52
BANNER_SCALE = 8
NEWS_LINE    = 62       \ The top of the letters: the second line of a row of
                        \ cells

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
 LDA #SHAPE_BANNER      \ A stopped race comes first
 LDX #MESSAGE_PAUSED
 BIT paused
 ASSERT ASKING = &80
 BVS show
 BPL racing
 LDA #SHAPE_QUESTION
 LDX #MESSAGE_QUESTION
 BNE show               \ Always
.racing
 LDX #MESSAGE_RESCUE    \ Then a crash, the flag, a cut and the wrong way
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
 STX WriteNews + 1      \ The banner is a shape of a fixed size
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
 LDY #0                 \ AddNews rewrites this: the message
 BEQ done
 STY count
 LDA viewBase           \ Point at its first letter's cell
 CLC
 ADC #NEWS_LINE
 TAX
 LDA messages,Y
 TAY
 POINT_AT 0
 LDY #0
.letter
 INC count
 LDX count
 LDA messages,X
 PHP                    \ Bit 7 marks the last
 AND #&7F
 TAX
 JSR DrawGlyph
 INY                    \ On to the next cell
 INY
 PLP
 BPL letter
.done
 RTS
}
