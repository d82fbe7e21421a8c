\ ******************************************************************************
\ The resident part: what must outlive a race, and the code that takes the
\ machine back from it. It sits in the OS's printer, envelope and serial
\ buffers.
\ ******************************************************************************

\ ******************************************************************************
\       Name: sessionMode
\       Type: Variable
\   Category: Resident
\    Summary: The block of session.asm, filled in for a demo disc's first race
\ ******************************************************************************

MACRO FIELD_AT address
 ASSERT P% = address
ENDMACRO

 FIELD_AT sessionMode      : EQUB FIRST_MODE
 FIELD_AT sessionLaps      : EQUB DEMO_DISC_LAPS
 FIELD_AT sessionAutoGears : EQUB &FF
 FIELD_AT sessionJoystick  : EQUB 0
 FIELD_AT sessionMute      : EQUB 0
 FIELD_AT sessionAssist    : EQUB 0
 FIELD_AT sessionScenery   : EQUB LO(FIRST_PROGRAM$ <> "TRIAL")
 FIELD_AT sessionGhost     : EQUB 0
 FIELD_AT sessionSeed      : EQUB 0
 FIELD_AT sessionFrontWing : EQUB DEFAULT_WING
 FIELD_AT sessionRearWing  : EQUB DEFAULT_WING
 FIELD_AT sessionIsMaster  : EQUB 0
 FIELD_AT sessionRecord    : EQUW NO_TIME
 FIELD_AT sessionRecordHi  : EQUB 0
 FIELD_AT sessionPace      : PACES_0
 FIELD_AT sessionOrder
 FOR place, 1, CAR_COUNT
  EQUB place MOD CAR_COUNT      \ The player starts last
 NEXT
 FIELD_AT sessionOutcome   : EQUB OUTCOME_NOT_RUN
 FIELD_AT sessionBestLap   : EQUW NO_TIME
 FIELD_AT sessionBestLapHi : EQUB 0
 FIELD_AT SESSION_END

\ ******************************************************************************
\       Name: settings
\       Type: Variable
\   Category: Resident
\    Summary: The player's choices, in the order of the paddock's lines
\ ******************************************************************************

.settings
.settingClass     EQUB 0
.settingLaps      EQUB DEFAULT_LAPS
.settingAutoGears EQUB 1
.settingJoystick  EQUB 0
.settingAssist    EQUB 0
.settingFrontWing EQUB DEFAULT_WING
.settingRearWing  EQUB DEFAULT_WING
.settingMute      EQUB 0
.settingRaceView  EQUB 1        \ 1 for all the scenery, and 0 for posts
.settingGhost     EQUB 1
.settingTrialView EQUB 0

SETTING_COUNT = P% - settings

\ ******************************************************************************
\       Name: state
\       Type: Variable
\   Category: Resident
\    Summary: The event and the best laps
\ ******************************************************************************

.discSignature  EQUW 0          \ The disc that the rest is about; 0 is none
.circuit        EQUB 0
.demoCircuit    EQUB 0
.isSeasonEvent  EQUB 0          \ &FF if this event is a championship round
.isTrialEvent   EQUB 0          \ &FF if it is a time trial by choice
.isSeasonUnread EQUB 0          \ &FF if the disc's could not be read
.ghostCircuit   EQUB 0          \ Whose ghost is at ghostData, if anyone's
.singleEvent    SKIP EVENT_SIZE \ The last other event with a qualifying lap...
.singleCircuit  EQUB 0          \ ...and where that was
.initials       SKIP INITIALS_LENGTH    \ The last that were typed...
.recordCircuit  EQUB 0                  \ ...and the record that they belong to
.recordLo       SKIP MAX_CIRCUITS       \ Here too, as a disc may be protected
.recordHi       SKIP MAX_CIRCUITS

\ ******************************************************************************
\       Name: ReviveOs
\       Type: Entry point
\   Category: Resident
\    Summary: After a race, put back what RunSession parked, reset the VIAs, and
\             fall into LoadMenu
\ ******************************************************************************

