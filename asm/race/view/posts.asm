\ ******************************************************************************
\ Posts along the roadside. They stand at stations, which are projected anyway,
\ so each costs a fifth of what other scenery does. In the Smooth view and the
\ fast time trial, they take the place of all scenery.
\ ******************************************************************************

POST       = 1          \ In place of a shape. The second row of the shapes
                        \ never starts one
WIDE_POST  = 12         \ The lines from which it is two pixels wide

\ ******************************************************************************
\       Name: NotePost
\       Type: Subroutine
\   Category: Scene
\    Summary: List the post at the station that is being traced
\ ------------------------------------------------------------------------------
\  Arguments: Y         The station, whose slot is the first of a bucket
\             X         The bucket
\ ******************************************************************************

.NotePost
{
 LDA stationOffset,Y
 CMP #4 * MAX_POSTS + 1
 BCS done
 STA temp
 LDY postCount
 TXA                    \ Two white and two red
 AND #2
 BEQ white
 LDA #INK_RED EOR INK_WHITE
.white
 EOR #INK_WHITE
 STA postInk,Y

 LDA carProgress        \ Its distance in quarters of a segment, less 1
 EOR backwards
 EOR #&FF
 DEC temp
 ASL A
 ROL temp
 ASL A
 ROL temp
 LDX temp
 CPX #8                 \ Any nearer is off the view
 BCC done
 LDA lineShare - 8,X    \ 1.15 metres is 256 lines over that distance
 LSR A
 LSR A
 LSR A
 STA postLines,Y
 LSR A                  \ It stands back from the edge by half its height
 LSR A
 ADC #2
 EOR edgeSide
 EOR #&FF               \ Leftwards on the left
 CLC
 ADC pointX
 SEC
 SBC #VIEW_LEFT
 CMP #VIEW_WIDTH - 1
 BCS done
 STA postX,Y
 LDA pointX + 1         \ List it only if all of it is in view
 BNE done
 LDA pointLevel
 CMP floorLevel
 BCC done
 ADC postLines,Y        \ The carry is set, so this is a line to spare
 CMP ceilingLevel
 BCS done
 LDA pointLevel
 ADC levelBias
 STA postFoot,Y
 INC postCount
.done
 RTS
}

\ ******************************************************************************
\       Name: DrawPosts
\       Type: Subroutine
\   Category: Sprites
\    Summary: Draw the posts
\ ------------------------------------------------------------------------------
\       Cost: About 500 cycles each, and 350 to erase
\ ******************************************************************************

.DrawPosts
{
 LDX postCount
 BEQ done
 LDA #0                 \ They stand on the grass, and are not dithered
 STA look
 STA inkFlip
.post
 DEX
 STX sprite
 LDA postInk,X
 STA ink
 LDA postLines,X
 STA rectLines
 CMP #WIDE_POST         \ The carry adds a pixel to its width
 LDA postX,X
 STA rectLeft
 STA blockLeft
 ADC #1
 STA rectRight
 STA blockRight
 LDA postFoot,X
 STA blockBottom
 ADC rectLines
 STA blockTop
 JSR NotePixels
 LDX blockBottom
 JSR FillRectangle
 LDX sprite
 BNE post
.done
 RTS
}
