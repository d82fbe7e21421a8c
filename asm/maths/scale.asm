\ ******************************************************************************
\       Name: ShiftScale
\       Type: Subroutine
\   Category: Maths
\    Summary: Finish PointScale by turning a floating-point number into an
\             integer. Each projection's PointScale falls through to here
\ ------------------------------------------------------------------------------
\  Arguments: scale     The mantissa, 128 to 255
\             Y         The exponent, signed; the N and Z flags describe it
\    Returns: scale     Mantissa * 2^Y, rounded, or &FFFF if that is more
\  Preserves: X
\ ******************************************************************************

.ShiftScale
{
 BEQ single
 BMI reduce
 CPY #9
 BCS saturate
 LDA #0
.double
 ASL scale
 ROL A
 DEY
 BNE double
 STA scale+1
 RTS

.saturate
 LDY #&FF               \ Both bytes
 STY scale
 BNE single             \ Always

.reduce
 LDA scale
.halve
 LSR A
 INY
 BNE halve
 ADC #0                 \ Round by the last bit shifted out
 STA scale
.single                 \ Y is 0, or &FF to saturate
 STY scale+1
 RTS
}
