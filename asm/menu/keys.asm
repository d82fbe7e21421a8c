\ ******************************************************************************
\ The keyboard, as the menus use it.
\ ******************************************************************************

KEY_NONE   = 0
KEY_SELECT = 13
KEY_BACK   = 27
KEY_DELETE = 127
KEY_LEFT   = 136
KEY_RIGHT  = 137
KEY_DOWN   = 138
KEY_UP     = 139

REPEAT_DELAY = 35                       \ In hundredths of a second
POLL_TIME    = 5                        \ Likewise
IDLE_POLLS   = 20 * 100 DIV POLL_TIME   \ A demo starts after 20 seconds

\ ******************************************************************************
\       Name: PollKey
\       Type: Subroutine
\   Category: Keys
\    Summary: Wait up to POLL_TIME for a key. SPACE counts as RETURN, and a
\             small letter as its capital
\ ------------------------------------------------------------------------------
\    Returns: A         Its code, or KEY_NONE with the Z flag set
\ ******************************************************************************

.PollKey
{
 LDA pendingKey
 LDX #KEY_NONE
 STX pendingKey
 TAX
 BNE done
 LDA #OSBYTE_READ_KEY
 LDX #POLL_TIME
 LDY #0
 JSR OSBYTE
 LDA #KEY_NONE
 BCS done               \ The time ran out
 TXA
 CMP #'a'
 BCC capital
 CMP #'z' + 1
 BCS capital
 EOR #'a' EOR 'A'
.capital
 CMP #' '
 BNE done
 LDA #KEY_SELECT
.done
 TAX                    \ Sets the Z flag
 RTS
}

\ ******************************************************************************
\       Name: PollKeyOrDemo
\       Type: Subroutine
\   Category: Keys
\    Summary: As PollKey, but start a demo if no key has come for IDLE_POLLS
\ ******************************************************************************

.PollKeyOrDemo
{
 JSR PollKey
 BNE ResetIdleTime      \ Which returns the key
 DEC idleTime
 BNE done
 DEC idleTime+1
 BNE done
 JMP StartDemo
.done
 RTS
}

\ ******************************************************************************
\       Name: ResetIdleTime
\       Type: Subroutine
\   Category: Keys
\    Summary: Start the wait for a demo again
\ ------------------------------------------------------------------------------
\  Preserves: A
\ ******************************************************************************

.ResetIdleTime
 LDX #LO(IDLE_POLLS)
 STX idleTime
 LDX #HI(IDLE_POLLS - 1) + 1 \ Each byte counts down to zero, low first
 STX idleTime+1
 RTS

\ ******************************************************************************
\       Name: WaitToGoOn
\       Type: Subroutine
\   Category: Keys
\    Summary: Say how to go on, and wait for RETURN, SPACE or ESCAPE
\ ******************************************************************************

.WaitToGoOn
{
 JSR StartHint
 JSR Print
 EQUB "       ", YELLOW, "RETURN", WHITE, "to go on", DONE
 JSR ForgetKeys
.loop
 JSR PollKey
 CMP #KEY_BACK
 BEQ Click
 CMP #KEY_SELECT
 BNE loop
                        \ Falls into Click
}

\ ******************************************************************************
\       Name: Click
\       Type: Subroutine
\   Category: Keys
\    Summary: Answer a key with a short note, unless the sound is off
\ ******************************************************************************

.Click
{
 LDA settingMute
 BNE done
 LDA #OSWORD_SOUND
 LDX #LO(note)
 LDY #HI(note)
 JMP OSWORD
.done
 RTS

.note
 EQUW &11, -6 AND &FFFF, 148, 1         \ Channel 1 at once, volume, pitch, time
}

\ ******************************************************************************
\       Name: ForgetKeys
\       Type: Subroutine
\   Category: Keys
\    Summary: Wait until no key is down, as one may still be from a race, and
\             drop any that were pressed early. FlushKeys only drops them
\ ******************************************************************************

.ForgetKeys
 LDA #OSBYTE_SCAN_KEYS
 JSR OSBYTE
 INX                    \ &FF is no key
 BNE ForgetKeys
.FlushKeys
 LDA #OSBYTE_FLUSH_BUFFERS
 LDX #1                 \ The keyboard's alone
 JMP OSBYTE

\ ******************************************************************************
\       Name: SetRepeatDelay
\       Type: Subroutine
\   Category: Keys
\    Summary: Make keys repeat after X hundredths of a second, or never if X = 0
\ ------------------------------------------------------------------------------
\      Notes: The OS reads the delay when it first sees a key down. It is 0 from
\             a session's launch until StartMenu, so a key that is still held
\             from the race is typed once, flushed there, and not seen again.
\ ******************************************************************************

.SetRepeatDelay
 LDA #OSBYTE_REPEAT_DELAY
 JMP OSBYTE

\ ******************************************************************************
\       Name: MoveItem
\       Type: Subroutine
\   Category: Keys
\    Summary: Move the highlight if the key is up or down, wrapping at the ends
\ ------------------------------------------------------------------------------
\  Arguments: A         The key
\             X         The number of items
\    Returns: C flag    Set if it moved. If not, A is preserved
\ ******************************************************************************

.MoveItem
{
 CMP #KEY_UP
 BEQ up
 CMP #KEY_DOWN
 BEQ down
 CLC
 RTS

.up
 DEC item
 BPL moved              \ Unless it went off the top
 DEX
 STX item
 BPL moved              \ Always

.down
 INC item
 CPX item
 BNE moved
 LDA #0
 STA item
.moved
 JSR Click
 SEC
 RTS
}