.ReviveOs
{
 LDX #FILING_STATE_SIZE - 1 \ The filing system's settings, and clean slates
 ASSERT FILING_STATE_SIZE = OS_SOUND_WORKSPACE_SIZE
.filingState
 LDA parkedFilingState,X
 STA FILING_STATE,X
 LDA #0
 STA OS_VDU_WORKSPACE,X
 STA OS_SOUND_WORKSPACE,X \ Or the OS would play what the race left there
 STA NMI_ROUTINE + 1,X  \ The network's flags: idle, and expecting nothing
 STA FILING_WORKSPACE,X
 DEX
 BPL filingState

 LDX #OS_ZERO_PAGE_SIZE - 1 \ Its zero page, and the OS's
.zeroPage
 LDA parkedZeroPage,X
 STA OS_ZERO_PAGE,X
 DEX
 BPL zeroPage

 LDX #FILING_VECTORS_SIZE - 1 \ Its vectors
.vectors
 LDA parkedVectors,X
 STA FILING_VECTORS,X
 LDA parkedWatfordState,X
 STA WATFORD_STATE,X
 DEX
 BPL vectors

.^filingPage
 LDA #0                 \ RunSession writes both of these operands
 STA ROM_WORKSPACE_TABLE
.^osIrqLo
 LDA #0                 \ And Boot writes the OS's handler into these two
 STA IRQ1V
.^osIrqHi
 LDA #0
 STA IRQ1V+1

 LDX #viaValues - viaRegisters - 1
.via                    \ And the chips that the race has reprogrammed
 LDY viaRegisters,X
 LDA viaValues,X
 STA SHEILA,Y
 DEX
 BPL via
 CLI
}

\ ******************************************************************************
\       Name: LoadMenu
\       Type: Entry point
\   Category: Resident
\    Summary: Return to the teletext screen, have the catalogue read again, and
\             fall into RunMenu
\ ------------------------------------------------------------------------------
\      Notes: A filing system trusts its copy of the catalogue while the drive
\             spins, and MMFS always does, but a race has overwritten it. *CAT
\             is the one call that makes them all read it afresh.
\ ******************************************************************************

.LoadMenu
 JSR ShowLoading
 LDX #OUTPUT_NOWHERE    \ Until the next ShowLoading: the menus write straight
 JSR SetOutput          \ to the screen
 LDX #LO(catalogueCommand)
 JSR RunCommand

\ ******************************************************************************
\       Name: RunMenu
\       Type: Entry point
\   Category: Resident
\    Summary: Run the MENU file, by falling into RunCommand
\ ******************************************************************************

.RunMenu
 LDX #LO(menuCommand)

\ ******************************************************************************
\       Name: RunCommand
\       Type: Subroutine
\   Category: Resident
\    Summary: Run one of the resident star commands
\ ------------------------------------------------------------------------------
\  Arguments: X         The low byte of its address
\ ******************************************************************************

.RunCommand
 LDY #HI(menuCommand)
 JMP OSCLI

\ ******************************************************************************
\       Name: ShowLoading
\       Type: Subroutine
\   Category: Resident
\    Summary: Reset the video hardware by a change of mode, and say "Loading",
\             by falling into ShowText
\ ******************************************************************************

.ShowLoading
 LDX #OUTPUT_SCREEN
 JSR SetOutput
 LDX #0

\ ******************************************************************************
\       Name: ShowText
\       Type: Subroutine
\   Category: Resident
\    Summary: Send the OS the codes at loadingText + X, up to a VDU_NOP
\ ------------------------------------------------------------------------------
\    Returns: X         The offset of the next text
\ ******************************************************************************

.ShowText
 LDA loadingText,X
 JSR OSWRCH
 INX
 CMP #VDU_NOP
 BNE ShowText
 RTS

\ ******************************************************************************
\       Name: SetOutput
\       Type: Subroutine
\   Category: Resident
\    Summary: Choose where the OS prints
\ ------------------------------------------------------------------------------
\  Arguments: X         OUTPUT_SCREEN or OUTPUT_NOWHERE
\      Notes: VDU 21 would not do: it lets RETURNs into the printer's buffer,
\             which is the session block.
\ ******************************************************************************

.SetOutput
 LDA #OSBYTE_OUTPUT
 JMP OSBYTE

