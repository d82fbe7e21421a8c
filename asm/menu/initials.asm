\ ******************************************************************************
\ The initials of whoever holds a record: capital letters, padded with zeros.
\ ******************************************************************************

\ ******************************************************************************
\       Name: SaveAndSign
\       Type: Subroutine
\   Category: Initials
\    Summary: Save the record just set, let the player replace its initials, and
\             save those
\ ------------------------------------------------------------------------------
\ It saves first, with the last initials that were typed, so that switching off
\ then loses no lap. The OS keeps whatever is typed meanwhile. A key that is not
\ a letter, before any that is, keeps the old initials and goes to whatever
\ polls next.
\ ******************************************************************************

.SaveAndSign
{
 LDA #&FF               \ Nothing typed yet
 STA typed
 JSR FlushKeys
 JSR PrintInitialsHint
 JSR SaveGame
 ROR isLapUnsaved

.poll                   \ Letters and DELETE edit them
 JSR PollKey
 BEQ poll
 CMP #KEY_DELETE
 BEQ edit
 CMP #'A'
 BCC finish
 CMP #'Z' + 1
 BCS finish

.edit
 LDX typed
 BPL begun
 PHA
 BIT isLapUnsaved       \ From the first key on, not all is saved
 BMI afresh
 JSR StartStatus
 JSR Print
 EQUB YELLOW, "Lap saved. RETURN saves the initials", DONE
.afresh
 LDX #INITIALS_LENGTH   \ That key clears the old ones, and leaves X at 0
 LDA #0
.clear
 STA initials - 1,X
 DEX
 BNE clear
 PLA
.begun
 CMP #KEY_DELETE
 BEQ delete
 CPX #INITIALS_LENGTH
 BEQ poll
 STA initials,X
 INX
 BNE edited             \ Always
.delete
 TXA
 BEQ edited
 DEX
 LDA #0
 STA initials,X
.edited
 STX typed
 JSR PrintInitialsHint
 JMP poll

.finish                 \ Once editing has begun, RETURN or ESCAPE ends it
 BIT typed
 BMI keep
 CMP #KEY_SELECT
 BEQ save
 CMP #KEY_BACK
 BNE poll
.save
 JMP SaveGame
.keep
 STA pendingKey
 RTS

.isLapUnsaved
 EQUB 0                 \ In bit 7
}

\ ******************************************************************************
\       Name: PrintInitialsHint
\       Type: Subroutine
\   Category: Initials
\    Summary: Ask for the initials, and show them as they stand
\ ******************************************************************************

.PrintInitialsHint
 JSR StartHint
 JSR Print
 EQUB WHITE, "Type your initials", YELLOW, DONE
 LDA #LO(initials)
 STA pointer
 LDA #HI(initials)
 STA pointer+1
 LDA #'-'
 JSR PrintInitialsOver
 JSR Print
 EQUB WHITE, "then", YELLOW, "RETURN", DONE
 RTS

\ ******************************************************************************
\       Name: PointAtInitials
\       Type: Subroutine
\   Category: Initials
\    Summary: Set pointer to the initials of circuit X in timesBuffer
\ ------------------------------------------------------------------------------
\  Preserves: X
\ ******************************************************************************

.PointAtInitials
 TXA
 POINT_AT timesBuffer + TIMES_INITIALS, INITIALS_LENGTH
 RTS

\ ******************************************************************************
\       Name: PrintInitials
\       Type: Subroutine
\   Category: Initials
\    Summary: Write the initials at pointer, as far as the row's end
\ ******************************************************************************

.PrintInitials
 LDA #' '
                        \ Falls into PrintInitialsOver

\ ******************************************************************************
\       Name: PrintInitialsOver
\       Type: Subroutine
\   Category: Initials
\    Summary: The same, with the character in A for each that is missing
\ ******************************************************************************

.PrintInitialsOver
{
 TAX
 LDY #0
.loop
 LDA column
 CMP #SCREEN_COLUMNS
 BCS done
 LDA (pointer),Y
 CMP #'A'               \ Nothing else in a file may reach the screen
 BCC missing
 CMP #'Z' + 1
 BCC put
.missing
 TXA
.put
 JSR PutChar
 INY
 CPY #INITIALS_LENGTH
 BNE loop
.done
 RTS
}
