\ ******************************************************************************
\ The player's controls, and the keyboard, read straight from the hardware. In
\ a demo, SetUpAutopilot copies the autopilot over this.
\ ******************************************************************************

\ Bits of keysDown

KEY_LEFT     = %00000011 \ L or the cursor key
KEY_RIGHT    = %00001100 \ Semicolon or the cursor key
KEY_QUICK    = %00010000 \ SPACE
KEY_THROTTLE = %00100000 \ S
KEY_BRAKE    = %01000000 \ A
KEY_RETIRE   = %10000000 \ ESCAPE

\ Bits of keysDown+1 and keysPressed

KEY_UP      = %00000001 \ Q
KEY_DOWN    = %00000010 \ TAB
KEY_RECOVER = %00000100 \ T
KEY_MUTE    = %00001000 \ M
KEY_PAUSE   = %00110000 \ P or COPY
KEY_RESUME  = %11000000 \ DELETE or N

\ ******************************************************************************
\       Name: keyCodes
\       Type: Table
\   Category: Controls
\    Summary: The keyboard matrix's number for each bit of keysDown, lowest
\             first, and then for Y
\ ******************************************************************************

.keyCodes
 EQUB &56, &19, &57, &79, &62, &51, &41, &70
 EQUB &10, &60, &23, &65, &37, &69, &59, &55
 EQUB &44

\ ******************************************************************************
\       Name: ReadControls
\       Type: Subroutine
\   Category: Controls
\    Summary: Set steering, throttle, brake and gear, and act on the other keys
\ ******************************************************************************

.ReadControls
{
 JSR ScanKeys           \ Its carry is kept until the question is looked at
 LDA finishTimer
 BEQ racing
 JMP SlowDown
.racing
 LDX paused             \ X becomes its new value
 ASSERT KEY_RETIRE = &80
 BIT keysDown
 BPL answer
 ASSERT MODE_PRACTICE = 0
 LDA sessionMode        \ Leaving practice loses nothing
 BEQ retire
 LDX #ASKING
.answer
 BCS mute               \ Y is up
 CPX #ASKING
 BNE mute
.retire
 LDA #OUTCOME_RETIRED
 JMP EndRace

.mute
 LDA keysPressed        \ In most ticks, no key has just gone down
 BEQ pause
 AND #KEY_MUTE
 BEQ muted
 LDA sessionMute
 EOR #&FF               \ Switches are 0 or &FF
 STA sessionMute
.muted
 LDA keysPressed
 AND #KEY_PAUSE + KEY_RESUME
 BEQ pause
 CMP #KEY_PAUSE + 1     \ KEY_RESUME has the higher bits
 BCS resume
 DEX                    \ From 0 to &FF, or else the game was stopped already
 CPX #&FF
 BEQ pause
.resume
 LDX #0
.pause
 STX paused
 TXA
 BMI done

 LDA keysPressed        \ T has the car put back on the road
 AND #KEY_RECOVER
 BEQ driving
 JSR Crash

.driving
 JSR ReadDrivingKeys    \ Or the joystick
 JSR AssistSteering
 LDA keysPressed
 ASSERT KEY_UP = 1 AND KEY_DOWN = 2
 LSR A
 BCC notUp
 JMP ChangeUp
.notUp
 LSR A
 BCC done
 JMP ChangeDown
.done
 RTS
}

\ ******************************************************************************
\       Name: ScanKeys
\       Type: Subroutine
\   Category: Controls
\    Summary: Read the keys into keysDown and keysPressed
\ ------------------------------------------------------------------------------
\ Port A reads back the number that chose a key, with bit 7 set if it is down.
\ So comparing the two clears the carry for a key that is down.
\ ------------------------------------------------------------------------------
\    Returns: C flag    Clear if the Y key is down
\       Cost: About 440 cycles
\ ******************************************************************************

.ScanKeys
{
 LDA #&7F               \ Seven lines choose a key, and the eighth reads it
 STA SYSTEM_VIA + VIA_DDRA
 LDA #LATCH_KEYBOARD    \ Stop the keyboard's own scan
 STA SYSTEM_VIA + VIA_ORB

 LDX #7                 \ The keys that are held
.held
 LDY keyCodes,X
 STY SYSTEM_VIA + VIA_ORA_QUIET
 CPY SYSTEM_VIA + VIA_ORA_QUIET
 ROL A
 DEX
 BPL held
 EOR #&FF
 STA keysDown

 LDX #8                 \ And those that are tapped. The first of the nine is Y,
.tapped                 \ which ends up in the carry
 LDY keyCodes + 8,X
 STY SYSTEM_VIA + VIA_ORA_QUIET
 CPY SYSTEM_VIA + VIA_ORA_QUIET
 ROL A
 DEX
 BPL tapped
 TAX
 ORA keysDown + 1       \ A press is a key that is neither up now nor was down
 EOR #&FF
 STA keysPressed
 TXA
 EOR #&FF
 STA keysDown + 1

 LDA #LATCH_KEYBOARD + LATCH_HIGH
 STA SYSTEM_VIA + VIA_ORB
 RTS
}