\ ******************************************************************************
\       Name: DiscError
\       Type: Entry point
\   Category: Resident
\    Summary: Show why a file did not load, wait for a key, and try the menu
\ ------------------------------------------------------------------------------
\  Arguments: osErrorBlock  As for any handler on BRKV
\ ******************************************************************************

.DiscError
{
 LDX #&FF
 TXS
 CLI
 JSR ShowLoading
 JSR ShowText           \ failureText comes next
 LDY #0
.loop
 INY                    \ Passes over the error's number first
 LDA (osErrorBlock),Y
 JSR OSWRCH             \ The zero at the end prints nothing
 TAX
 BNE loop
 JSR OSRDCH
 JMP LoadMenu
}

\ ******************************************************************************
\       Name: PowerOnReset
\       Type: Entry point
\   Category: Resident
\    Summary: Turn BREAK into a power-on reset. After a mere BREAK the ROMs
\             would trust their workspace, which a race has overwritten.
\ ******************************************************************************

CODE_R = &33

.PowerOnReset
 LDA #OSBYTE_TEST_KEY   \ Wait until R is up: at power-on, it would make a
 LDX #&80 + CODE_R      \ Master forget its configuration
 JSR OSBYTE
 TXA
 BMI PowerOnReset
 LDA #VIA_IRQ_ALL       \ The OS knows power-on by a VIA with nothing enabled
 STA SYSTEM_VIA + VIA_IER
 JMP (RESET_VECTOR)

\ ******************************************************************************
\       Name: viaRegisters
\       Type: Variable
\   Category: Resident
\    Summary: Writes that put the VIAs back as the OS had them, made last first.
\             Boot reads the first VIA_READ_COUNT values from the chips.
\ ******************************************************************************

.viaRegisters
 EQUB LO(USER_VIA + VIA_ACR), LO(USER_VIA + VIA_PCR)
 EQUB LO(SYSTEM_VIA + VIA_ACR), LO(SYSTEM_VIA + VIA_PCR)
VIA_READ_COUNT = P% - viaRegisters
 EQUB LO(SYSTEM_VIA + VIA_ORB)
 EQUB LO(SYSTEM_VIA + VIA_T1_HI), LO(SYSTEM_VIA + VIA_T1_LO)
 EQUB LO(SYSTEM_VIA + VIA_IER), LO(SYSTEM_VIA + VIA_IER)
 EQUB LO(USER_VIA + VIA_IER)
.viaPortRegister
 EQUB LO(SYSTEM_VIA + VIA_DDRB)

OS_TICK = 10000 - 2     \ The OS's timer, for 100 interrupts a second
OS_IRQS = VIA_IRQ_T1 + VIA_IRQ_T2 + VIA_IRQ_ADC + VIA_IRQ_VSYNC + VIA_IRQ_KEY

.viaValues
 SKIP VIA_READ_COUNT
 EQUB LATCH_KEYBOARD + LATCH_HIGH
 EQUB HI(OS_TICK), LO(OS_TICK)
 EQUB VIA_IRQ_SET + OS_IRQS, VIA_IRQ_ALL
 EQUB VIA_IRQ_ALL
.viaPortValue
 SKIP 1                 \ Also read by Boot: a Master drives two more lines
 ASSERT P% - viaValues = viaValues - viaRegisters

\ ******************************************************************************
\       Name: loadingText
\       Type: Variable
\   Category: Resident
\    Summary: VDU codes for ShowText, and the commands for RunCommand
\ ******************************************************************************

.loadingText
 EQUB VDU_MODE, SCREEN_MODE
 EQUB VDU_DEFINE, 1, 0  \ Hide the cursor. That takes seven more bytes, which
                        \ are ignored, and so can be the commands
.menuCommand      EQUB "/MENU", VDU_RETURN      \ Short for *RUN
.catalogueCommand EQUB ".", VDU_RETURN          \ Short for *CAT
 ASSERT P% - menuCommand = 8 AND HI(menuCommand) = HI(catalogueCommand)
 EQUB VDU_TAB, 15, 12, YELLOW, "Loading", VDU_NOP
.failureText
 EQUB " failed", VDU_TAB, 14, 16, "Press a key"
 EQUB VDU_TAB, 0, 14, VDU_NOP   \ The error has a whole row to itself
