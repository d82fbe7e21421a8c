\ ******************************************************************************
\ Taking a long lap's track into the race. This runs once, from the first view.
\ ******************************************************************************

\ ******************************************************************************
\       Name: SetUpLongLap
\       Type: Subroutine
\   Category: Start-up
\    Summary: Copy the knots and the rest of the widths out of the way of the
\             views, and note whether there is a record
\ ******************************************************************************

.SetUpLongLap
{
 KNOT_PAGES = 2 * KNOT_ROWS DIV 256
 ASSERT KNOT_PAGES * 256 = 2 * KNOT_ROWS
 ASSERT TRACK_START >= VIEW_0 + VIEW_BYTES \ Clear of this code
 LDX #0
.byte
FOR page, 0, KNOT_PAGES - 1
 LDA knotLine + 256 * page,X
 STA keptKnots + 256 * page,X
NEXT
 INX
 BNE byte

 LDX #WIDTH_ROWS - 1
.width
 LDA trackWidthPage,X
 STA widthPage,X
 DEX
 BPL width

 LDY sessionRecordHi    \ No record is NO_TIME, with a third byte of 0
 BNE record
 LDA sessionRecord
 AND sessionRecord + 1
 CMP #LO(NO_TIME)
 BEQ done
.record
 STY recordTop
.done
 RTS
}
