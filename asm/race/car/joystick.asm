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
 BPL todo32
 LDY #LO(ADC_MASTER)
.todo32
 STY start + 1          \ Indexing would touch the chip twice
 INY
 STY read + 1
 LDX joystickAxis
.read
 LDA ADC_MODEL_B + 1
 EOR #&7F               \ Signed, with right and back positive
 STA joystick,X
 TXA
 EOR #1
 STA joystickAxis
.start
 STA ADC_MODEL_B

 LDA joystick           \ Gentle about the middle: halfway to its square
 BPL todo33
 EOR #&FF
.todo33
 STA temp
 TAY
 JSR Multiply
 LSR temp
 CLC
 ADC temp
 BIT joystick
 BPL todo34
 EOR #&FF
 CLC
 ADC #1
.todo34
 STA steering

 LDX #0
 STX throttle
 STX brake
 ASSERT brake = throttle + 1
 LDA joystick + 1
 BPL back
 EOR #&FF
 DEX
.back
 SEC
 SBC #PEDAL_DEAD_ZONE
 BCC done
 CMP #64
 BCC todo35
 LDA #63
.todo35
 SEC
 ROL A
 SEC
 ROL A
 INX
 STA throttle,X
.done
 RTS
}
