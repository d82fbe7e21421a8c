\ ******************************************************************************
\ Reading and writing the TIMES file (see game/records.py).
\ ******************************************************************************

\ ******************************************************************************
\       Name: WriteTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Add the best laps and the season to what the file holds
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set, with osErrorBlock, if that failed
\ ******************************************************************************

.WriteTimes
{
 JSR ReadTimes          \ Again, in case the disc has been changed
 PHP
 JSR MergeRecords
 PLP
 BCS done

 BIT isSeasonUnread     \ Never write over a season that was not read
 BMI write
 LDX #SEASON_SIZE - 1
.copy
 LDA season,X
 STA timesBuffer + TIMES_SEASON,X
 DEX
 BPL copy

 LDA timesBuffer + TIMES_OLD_SEASON \ Nor over one that a build has set aside
 BNE write
 LDX #CAR_COUNT - 1
.place
 LDA lastPlaces,X
 STA timesBuffer + TIMES_PLACES,X
 DEX
 BPL place

.write
 LDA #OSFILE_SAVE
 JMP TryTimes
.done
 RTS
}

\ ******************************************************************************
\       Name: ReadTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Fill timesBuffer from the file; or, failing that, with a file that
\             has no times
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set, with osErrorBlock, if there is a file that must
\             not be replaced: it could not be read, it is damaged, or it
\             is for other circuits
\ ******************************************************************************

.ReadTimes
{
 JSR BlankTimes         \ A file of format 1 fills only the first part
 LDA #OSFILE_EXAMINE
 JSR TryTimes
 BCS done
 TAX                    \ With nothing of that name, there is nothing to lose
 BEQ done
 DEX                    \ 1 is a file
 BNE damaged

 ASSERT LO(TIMES_SIZE) = 0 AND LO(TIMES_1_SIZE) = 0
 LDA fileLength         \ Its length says which format it should be, and
 ORA fileLength+2       \ nothing longer may be let into the buffer
 BNE damaged
 LDA #'2'
 LDX fileLength+1
 CPX #HI(TIMES_SIZE)
 BEQ load
 LDA #'1'
 CPX #HI(TIMES_1_SIZE)
 BNE damaged
.load
 STA slot               \ Load it, and see that it says the same
 LDA #OSFILE_LOAD
 JSR TryTimes
 BCS blank
 LDA timesBuffer + HEADER_FORMAT
 CMP slot
 BNE damaged

 LDA blankTimes + HEADER_FORMAT \ In every other way, its header must be ours
 STA timesBuffer + HEADER_FORMAT
 LDX #0
.check
 LDA timesBuffer,X
 CMP blankTimes,X
 BNE differs
 INX
 CPX #ENTRY_SIZE
 BNE check
 CLC
.done
 RTS

.differs
 CPX #HEADER_FORMAT + 2 \ After the words, it tells of the disc's circuits
 LDX #LO(otherDiscError)
 LDY #HI(otherDiscError)
 BCS refuse
.damaged
 LDX #LO(damagedError)
 LDY #HI(damagedError)
.refuse
 STX osErrorBlock
 STY osErrorBlock+1
.blank
 JSR BlankTimes
 SEC
 RTS

.otherDiscError
 EQUB 0, "TIMES is another disc's", 0
.damagedError
 EQUB 0, "TIMES is damaged", 0
}

\ ******************************************************************************
\       Name: BlankTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Fill timesBuffer with a file that has no times and no season
\ ******************************************************************************

.BlankTimes
{
 LDX #0                 \ Copy blankTimes, and put zeros after it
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
