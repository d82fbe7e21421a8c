\ ******************************************************************************
\ Driving by the keyboard. In a session with the joystick, SetUpJoystick copies
\ that one's code over this.
\ ******************************************************************************

STEER_RATE       = 15   \ A tick's movement of the wheel, out of 127
STEER_QUICK_RATE = 40
CENTRE_RATE      = 22
JOYSTICK_BYTES   = 106

\ ******************************************************************************
\       Name: ReadDrivingKeys
\       Type: Subroutine
\   Category: Controls
\    Summary: Work the pedals, and wind the wheel towards the key that is down
\ ------------------------------------------------------------------------------
\    Returns: A         Where the wheel is going, from -127 to 127
\ ******************************************************************************

.ReadDrivingKeys
{
 LDA #KEY_THROTTLE      \ Each pedal is up or right down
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
 TXA
.store
 EOR #128
 STA steering
 TXA
 EOR #128
 RTS

.pedal                  \ 255 if the key in A is down, otherwise 0
 AND keysDown
 BEQ released
 LDA #255
.released
 RTS
}

IF HAS_JOYSTICK
 SKIPTO ReadDrivingKeys + JOYSTICK_BYTES
ENDIF
