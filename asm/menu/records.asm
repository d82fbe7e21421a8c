\ ******************************************************************************
\ Best laps, and the TIMES file that keeps them (see game/records.py).
\ ******************************************************************************

ERROR_CATALOGUE_FULL = &BE
ERROR_DISC_FULL      = &C6
ERROR_READ_ONLY      = &C9

\ ******************************************************************************
\       Name: ReportBestLap
\       Type: Subroutine
\   Category: Records
\    Summary: Give the player's best lap of the session, and save it if it is a
\             record
\ ------------------------------------------------------------------------------
\  Arguments: Y is the first of the two rows to write on
\ ******************************************************************************

.ReportBestLap
{
 LDA sessionBestLap
 AND sessionBestLap+1
 CMP #LO(NO_TIME)
 BEQ done

 TYA
 PHA
 LDX #2
 JSR MoveTo
 JSR Print
 EQUB GREEN, "Your best lap", WHITE, DONE
 LDX sessionBestLap
 LDA sessionBestLap+1
 JSR PrintTime
 JSR ClearToEnd
 PLA
 TAY

 LDX circuit
 LDA sessionBestLap
 CMP recordLo,X
 LDA sessionBestLap+1
 SBC recordHi,X
 BCC beaten
.done
 RTS

.beaten
 LDA sessionBestLap
 STA recordLo,X
 LDA sessionBestLap+1
 STA recordHi,X
 TYA
 PHA
 LDX #25
 JSR MoveTo
 JSR Print
 EQUB YELLOW, FLASH, "New record!", DONE
 PLA
 TAY
 INY
 LDX #2
 JSR MoveTo
}

\ ******************************************************************************
\       Name: SaveRecords
\       Type: Subroutine
\   Category: Records
\    Summary: Write the best laps to the disc, and say how that went
\ ******************************************************************************

.SaveRecords
{
 JSR ReadTimes
 LDX #CIRCUIT_COUNT - 1
.copy
 JSR PointAtTime
 LDA recordLo,X
 STA (pointer),Y
 INY
 LDA recordHi,X
 STA (pointer),Y
 DEX
 BPL copy

 LDA #OSFILE_SAVE
 JSR TryFile
 BCS failed
 JSR Print
 EQUB CYAN, "Saved to the disc", DONE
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
 RTS

.protected
 JSR Print
 EQUB "disc is write-protected", DONE
 RTS
.full
 JSR Print
 EQUB "disc is full", DONE
 RTS
}

\ ******************************************************************************
\       Name: LoadRecords
\       Type: Subroutine
\   Category: Records
\    Summary: Read the best laps from the disc
\ ******************************************************************************

.LoadRecords
{
 JSR ReadTimes
 LDX #CIRCUIT_COUNT - 1
.copy
 JSR PointAtTime
 LDA (pointer),Y
 STA recordLo,X
 INY
 LDA (pointer),Y
 STA recordHi,X
 DEX
 BPL copy
 RTS
}

\ ******************************************************************************
\       Name: PointAtTime
\       Type: Subroutine
\   Category: Records
\    Summary: Make (pointer),Y the time of circuit X in timesBuffer
\ ------------------------------------------------------------------------------
\  Preserves: X
\ ******************************************************************************

.PointAtTime
 TXA
 POINT_AT timesBuffer + ENTRY_SIZE, ENTRY_SIZE
 LDY #ENTRY_TIME
 RTS

\ ******************************************************************************
\       Name: ReadTimes
\       Type: Subroutine
\   Category: Records
\    Summary: Fill timesBuffer from the file; if that is missing, unreadable or
\             made for other circuits, fill it with a file that has no times
\ ******************************************************************************

.ReadTimes
{
 LDA #OSFILE_EXAMINE
 JSR TryFile
 BCS blank
 CMP #1                 \ A file
 BNE blank
 LDA fileLength         \ Nothing longer may be let into the buffer
 ORA fileLength+2
 BNE blank
 LDA fileLength+1
 CMP #HI(TIMES_SIZE)
 BNE blank
 ASSERT LO(TIMES_SIZE) = 0

 LDA #OSFILE_LOAD
 JSR TryFile
 BCS blank
 LDX #ENTRY_SIZE - 1
.check
 LDA timesBuffer,X
 CMP blankTimes,X
 BNE blank
 DEX
 BPL check
 RTS

.blank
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
 RTS
}

\ ******************************************************************************
\       Name: TryFile
\       Type: Subroutine
\   Category: Records
\    Summary: Make OSFILE call A on TIMES and timesBuffer, catching any error
\ ------------------------------------------------------------------------------
\    Returns: C is clear, and A and fileBlock are as OSFILE left them; or C is
\             set, and osErrorBlock points at the error
\ ******************************************************************************

.TryFile
{
 TAY
 LDX #fileBlockEnd - fileBlock - 1
.copy
 LDA freshBlock,X
 STA fileBlock,X
 DEX
 BPL copy
 TSX
 STX savedStack
 LDA #LO(caught)
 STA BRKV
 LDA #HI(caught)
 STA BRKV+1

 TYA
 LDX #LO(fileBlock)
 LDY #HI(fileBlock)
 JSR OSFILE
 CLC
 BCC done
.caught
 LDX savedStack
 TXS
 CLI
 SEC
.done
 LDX #LO(DiscError)
 STX BRKV
 LDX #HI(DiscError)
 STX BRKV+1
 RTS

.freshBlock
 EQUW name
 EQUW timesBuffer, &FFFF                \ Load address, in the host
 EQUW 0, &FFFF                          \ The low zero means: load it there
 EQUW timesBuffer, &FFFF                \ Start of what is saved
 EQUW timesBuffer + TIMES_SIZE, &FFFF
.name
 EQUB "TIMES", VDU_RETURN
}

\ ******************************************************************************
\       Name: fileBlock
\       Type: Variable
\   Category: Records
\    Summary: The parameter block for OSFILE, which overwrites it
\ ******************************************************************************

.fileBlock
 SKIP 10
.fileLength
 SKIP 8
.fileBlockEnd
