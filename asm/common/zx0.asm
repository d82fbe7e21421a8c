\ ******************************************************************************
\ An unpacker for Einar Saukas's ZX0 format, version 2, as the `zx0` filter
\ writes it. INCLUDE it where its code should go, having defined in zero page:
\
\   zx0Source   2 bytes
\   zx0Target   2 bytes
\   zx0Work     7 bytes, which are free between calls
\
\ The stream is a series of blocks, each chosen by one bit:
\
\   Literals    A count, and that many bytes. A stream starts with these
\   Repeat      A count of bytes to copy from as far back as the last copy did
\   New offset  A distance back, and a count of bytes to copy from there
\
\ After literals, 0 means a repeat; after a copy, 0 means literals; 1 always
\ means a new offset. Whole bytes and bytes of bits share the one stream.
\ ******************************************************************************

\ ******************************************************************************
\       Name: Zx0Unpack
\       Type: Subroutine
\   Category: Compression
\    Summary: Unpack a ZX0 stream
\ ------------------------------------------------------------------------------
\  Arguments: zx0Source The address of the stream
\             zx0Target Where to put the data, which must be readable memory
\    Returns: zx0Source Just past the stream, where another may follow
\             zx0Target Just past the data
\       Cost: 19 cycles a byte, and 250 to 300 more for each block
\      Notes: Needs decimal mode off. It does not modify itself, so it can be
\             in ROM
\ ******************************************************************************

.Zx0Unpack
{
 bits  = zx0Work        \ Unread bits at the top, then a 1 to mark their end
 count = zx0Work + 1
 back  = zx0Work + 3    \ Minus the last offset
 from  = zx0Work + 5
 ASSERT zx0Source < &FF AND zx0Target < &FF AND from < &FF

 LDA #&FF               \ The format starts with an offset of 1
 STA back
 STA back + 1
 LDA #&80               \ Only the marker, so the first bit fetches a byte
 STA bits

.literals
 JSR readCount
 LDA zx0Source
 STA from
 LDA zx0Source + 1
 STA from + 1
 JSR copy
 TYA                    \ Step the source past them: from + Y
 CLC
 ADC from
 STA zx0Source
 LDA from + 1
 ADC #0
 STA zx0Source + 1
 JSR readBit
 BCS newOffset
 JSR readCount          \ A repeat: fall through with the offset as it was

.match
 CLC
 LDA zx0Target
 ADC back
 STA from
 LDA zx0Target + 1
 ADC back + 1
 STA from + 1
 JSR copy
 JSR readBit
 BCC literals

\ The offset is 128 * H - L. H is a count whose bits are stored inverted, so
\ starting from an inverted 1 reads NOT H, and adding one gives -H.
.newOffset
 LDA #&FE
 JSR readNumber
 INC count
 BEQ return             \ H = 256 ends the stream
 JSR readByte           \ 2 * L, plus the first bit of the count that follows
 STA back
 LDA count
 SEC                    \ Halve the pair, keeping it negative
 ROR A
 STA back + 1
 ROR back               \ C is now that first bit
 LDA #1
 JSR startNumber
 INC count              \ These copies are stored as one less than their length
 BNE match
 INC count + 1
 BNE match              \ Always, as a count is below 65,536

\ A count starts as 1. A 0 in the stream means that the next bit is to be
\ shifted into it, and a 1 ends it.
.readCount
 LDA #1
.readNumber
 STA count
 JSR readBit
 LDA count
.startNumber            \ A is the starting value, and C the first bit
 STA count
 LDA #0
 STA count + 1
 BCS return
.nextDigit
 JSR readBit
 ROL count
 ROL count + 1
 JSR readBit
 BCC nextDigit
.return
 RTS

.readBit                \ Returns it in C
 ASL bits
 BNE return
 JSR readByte           \ That was the marker, and it is still in C
 ROL A                  \ The first bit goes out as the marker goes in
 STA bits
 RTS

.readByte               \ Returns it in A, and keeps C
 LDY #0
 LDA (zx0Source),Y
 INC zx0Source
 BNE return
 INC zx0Source + 1
 RTS

\ Copy `count` bytes upwards, one at a time, so that a copy which overlaps its
\ own output repeats it. Leaves from + Y just past the bytes that were read.
.copy
 LDY #0                 \ Copy the whole pages first
 LDX count + 1
 BEQ partPage
.wholePage
 LDA (from),Y
 STA (zx0Target),Y
 INY
 BNE wholePage
 INC from + 1
 INC zx0Target + 1
 DEX
 BNE wholePage
 LDA count
 BEQ copied
.partPage               \ Then the rest, and move the target past it
 LDA (from),Y
 STA (zx0Target),Y
 INY
 CPY count
 BNE partPage
 TYA
 CLC
 ADC zx0Target
 STA zx0Target
 BCC copied
 INC zx0Target + 1
.copied
 RTS
}
