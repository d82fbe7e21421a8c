\ ******************************************************************************
\ The analogue joystick, read straight from the converter.
\ ******************************************************************************

PEDAL_DEAD_ZONE = 24

\ ******************************************************************************
\       Name: ReadJoystick
\       Type: Subroutine
\   Category: Controls
\    Summary: Collect one axis from the converter and start the other. It never
\             waits, so a machine without a converter only loses the joystick
\ ******************************************************************************

.ReadJoystick
{
 LDY #LO(ADC_MODEL_B)
 BIT sessionIsMaster
 BPL found
 LDY #LO(ADC_MASTER)
.found
 LDA SHEILA,Y           \ Bit 6 of the status is clear while it is busy, as when
 ASL A                  \ one tick follows hard on another. The result is then
 BPL useLatest          \ still the other axis's
 STY start + 1          \ An indexed store would touch the chip twice
 LDX joystickAxis
 LDA SHEILA + 1,Y
 EOR #&7F               \ Signed, with right and back positive
 STA joystick,X
 TXA
 EOR #1
 STA joystickAxis
.start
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

 LDX #0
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
 BCC done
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
.done
 RTS
}
