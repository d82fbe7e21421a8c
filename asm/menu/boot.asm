\ ******************************************************************************
\ Start-up. A race overwrites the memory of the language, of the second
\ processor's host code and of every ROM's private pages, so this cuts the OS
\ off from all of them. That is why the value of PAGE does not matter.
\ ******************************************************************************

FILING_SYSTEM_DFS      = 4
FILING_SYSTEM_NETWORK  = 5
FILING_SYSTEM_MMFS     = &74    \ Most builds of MMFS answer as DFS instead
FILING_SYSTEM_BEEBLINK = 93
FIRST_MASTER_OS        = 3
MASTER_OS_ROM          = 15     \ Holds the rest of a Master's OS
OPCODE_JMP             = &4C

\ ******************************************************************************
\       Name: Boot
\       Type: Entry point
\   Category: Start-up
\    Summary: Prepare the machine, and start the menu or a demo disc's race
\ ******************************************************************************

.Boot
{
 JSR CheckFilingSystem
 BCC usable
 RTS
.usable
 LDX #&FF
 TXS

 LDA #VIA_IRQ_ALL       \ A mouse, say, is about to lose its interrupt handler
 STA USER_VIA + VIA_IER
 JSR ResetVectors       \ Before the resident part covers an Integra-B's hooks

 LDX #0                 \ Put the resident part in place
.install                \ Two pages' worth, which overlap
 LDA residentImage,X
 STA RESIDENT_START,X
 LDA residentImage + RESIDENT_END - RESIDENT_START - 256,X
 STA RESIDENT_END - 256,X
 INX
 BNE install
 ASSERT RESIDENT_END - RESIDENT_START <= 512
 INSTALL_HANDOVER bootHandoverImage

 LDA #LO(DiscError)     \ Catch errors, and note where the OS takes interrupts
 STA BRKV
 LDA #HI(DiscError)
 STA BRKV+1
 LDA IRQ1V
 STA osIrqLo + 1
 LDA IRQ1V+1
 STA osIrqHi + 1

 JSR ConfigureOs        \ Cut the OS off from all that a race overwrites
 JSR IdentifyMachine
 JSR ClaimNmi           \ While the network's ROM can still be asked for it
 JSR HideRoms

 LDX #VIA_READ_COUNT - 1 \ Note how the OS has set the VIAs
.nextRegister
 LDY viaRegisters,X
 LDA SHEILA,Y
 STA viaValues,X
 DEX
 BPL nextRegister
 LDY viaPortRegister
 LDA SHEILA,Y
 STA viaPortValue

 JSR ShowLoading
IF IS_DEMO_DISC
 JMP RunSession
ELSE
 JMP RunMenu
ENDIF
}

\ ******************************************************************************
\       Name: CheckFilingSystem
\       Type: Subroutine
\   Category: Start-up
\    Summary: Refuse, with a message, a filing system that a race would destroy
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set if it was refused
\      Notes: DFS and its like load and save whole files with no more than
\             parking.asm keeps. ADFS needs the memory above that, unless its
\             own is out of the way as on a Master. The network always has pages
\             that a race uses: on a Master, &0B and &0C.
\ ******************************************************************************

.CheckFilingSystem
{
 LDA #0
 TAY
 JSR OSARGS             \ Asks for the filing system's number
 CMP #FILING_SYSTEM_NETWORK \ Some are known by that
 BEQ refuse
 CMP #FILING_SYSTEM_DFS
 BEQ usable
 CMP #FILING_SYSTEM_MMFS
 BEQ usable
 CMP #FILING_SYSTEM_BEEBLINK
 BEQ usable
 LDA #OSBYTE_READ_PAGE  \ Any other is judged by how much memory it has taken
 JSR OSBYTE
 CPY #HI(FILING_WORKSPACE_END) + 1
 BCC usable

.refuse
 LDX #0
.complain
 LDA message,X
 JSR OSASCI
 INX
 CPX #messageEnd - message
 BNE complain
 RTS                    \ The last comparison set C

.usable
 CLC
 RTS

.message
 EQUB VDU_RETURN, "Hairpin needs memory that this filing"
 EQUB VDU_RETURN, "system is using."
 EQUB VDU_RETURN, "Run it from DFS or MMFS.", VDU_RETURN
.messageEnd
}

