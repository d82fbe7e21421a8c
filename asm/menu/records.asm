\ ******************************************************************************
\ Best laps. The disc may be protected, so the resident part has the times too,
\ and the better of the two is the record.
\ ******************************************************************************

REMARK_COLUMN = 25      \ Beside a time

\ ******************************************************************************
\       Name: NoteRecord
\       Type: Subroutine
\   Category: Records
\    Summary: Make the session's best lap the circuit's record, if it beats it
\ ------------------------------------------------------------------------------
\    Returns: isRecord  Not 0 if it does, like mustSave
\ ******************************************************************************

.NoteRecord
{
 LDA #0
 STA isRecord
 STA mustSave
 LDX circuit
 LDA sessionBestLap     \ NO_TIME is too long to beat anything
 CMP recordLo,X
 LDA sessionBestLap+1
 SBC recordHi,X
 BCC beaten
 RTS

.beaten                 \ Keep it where it outlives a race, and in the file
 LDA sessionBestLap
 STA recordLo,X
 LDA sessionBestLap+1
 STA recordHi,X
 STX recordCircuit
 INC isRecord
 INC mustSave
 JMP MergeRecords
}

\ ******************************************************************************
\       Name: ReportSession
\       Type: Subroutine
\   Category: Records
\    Summary: Give the player's best lap, save whatever has changed, and ask who
\             has set a record
\ ------------------------------------------------------------------------------
\  Arguments: Y         The first of the two rows to write on
\ ******************************************************************************

.ReportSession
{
 STY statusRow
 LDA sessionBestLap
 AND sessionBestLap+1
 CMP #LO(NO_TIME)       \ &FF only if both bytes are
 BEQ save

 LDX #2                 \ The lap, and whether it is a record
 JSR MoveTo
 JSR Print
 EQUB GREEN, "Your best lap", WHITE, DONE
 LDX sessionBestLap
 LDA sessionBestLap+1
 JSR PrintLap
 JSR ClearToEnd
 LDA isRecord           \ Flash a record beside it
 BEQ save
 LDX #REMARK_COLUMN
 LDY statusRow
 JSR MoveTo
 JSR Print
 EQUB YELLOW, FLASH, "New record!", DONE

.save                   \ A record is saved and signed, and a season only saved
 INC statusRow
 LDA isRecord
 BNE record
 LDA mustSave
 BEQ done
 JMP SaveGame

.record
 JSR ChooseProgram      \ Only a time trial leaves a ghost
 CPX #PROGRAM_TRIAL
 BNE sign
 LDA resultNewGhost
 STA isGhostUnsaved
.sign
 JSR SaveAndSign
 LDA #0                 \ A later save may be at another circuit
 STA isGhostUnsaved
.done
 RTS
}

\ ******************************************************************************
\       Name: LoadRecords
\       Type: Subroutine
\   Category: Records
\    Summary: Forget the resident part's best laps, and take timesBuffer's
\ ******************************************************************************

.LoadRecords
{
 LDA #LO(NO_TIME)
 STA recordCircuit      \ No circuit has that number
 LDX #CIRCUIT_COUNT - 1
.loop
 STA recordLo,X
 STA recordHi,X
 DEX
 BPL loop
                        \ Falls into MergeRecords
}

\ ******************************************************************************
\       Name: MergeRecords
\       Type: Subroutine
\   Category: Records
\    Summary: Give both timesBuffer and the resident part the better of their
\             laps at each circuit
\ ------------------------------------------------------------------------------
\      Notes: The resident part has room for the initials of only the latest
\             record, so an earlier one that was not saved has none.
\ ******************************************************************************

.MergeRecords
{
 LDX #CIRCUIT_COUNT - 1
.circuit
 TXA                    \ Which of the two has the quicker lap?
 POINT_AT timesBuffer + ENTRY_SIZE, ENTRY_SIZE
 LDY #ENTRY_TIME
 LDA recordLo,X
 CMP (pointer),Y
 INY                    \ Leaves the carry alone
 LDA recordHi,X
 SBC (pointer),Y
 BCC unsaved

 LDA (pointer),Y        \ The file, or they agree
 STA recordHi,X
 DEY
 LDA (pointer),Y
 STA recordLo,X
 CPX recordCircuit      \ Its initials may have been typed since it was saved
 BEQ name
 BNE next               \ Always

.unsaved                \ The resident part
 LDA recordHi,X
 STA (pointer),Y
 DEY
 LDA recordLo,X
 STA (pointer),Y
.name                   \ Sign it if it is the latest, and otherwise unsign it
 JSR PointAtInitials
 LDY #INITIALS_LENGTH - 1
.letter
 LDA #0
 CPX recordCircuit
 BNE store
 LDA initials,Y
.store
 STA (pointer),Y
 DEY
 BPL letter

.next
 DEX
 BPL circuit
 RTS
}
