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
 BIT keysDown
 BPL todo17
 LDA #OUTCOME_RETIRED
 JMP EndRace

.todo17
 LDA keysPressed
 AND #KEY_MUTE
 BEQ muted
 LDA sessionMute
 EOR #&FF
 STA sessionMute
.muted
 LDA keysPressed
 AND #KEY_PAUSE
 BEQ todo18
 LDA paused
 EOR #&FF
 STA paused
.todo18
 LDA keysPressed
 AND #KEY_RESUME
 BEQ todo19
 LSR paused
.todo19
 LDA paused
 BMI done
 LDA #0
 STA paused

 LDA keysPressed
 AND #KEY_RECOVER
 BEQ todo20
 JSR Crash

.todo20
 BIT sessionJoystick
 BPL keyboard
 JSR ReadJoystick
 ASSERT KEY_FIRE = &80
 LDA keysPressed
 BPL gears
 LDA #KEY_UP            \ Fire changes up under power, otherwise down
 LDY throttle
 BNE todo21
 LDA #KEY_DOWN
.todo21
 BNE gears
.keyboard
 JSR ReadDrivingKeys
 LDA keysPressed
.gears
 ASSERT KEY_UP = 1 AND KEY_DOWN = 2
 LSR A
 BCC todo22
 JMP ChangeUp
.todo22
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
\ ******************************************************************************


.ScanKeys
{
 LDA keysDown + 1
 EOR #&FF
 STA keysPressed
 LDA #&7F
 STA SYSTEM_VIA + VIA_DDRA
 LDA #LATCH_KEYBOARD
 STA SYSTEM_VIA + VIA_ORB
 LDA SYSTEM_VIA + VIA_ORB
 EOR #&FF
 AND #FIRE_BUTTON
 CMP #1
 ROL keysDown
 LDX #14
.key
 LDA keyCodes,X
 STA SYSTEM_VIA + VIA_ORA_QUIET
 LDA SYSTEM_VIA + VIA_ORA_QUIET
 ASL A
 ROL keysDown
 ROL keysDown + 1
 DEX
 BPL key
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
 BEQ todo23
 LDX #1
.todo23
 LDA keysDown
 AND #KEY_RIGHT
 BEQ aimed
 TXA
 CLC
 ADC #127
 TAX
.aimed
 STX temp

 LDY #STEER_QUICK_RATE
 LDA keysDown
 AND #KEY_QUICK
 BNE rated
 LDY #CENTRE_RATE
 CPX #128
 BEQ rated
 LDA steering
 BEQ winding
 EOR temp
 BPL rated              \ Unwinding the other lock
.winding
 LDY #STEER_RATE
.rated
 STY temp + 1

 LDA steering
 EOR #128
 CMP temp
 BCS down
 ADC temp + 1
 BCS arrived
 CMP temp
 BCC store
 BCS arrived
.down
 SBC temp + 1
 BCC arrived
 CMP temp
 BCS store
.arrived
 LDA temp
.store
 EOR #128
 STA steering
 RTS

.pedal
 AND keysDown
 BEQ todo24
 LDA #255
.todo24
 RTS
}