\ ******************************************************************************
\       Name: ConfigureOs
\       Type: Subroutine
\   Category: Start-up
\    Summary: Close all files, and make the calls in osCalls
\ ******************************************************************************

.ConfigureOs
{
 LDA #0
 STA slot
.loop
 LDY slot               \ Each entry is A and X, and Y is always 0
 LDA osCalls,Y
 LDX osCalls+1,Y
 LDY #0
 JSR OSBYTE
 INC slot
 INC slot
 LDA slot
 CMP #osCallsEnd - osCalls
 BNE loop

 LDA #0
 TAY
 JMP OSFIND             \ Closing handle 0 closes them all
}

\ ******************************************************************************
\       Name: osCalls
\       Type: Variable
\   Category: Start-up
\    Summary: A and X for each OSBYTE that ConfigureOs makes
\ ******************************************************************************

.osCalls
 EQUB OSBYTE_CLOSE_EXEC, 0
 EQUB OSBYTE_TUBE_PRESENT, 0    \ So that nothing calls the host code again
 EQUB OSBYTE_BREAK_JUMP + 2, HI(PowerOnReset)
 EQUB OSBYTE_BREAK_JUMP + 1, LO(PowerOnReset)
 EQUB OSBYTE_BREAK_JUMP, OPCODE_JMP
 EQUB OSBYTE_ESCAPE_KEY, 1      \ An ordinary key
 EQUB OSBYTE_CLEAR_ESCAPE, 0
 EQUB OSBYTE_CURSOR_KEYS, 1     \ Ordinary keys too
 EQUB OSBYTE_FUNCTION_KEYS, 0   \ Ignored, as a race overwrites their text
 EQUB OSBYTE_REPEAT_DELAY, 0    \ Until StartMenu: see SetRepeatDelay
 EQUB OSBYTE_REPEAT_PERIOD, 8
 EQUB OSBYTE_ADC_CHANNELS, 0    \ The race reads the joystick itself
 EQUB OSBYTE_FILE_MESSAGES, 1   \ *OPT 1,0
.osCallsEnd

\ ******************************************************************************
\       Name: ResetVectors
\       Type: Subroutine
\   Category: Start-up
\    Summary: Give every vector but the filing system's back to the OS
\ ******************************************************************************

.ResetVectors
{
 LDA DEFAULT_VECTORS    \ The OS has a table of their first values
 STA pointer
 LDA DEFAULT_VECTORS+1
 STA pointer+1
 LDY DEFAULT_VECTORS_SIZE
 DEY
 SEI                    \ No interrupt may find half a vector
.loop
 CPY #LO(FILEV)         \ Copy all of it but FILEV to FSCV
 BCC reset
 CPY #LO(FSCV) + 2
 BCC skip
.reset
 LDA (pointer),Y
 STA VECTORS,Y
.skip
 DEY
 BPL loop
 CLI
 RTS
}

\ ******************************************************************************
\       Name: IdentifyMachine
\       Type: Subroutine
\   Category: Start-up
\    Summary: Set sessionIsMaster on a Master
\ ******************************************************************************

.IdentifyMachine
{
 LDA #OSBYTE_OS_VERSION
 LDX #1                 \ With 0 it would raise an error instead
 JSR OSBYTE
 CPX #FIRST_MASTER_OS
 BCC done
 DEC sessionIsMaster    \ From 0 to &FF
.done
 RTS
}

\ ******************************************************************************
\       Name: HideRoms
\       Type: Subroutine
\   Category: Start-up
\    Summary: Stop the OS from calling any ROM but the filing system, until
\             BREAK
\ ******************************************************************************

.HideRoms
{
 LDA #OSBYTE_ROM_TABLE
 LDX #0                 \ These read a variable without changing it
 LDY #&FF
 JSR OSBYTE
 STX pointer
 STY pointer+1

 LDA #0                 \ The type of an empty socket
 LDY #ROM_COUNT - 1
 BIT sessionIsMaster
 BMI keep
 ASSERT MASTER_OS_ROM = ROM_COUNT - 1
.loop
 CPY FILING_ROM
 BEQ keep
 STA (pointer),Y
.keep
 DEY
 BPL loop
 RTS
}
