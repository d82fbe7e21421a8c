\ ******************************************************************************
\ Saving, and telling the player how it goes.
\ ******************************************************************************

ERROR_CATALOGUE_FULL = &BE
ERROR_DISC_FULL      = &C6
ERROR_READ_ONLY      = &C9

\ ******************************************************************************
\       Name: SaveGame
\       Type: Subroutine
\   Category: Saving
\    Summary: Write the best laps, the season and any new ghost to the disc. Say
\             on statusRow that this has begun and, after the last write, how it
\             went
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set if the laps or the season are not saved
\ ******************************************************************************

.SaveGame
{
 JSR StartStatus
 JSR Print
 EQUB YELLOW, "Saving: do not press BREAK", DONE
 JSR WriteTimes
 BCS SayWhyNotSaved
 JSR WriteGhost

 JSR StartStatus
 LDA isSeasonEvent      \ WriteTimes leaves alone a season that was not read
 AND isSeasonUnread
 BNE noSeason
 JSR Print
 EQUB CYAN, "Saved to the disc", DONE
 LDA isGhostUnsaved
 BEQ saved
 JSR Print
 EQUB RED, "without its ghost", DONE
.saved
 CLC
 RTS

.noSeason
 JSR Print
 EQUB RED, "Season not saved:", WHITE, "TIMES is damaged", DONE
 SEC
 RTS
}

\ ******************************************************************************
\       Name: SayWhyNotSaved
\       Type: Subroutine
\   Category: Saving
\    Summary: Put the error at osErrorBlock on statusRow
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set
\ ******************************************************************************

.SayWhyNotSaved
{
 JSR StartStatus
 JSR Print
 EQUB RED, "Not saved:", WHITE, DONE
 LDY #0                 \ The commonest have words of our own
 LDA (osErrorBlock),Y
 CMP #ERROR_READ_ONLY
 BEQ protected
 CMP #ERROR_DISC_FULL
 BEQ full
 CMP #ERROR_CATALOGUE_FULL
 BEQ full
.quote                  \ Any other is quoted, as far as the row goes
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
\       Name: StartStatus
\       Type: Subroutine
\   Category: Saving
\    Summary: Empty statusRow, and get ready to write on it
\ ******************************************************************************

.StartStatus
 LDX #2
 LDY statusRow
 JSR MoveTo
 JSR ClearToEnd
 LDX #2
 JMP MoveTo
