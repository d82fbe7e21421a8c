\ ******************************************************************************
\ Posts along the roadside. They stand at stations, which are projected anyway,
\ so each costs a fifth of what other scenery does. They also take the place of
\ scenery that there is no time to draw.
\ ******************************************************************************

POST       = 1          \ In place of a shape. The second row of the shapes
                        \ never starts one
WIDE_POST  = 12         \ The lines from which it is two pixels wide

\ ******************************************************************************
\       Name: NotePost
\       Type: Subroutine
\   Category: Scene
\    Summary: List the post at the station that is being
\             traced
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
 CMP #VIEW_WIDTH
 BCS done
 STA postX,Y
 LDA pointX + 1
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
\    Summary: Draw the posts, each as one column of bytes with backdrop round it
\ ------------------------------------------------------------------------------
\       Cost: About 380 cycles each, and as much again to erase
\ ******************************************************************************

.DrawPosts
{
 LDX postCount
 BEQ done
.post
 DEX
 STX sprite
 LDA postFoot,X
 STA blockBottom
 CLC
 ADC postLines,X
 STA blockTop
 LDA postX,X
 LSR A
 LSR A
 TAY
 STY blockLeft
 INY
 STY blockRight
 LDA postX,X
 AND #3
 TAY
 LDA pixelsBefore,Y
 ORA pixelsAfter,Y
 LDY postLines,X
 CPY #WIDE_POST
 BCC inked
 STA temp               \ Take in the pixel beside it, in its half of the byte
 LDA #&CC
 BIT temp               \ Bit 7 is the first pixel's, and bit 6 the second's
 BPL firstHalf
 BVS inked
.firstHalf
 LDA #&33
.inked
 ORA postInk,X
 STA keepLeft
 LDA #0
 JSR NoteBlockAs
 JSR FillColumns
 LDX sprite
 BNE post
.done
 RTS
}
