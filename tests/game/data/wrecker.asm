\ A stand-in for the race that does the worst that common/session.asm allows:
\ it fills every byte that it may use with junk, and upsets the chips. A test
\ stops at Finish to write the results that it wants.

INCLUDE "common/os.asm"
INCLUDE "common/hardware.asm"
INCLUDE "common/session.asm"

ORG RACE_ADDRESS

MACRO WRECK first, end
 LDA #LO(first) : STA store+1
 LDA #HI(first) : STA store+2
 LDX #LO(end - first)
 LDY #HI(end - first)
 JSR Wreck
ENDMACRO

MACRO WRITE address, value
 LDA #value : STA address
ENDMACRO

 EQUW Wrecker

\ The code goes above the filing system's memory, so that all of that is wrecked

ORG FILING_WORKSPACE_END
.Wrecker
 WRECK RACE_ADDRESS, Wrecker
 WRECK &0000, &00FC
 WRECK &0100, &01C0
 WRECK &0400, &0880
 WRECK &0A00, NMI_ROUTINE
 WRECK IRQ1V, IRQ1V + 2
 WRECK wreckerEnd, &8000

 FOR register, 0, CRTC_START_LO
  WRITE CRTC_ADDRESS, register
  WRITE CRTC_DATA, 63 - 4 * register
 NEXT
 WRITE ULA_CONTROL, &C4

 FOR via, SYSTEM_VIA, USER_VIA, USER_VIA - SYSTEM_VIA
  WRITE via + VIA_IER, VIA_IRQ_ALL
  WRITE via + VIA_ACR, &40
  WRITE via + VIA_PCR, &01
  WRITE via + VIA_T1_LO, 40
  WRITE via + VIA_T1_HI, 0
 NEXT
 WRITE USER_VIA + VIA_IER, VIA_IRQ_SET + VIA_IRQ_T1
 WRITE SYSTEM_VIA + VIA_DDRA, &7F
 WRITE SYSTEM_VIA + VIA_ORB, LATCH_KEYBOARD
 WRITE ADC_MODEL_B, 1

 WRITE sessionOutcome, OUTCOME_FINISHED
 WRITE sessionBestLap, LO(NO_TIME)
 WRITE sessionBestLap + 1, HI(NO_TIME)
.Finish
 RTS

\ Fills Y pages and X bytes, from the address in store

.Wreck
 LDA seed
 ASL A
 BCC shifted
 EOR #&1D
.shifted
 STA seed
.store
 STA &FFFF
 INC store+1
 BNE count
 INC store+2
.count
 TXA
 BNE samePage
 DEY
.samePage
 DEX
 BNE Wreck
 TYA
 BNE Wreck
 RTS

.seed
 EQUB &A5
.wreckerEnd

SAVE "RACE", RACE_ADDRESS, wreckerEnd
