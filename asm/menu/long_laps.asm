\ ******************************************************************************
\ A lap of a circuit for time trials only can take more hundredths than 16 bits
\ hold. So its records count hundredths up to EXACT_LAPS, and tenths beyond.
\ They still compare in the right order. game/records.py does the same sum.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ShortenBestLap
\       Type: Subroutine
\   Category: Long laps
\    Summary: Turn the 24 bits of sessionBestLap into a record's 16, rounding
\             up. A lap too long even for those becomes NO_TIME
\ ******************************************************************************

.ShortenBestLap
{
 LDA circuit
 CMP #RACE_CIRCUITS
 BCC done
 LDA sessionBestLapHi
 BNE subtract
 LDA sessionBestLap
 AND sessionBestLap+1
 CMP #LO(NO_TIME)       \ &FF only if both bytes are
 BEQ done

.subtract               \ Find how far it is over EXACT_LAPS
 SEC
 LDA sessionBestLap
 SBC #LO(EXACT_LAPS + 1)
 STA number
 LDA sessionBestLap+1
 SBC #HI(EXACT_LAPS + 1)
 STA number+1
 LDA sessionBestLapHi
 SBC #0
 STA number+2
 BCC done               \ Short enough as it is

 LDA #10                \ Count what is over in tenths
 JSR Divide
 CLC
 LDA number
 ADC #LO(EXACT_LAPS + 1)
 TAX
 LDA number+1
 ADC #HI(EXACT_LAPS + 1)
 BCS tooLong
 LDY number+2
 BEQ store
.tooLong
 LDA #LO(NO_TIME)
 TAX
.store
 STX sessionBestLap
 STA sessionBestLap+1
.done
 RTS
}

\ ******************************************************************************
\       Name: ExpandLap
\       Type: Subroutine
\   Category: Long laps
\    Summary: Set number to the hundredths in a record of the circuit's
\ ------------------------------------------------------------------------------
\  Arguments: X, A      Its low and high bytes. NO_TIME stays as it is
\ ******************************************************************************

.ExpandLap
{
 JSR SetNumber
 AND number
 CMP #LO(NO_TIME)       \ &FF only if both bytes are
 BEQ done
 LDA circuit
 CMP #RACE_CIRCUITS
 BCC done

 LDA number             \ The carry is set. The tenths go in A and Y
 SBC #LO(EXACT_LAPS)
 TAY
 LDA number+1
 SBC #HI(EXACT_LAPS)
 BCC done
 LDX #9                 \ Each is already counted once
.add                    \ Add them nine times more
 PHA
 TYA
 CLC
 ADC number
 STA number
 PLA
 PHA
 ADC number+1
 STA number+1
 BCC added
 INC number+2
.added
 PLA
 DEX
 BNE add
.done
 RTS
}

\ ******************************************************************************
\       Name: PrintLap
\       Type: Subroutine
\   Category: Long laps
\    Summary: Write a record of the circuit's, whose low and high bytes are X
\             and A
\ ******************************************************************************

.PrintLap
 JSR ExpandLap
 JMP PrintTimeInNumber
