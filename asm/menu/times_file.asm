\ ******************************************************************************
\ Reading and writing the TIMES file (see game/records.py).
\ ******************************************************************************

ERROR_CATALOGUE_FULL = &BE
ERROR_DISC_FULL      = &C6
ERROR_READ_ONLY      = &C9

\ ******************************************************************************
\       Name: SaveTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Write the best laps and the season to the disc, and say how that
\             went on statusRow
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set if it failed
\ ******************************************************************************

.SaveTimes
{
 LDX #2
 LDY statusRow
 JSR MoveTo
 JSR ClearToEnd
 LDX #2
 JSR MoveTo

 JSR ReadTimes          \ Again, in case the disc has been changed
 PHP
 JSR MergeRecords
 PLP
 BCS failed
 LDX #SEASON_SIZE - 1
.copy
 LDA season,X
 STA timesBuffer + TIMES_SEASON,X
 DEX
 BPL copy

 LDA #OSFILE_SAVE
 JSR TryTimes
 BCS failed
 JSR Print
 EQUB CYAN, "Saved to the disc", DONE
 CLC
 RTS

.failed
 JSR Print
 EQUB RED, "Not saved:", WHITE, DONE
 LDY #0
 LDA (osErrorBlock),Y
 CMP #ERROR_READ_ONLY
 BEQ protected
 CMP #ERROR_DISC_FULL
 BEQ full
 CMP #ERROR_CATALOGUE_FULL
 BEQ full
.quote
 INY
 LDA (osErrorBlock),Y
 BEQ done
 JSR PutChar
 LDA column
 CMP #SCREEN_COLUMNS
 BNE quote
.done
 SEC
 RTS

.protected
 JSR Print
 EQUB "disc is write-protected", DONE
 SEC
 RTS
.full
 JSR Print
 EQUB "disc is full", DONE
 SEC
 RTS
}

\ ******************************************************************************
\       Name: ReadTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Fill timesBuffer from the file; or, failing that, with a file that
\             has no times
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set, with osErrorBlock, if the file must not be
\             replaced: it could not be read, or it is for other circuits
\ ******************************************************************************

.ReadTimes
{
 JSR BlankTimes         \ A file of format 1 fills only the first part
 LDA #OSFILE_EXAMINE
 JSR TryTimes
 BCS done
 CMP #1                 \ A file
 BNE unusable
 LDA fileLength         \ Nothing longer may be let into the buffer
 ORA fileLength+2
 BNE unusable
 LDA fileLength+1
 CMP #HI(TIMES_SIZE)
 BEQ load
 CMP #HI(TIMES_1_SIZE)
 BNE unusable
 ASSERT LO(TIMES_SIZE) = 0 AND LO(TIMES_1_SIZE) = 0

.load
 LDA #OSFILE_LOAD
 JSR TryTimes
 BCS blank
 LDA blankTimes + HEADER_FORMAT
 STA timesBuffer + HEADER_FORMAT
 LDX #0
.check
 LDA timesBuffer,X
 CMP blankTimes,X
 BNE differs
 INX
 CPX #ENTRY_SIZE
 BNE check
.unusable
 CLC
.done
 RTS

.differs
 CPX #HEADER_FORMAT     \ Before that it is junk; after it, another disc's
 LDA #LO(otherDisc)
 STA osErrorBlock
 LDA #HI(otherDisc)
 STA osErrorBlock+1
.blank
 PHP
 JSR BlankTimes
 PLP
 RTS

.otherDisc
 EQUB 0, "TIMES is another disc's", 0
}

\ ******************************************************************************
\       Name: BlankTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Fill timesBuffer with a file that has no times and no season
\ ******************************************************************************

.BlankTimes
{
 LDX #0
.fill
 FOR page, 0, HI(TIMES_SIZE) - 1
  bytesLeft = (CIRCUIT_COUNT + 1) * ENTRY_SIZE - page * 256
  IF bytesLeft >= 256
   LDA blankTimes + page * 256,X
  ELSE
   LDA #0
   IF bytesLeft > 0
    CPX #bytesLeft
    BCS pastEnd
    LDA blankTimes + page * 256,X
    .pastEnd
   ENDIF
  ENDIF
  STA timesBuffer + page * 256,X
 NEXT
 INX
 BNE fill

 DEX                    \ To &FF, for NO_TIME
 STX timesBuffer + TIMES_SEASON + seasonEvent - season
 STX timesBuffer + TIMES_SEASON + seasonEvent - season + 1
 RTS
}

\ ******************************************************************************
\       Name: TryTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: As TryFile, on TIMES and timesBuffer
\ ******************************************************************************

.TryTimes
{
 LDX #LO(block)
 LDY #HI(block)
 JMP TryFile

.block
 EQUW name
 EQUW timesBuffer, &FFFF                \ Load address, in the host
 EQUW 0, &FFFF                          \ The low zero means: load it there
 EQUW timesBuffer, &FFFF                \ Start of what is saved
 EQUW timesBuffer + TIMES_SIZE, &FFFF
.name
 EQUB "TIMES", VDU_RETURN
}
