\ ******************************************************************************
\ For each byte of a picture: the bits of its clear pixels; its other pixels;
\ and those again with red and white changed over, which is the second livery.
\ ******************************************************************************

ASSERT LO(P%) = 0

MACRO PIXEL_TABLE highFrom, lowFrom
 FOR byte, 0, 255
  high = byte DIV 16
  low = byte MOD 16
  solid = (high AND low) EOR 15
  EQUB (byte >> highFrom AND solid) * 16 + (byte >> lowFrom AND solid)
 NEXT
ENDMACRO

.clearBits
FOR byte, 0, 255
 EQUB (byte DIV 16 AND byte) * 17
NEXT
.liveryBytes
 PIXEL_TABLE 4, 0
 PIXEL_TABLE 0, 4
