\ ******************************************************************************
\ The player's controls, and the keyboard, read straight from the hardware.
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
KEY_RESUME  = %01000000 \ DELETE
KEY_FIRE    = %10000000

CODE_YES = &44          \ The matrix's numbers for Y and N
CODE_NO  = &55

STEER_RATE       = 15   \ A tick's movement of the wheel, out of 127
STEER_QUICK_RATE = 40
CENTRE_RATE      = 22

\ ******************************************************************************
\       Name: keyCodes
\       Type: Table
\   Category: Controls
\    Summary: The keyboard matrix's number for each bit of keysDown, lowest
\             first
\ ******************************************************************************

.keyCodes
 EQUB &56, &19, &57, &79, &62, &51, &41, &70
 EQUB &10, &60, &23, &65, &37, &69, &59

\ ******************************************************************************
\       Name: ReadControls
\       Type: Subroutine
\   Category: Controls
\    Summary: Set steering, throttle, brake and gear, and act on the other keys
\ ******************************************************************************

.ReadControls
{
 LDA sessionMode
 CMP #MODE_DEMO
 BNE person
 LDA SYSTEM_VIA + VIA_IFR \ The keyboard's own scan notices any key
 AND #VIA_IRQ_KEY
 BEQ autopilot
 LDA #OUTCOME_INTERRUPTED
 JMP EndRace
.autopilot
 JMP Autopilot

.person
 JSR ScanKeys
 LDA finishTimer
 BNE autopilot          \ The slowing-down lap
 ASSERT KEY_RETIRE = &80
 LDA paused
 BIT keysDown
 BPL answer
 ASSERT MODE_PRACTICE = 0
 LDA sessionMode        \ Leaving practice loses nothing
 BEQ retire
 LDA #ASKING
.answer
 CMP #ASKING
 BNE pauseKeys
 CPY #&80               \ ScanKeys has just read the two answers
 BCS resume
 CPX #&80
 BCC pauseKeys
.retire
 LDA #OUTCOME_RETIRED
 JMP EndRace

.pauseKeys
 TAX                    \ X is the new value for paused
 LDA keysPressed
 AND #KEY_MUTE
 BEQ muted
 LDA sessionMute
 EOR #&FF               \ Switches are 0 or &FF
 STA sessionMute
.muted
 LDA keysPressed
 AND #KEY_PAUSE + KEY_RESUME
 BEQ pause
 CMP #KEY_RESUME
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

 LDA keysPressed
 AND #KEY_RECOVER
 BEQ driving
 JSR Crash

.driving
IF HAS_JOYSTICK
 BIT sessionJoystick
 BPL keyboard
 JSR ReadJoystick
 LDA steering
 JSR AssistSteering
 ASSERT KEY_FIRE = &80
 LDA keysPressed
 BPL gears
 LDA #KEY_UP            \ Fire changes up under power, otherwise down
 LDY throttle
 BNE fired
 LDA #KEY_DOWN
.fired
 BNE gears              \ Always
ENDIF
.keyboard
 JSR ReadDrivingKeys
 LDA temp
 EOR #128
 JSR AssistSteering
 LDA keysPressed
.gears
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
\    Summary: Read the keys and the fire button into keysDown and keysPressed
\ ------------------------------------------------------------------------------
\    Returns: X, Y      Bit 7 is set if the Y key, or the N key, is down
\       Cost: About 500 cycles
\ ******************************************************************************

.ScanKeys
{
 LDA keysDown + 1       \ Only a key that was up can become a press
 EOR #&FF
 STA keysPressed
 LDA #&7F               \ Seven lines choose a key, and the eighth reads it
 STA SYSTEM_VIA + VIA_DDRA
 LDA #LATCH_KEYBOARD    \ Stop the keyboard's own scan
 STA SYSTEM_VIA + VIA_ORB
 LDA SYSTEM_VIA + VIA_ORB \ The fire button reads 0 when pressed
 EOR #&FF
 AND #FIRE_BUTTON
 CMP #1                 \ Its bit goes in first, and so ends up at the top
 ROL keysDown
 LDX #14
.key
 LDA keyCodes,X
 STA SYSTEM_VIA + VIA_ORA_QUIET
 LDA SYSTEM_VIA + VIA_ORA_QUIET
 ASL A                  \ Bit 7 is set if the key is down
 ROL keysDown
 ROL keysDown + 1
 DEX
 BPL key
 LDX #CODE_YES
 STX SYSTEM_VIA + VIA_ORA_QUIET
 LDX SYSTEM_VIA + VIA_ORA_QUIET
 LDY #CODE_NO
 STY SYSTEM_VIA + VIA_ORA_QUIET
 LDY SYSTEM_VIA + VIA_ORA_QUIET
 LDA #LATCH_KEYBOARD + LATCH_HIGH
 STA SYSTEM_VIA + VIA_ORB
 LDA keysPressed
 AND keysDown + 1
 STA keysPressed
 RTS
}

\ ******************************************************************************
\       Name: ReadDrivingKeys
\       Type: Subroutine
\   Category: Controls
\    Summary: Work the pedals, and wind the wheel towards the key that is down
\ ------------------------------------------------------------------------------
\    Returns: temp      Where the wheel is going, plus 128
\ ******************************************************************************

.ReadDrivingKeys
{
 LDA #KEY_THROTTLE
 JSR pedal
 STA throttle
 LDA #KEY_BRAKE
 JSR pedal
 STA brake

 LDX #128               \ The wheel's target, plus 128
 LDA keysDown
 AND #KEY_LEFT
 BEQ right
 LDX #1
.right
 LDA keysDown
 AND #KEY_RIGHT
 BEQ aimed
 TXA                    \ Right makes it 255, and both keys 128 again
 CLC
 ADC #127
 TAX
.aimed
 STX temp

 LDY #STEER_QUICK_RATE  \ Y is how far the wheel may move
 LDA keysDown
 AND #KEY_QUICK
 BNE rated
 LDY #CENTRE_RATE
 CPX #128
 BEQ rated
 LDA steering
 BEQ winding
 EOR temp               \ temp is offset by 128, so like signs are unlike locks
 BPL rated              \ Unwinding the other lock
.winding
 LDY #STEER_RATE
.rated
 STY temp + 1

 LDA steering           \ Offset the wheel too, and move it without overshooting
 EOR #128
 CMP temp
 BCS down
 ADC temp + 1           \ The carry is clear
 BCS arrived
 CMP temp
 BCC store
 BCS arrived
.down
 SBC temp + 1           \ The carry is set
 BCC arrived
 CMP temp
 BCS store
.arrived
 LDA temp
.store
 EOR #128
 STA steering
 RTS

.pedal                  \ 255 if the key in A is down, otherwise 0
 AND keysDown
 BEQ released
 LDA #255
.released
 RTS
}
