\ ******************************************************************************
\ The analogue joystick, read straight from the converter. A session needs this
\ or car/keys.asm but never both, so this waits among the start-up code.
\ ******************************************************************************

PEDAL_DEAD_ZONE = 24

\ ******************************************************************************
\       Name: SetUpJoystick
\       Type: Subroutine
\   Category: Start-up
\    Summary: If the joystick is to be used, fit ReadJoystick to this machine
\             and copy it over ReadDrivingKeys
\ ******************************************************************************

.SetUpJoystick
{
 BIT sessionJoystick
 BPL done
 BIT sessionIsMaster    \ A Master's converter is elsewhere in the same page
 BPL fitted
 LDX #LO(ADC_MASTER)
 STX adcStatus + 1
 STX adcStart + 1
 INX
 STX adcResult + 1
.fitted
 LDX #JOYSTICK_BYTES - 1
.copy
 LDA ReadJoystick,X
 STA ReadDrivingKeys,X
 DEX
 BPL copy
.done
 RTS
}

\ ******************************************************************************
\       Name: ReadJoystick
\       Type: Subroutine
\   Category: Controls
\    Summary: Collect one axis from the converter and start the other, and work
\             the wheel, pedals and gears. It never waits, so a machine without
\             a converter only loses the joystick
\ ------------------------------------------------------------------------------
\ It runs at ReadDrivingKeys, so it must not jump within itself but by a branch.
\ ------------------------------------------------------------------------------
\    Returns: A         The steering
\ ******************************************************************************

.ReadJoystick
{
.*adcStatus
 BIT ADC_MODEL_B        \ Bit 6 is clear while it is busy, as when one tick
 BVC useLatest          \ follows hard on another
 LDX joystickAxis
.*adcResult
 LDA ADC_MODEL_B + 1
 EOR #&7F               \ Signed, with right and back positive
 STA joystick,X
 TXA
 EOR #1
 STA joystickAxis
.*adcStart
 STA ADC_MODEL_B        \ Eight bits of that channel, which takes 4 ms

.useLatest
 LDA joystick           \ Gentle about the middle: halfway to its square
 BPL square
 EOR #&FF               \ Its size, 0 to 127
.square
 STA temp
 TAY
 JSR Multiply           \ The high byte is half of the square, in 128ths
 LSR temp
 CLC
 ADC temp
 BIT joystick
 BPL steer
 EOR #&FF               \ Give it back its sign
 CLC
 ADC #1
.steer
 STA steering

 LDX #0                 \ Forward is the throttle, and back the brake
 STX throttle
 STX brake
 ASSERT brake = throttle + 1
 LDA joystick + 1
 BPL back
 EOR #&FF               \ Forward: its size, and X one less for the throttle
 DEX
.back
 SEC
 SBC #PEDAL_DEAD_ZONE
 BCC fire
 CMP #64                \ The pedal is right down before the stick's end
 BCC scale
 LDA #63
.scale
 SEC                    \ Times four, plus three, so that 63 gives 255
 ROL A
 SEC
 ROL A
 INX
 STA throttle,X

.fire
 LDA SYSTEM_VIA + VIA_ORB \ The button reads 0 when it is down
 AND #FIRE_BUTTON
.wasUp
 CMP #0                 \ The next line rewrites this, in the copy that runs
 STA ReadDrivingKeys + wasUp + 1 - ReadJoystick
 BCS done
 LDA #KEY_UP            \ A press changes up under power, and otherwise down
 LDY throttle
 BNE pressed
 ASSERT KEY_DOWN = 2 * KEY_UP
 ASL A
.pressed
 STA keysPressed
.done
 LDA steering
 RTS
}

ASSERT P% - ReadJoystick <= JOYSTICK_BYTES
