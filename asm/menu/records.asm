\ ******************************************************************************
\ Best laps.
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
\  Arguments: Y         The first of the two rows to write on
\ ******************************************************************************

.ReportBestLap
{
 LDA sessionBestLap
 AND sessionBestLap+1
 CMP #LO(NO_TIME)       \ &FF only if both bytes are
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
                        \ Falls into SaveRecords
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
