\ ******************************************************************************
\ The resident part: what must outlive a race, and the code that hands the
\ machine to the race and takes it back. It sits in the OS's printer, envelope
\ and serial buffers.
\ ******************************************************************************

OS_ZERO_PAGE      = &A0         \ From here up to osInterruptA
OS_ZERO_PAGE_SIZE = osInterruptA - OS_ZERO_PAGE

savedZeroPage = OS_TAPE_WORKSPACE
savedIrq      = savedZeroPage + OS_ZERO_PAGE_SIZE
ASSERT savedIrq + 2 <= OS_TAPE_WORKSPACE + OS_TAPE_WORKSPACE_SIZE

\ ******************************************************************************
\       Name: sessionMode
\       Type: Variable
\   Category: Resident
\    Summary: The block of session.asm, filled in for a demo disc's first race
\ ******************************************************************************

MACRO FIELD_AT address
 ASSERT P% = address
ENDMACRO

 FIELD_AT sessionMode      : EQUB MODE_DEMO
 FIELD_AT sessionLaps      : EQUB DEMO_DISC_LAPS
 FIELD_AT sessionAutoGears : EQUB &FF
 FIELD_AT sessionJoystick  : EQUB 0
 FIELD_AT sessionMute      : EQUB 0
 FIELD_AT sessionFrontWing : EQUB DEFAULT_WING
 FIELD_AT sessionRearWing  : EQUB DEFAULT_WING
 FIELD_AT sessionIsMaster  : EQUB 0
 FIELD_AT sessionRecord    : EQUW NO_TIME
 FIELD_AT sessionPace      : PACES_0
 FIELD_AT sessionOrder
 FOR place, 1, CAR_COUNT
  EQUB place MOD CAR_COUNT      \ The player starts last
 NEXT
 FIELD_AT sessionOutcome   : EQUB OUTCOME_NOT_RUN
 FIELD_AT sessionBestLap   : EQUW NO_TIME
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
.settingFrontWing EQUB DEFAULT_WING
.settingRearWing  EQUB DEFAULT_WING
.settingMute      EQUB 0

SETTING_COUNT = P% - settings

\ ******************************************************************************
\       Name: state
\       Type: Variable
\   Category: Resident
\    Summary: The event, the championship and the best laps
\ ******************************************************************************

.discSignature  EQUW 0          \ The disc that the rest is about; 0 is none
.circuit        EQUB 0
.demoCircuit    EQUB 0
.qualifyingTime EQUW NO_TIME    \ The player's best in this event
.gridSeed       EQUW 0          \ Decides the rivals' qualifying times
.isSeasonEvent  EQUB 0          \ &FF if this event is a championship round
.roundsRaced    EQUB 0
.seasonClass    EQUB 0
.seasonPoints   SKIP CAR_COUNT
.recordLo       SKIP MAX_CIRCUITS       \ Here too, as a disc may be protected
.recordHi       SKIP MAX_CIRCUITS

\ ******************************************************************************
\       Name: RunSession
\       Type: Entry point
\   Category: Resident
\    Summary: Load the race and a track, race, revive the OS and load the menu
\ ------------------------------------------------------------------------------
\  Arguments: The session block, and trackDigits
\ ******************************************************************************

.RunSession
{
 LDX #&FF
 TXS
 LDX #LO(loadRace)
 JSR RunCommand
 LDX #LO(loadTrack)
 JSR RunCommand

 SEI
 LDX #OS_ZERO_PAGE_SIZE - 1
.save
 LDA OS_ZERO_PAGE,X
 STA savedZeroPage,X
 DEX
 BPL save

 JSR RACE_ENTRY

 LDX #OS_ZERO_PAGE_SIZE - 1
.restore
 LDA savedZeroPage,X
 STA OS_ZERO_PAGE,X
 DEX
 BPL restore

 LDA savedIrq
 STA IRQ1V
 LDA savedIrq+1
 STA IRQ1V+1

 LDX #OS_SOUND_WORKSPACE_SIZE - 1
 LDA #0                 \ Or the OS would play what the race left there
.silence
 STA OS_SOUND_WORKSPACE,X
 DEX
 BPL silence

 LDX #viaValues - viaRegisters - 1
.revive
 LDY viaRegisters,X
 LDA viaValues,X
 STA SHEILA,Y
 DEX
 BPL revive
 CLI
}

\ ******************************************************************************
\       Name: LoadMenu
\       Type: Entry point
\   Category: Resident
\    Summary: Return to the teletext screen, and run the MENU file
\ ******************************************************************************

.LoadMenu
 JSR ShowLoading
 LDX #LO(runMenu)

\ ******************************************************************************
\       Name: RunCommand
\       Type: Subroutine
\   Category: Resident
\    Summary: Run one of the resident star commands
\ ------------------------------------------------------------------------------
\  Arguments: X is the low byte of its address
\ ******************************************************************************

.RunCommand
 LDY #HI(runMenu)
 JMP OSCLI

\ ******************************************************************************
\       Name: ShowLoading
\       Type: Subroutine
\   Category: Resident
\    Summary: Reset the video hardware by a change of mode, and say "Loading"
\ ******************************************************************************

.ShowLoading
{
 LDX #0
.loop
 LDA loadingText,X
 JSR OSWRCH
 INX
 CPX #loadingTextEnd - loadingText
 BNE loop
 RTS
}

\ ******************************************************************************
\       Name: DiscError
\       Type: Entry point
\   Category: Resident
\    Summary: Show why a file did not load, wait for a key, and try the menu
\ ------------------------------------------------------------------------------
\  Arguments: osErrorBlock, as for any handler on BRKV
\ ******************************************************************************

.DiscError
{
 LDX #&FF
 TXS
 CLI
 JSR ShowLoading
 LDY #0
 LDA #':'
.loop
 JSR OSWRCH
 INY
 LDA (osErrorBlock),Y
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

.PowerOnReset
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
 EQUB LO(USER_VIA + VIA_IER), LO(USER_VIA + VIA_ACR), LO(USER_VIA + VIA_PCR)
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
\    Summary: VDU codes for ShowLoading, and the commands for RunCommand
\ ******************************************************************************

.loadingText
 EQUB VDU_MODE, SCREEN_MODE
 EQUB VDU_DEFINE, 1, 0, 0, 0, 0, 0, 0, 0, 0     \ Hide the cursor
 EQUB VDU_TAB, 15, 12, YELLOW, "Loading"
.loadingTextEnd

.runMenu     EQUB "RUN MENU", VDU_RETURN
.loadRace    EQUB "LOAD RACE", VDU_RETURN
.loadTrack   EQUB "LOAD TRACK"
.trackDigits EQUB "01", VDU_RETURN
 ASSERT HI(runMenu) = HI(loadTrack)
