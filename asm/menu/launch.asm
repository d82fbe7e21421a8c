\ ******************************************************************************
\ Filling in the session block, and handing over to the resident part.
\ ******************************************************************************

\ ******************************************************************************
\       Name: StartSession
\       Type: Entry point
\   Category: Launch
\    Summary: Start a session of the event, with the player's settings
\ ------------------------------------------------------------------------------
\  Arguments: A         Its mode
\ ******************************************************************************

.StartSession
{
 STA sessionMode
 LDX settingLaps        \ Practice has as many laps as can be counted
 CMP #MODE_RACE
 BEQ lapsChosen
 LDX #QUALIFYING_LAPS
 CMP #MODE_QUALIFYING
 BEQ lapsChosen
 LDX #MAX_LAPS
.lapsChosen
 STX sessionLaps

 LDA settingAutoGears   \ Hand over the settings
 JSR ToSwitch
 STA sessionAutoGears
 LDA settingJoystick
 JSR ToSwitch
 STA sessionJoystick
 LDA settingAssist
 JSR ToSwitch
 STA sessionAssist
 LDA settingGhost
 JSR ToSwitch
 STA sessionGhost
 LDA settingFrontWing
 STA sessionFrontWing
 LDA settingRearWing
 STA sessionRearWing

 JSR SetGrid            \ Form the grid
 LDX #CAR_COUNT - 1
 LDY sessionMode
.place
 TXA                    \ Alone on the circuit, the player has the first slot
 CPY #MODE_RACE
 BNE store
 LDA cars,X
.store
 STA sessionOrder,X
 DEX
 BPL place

 JSR DrawKeys           \ The keys show while it loads
 JSR LoadGhost
 LDA circuit
 JMP Launch
}

\ ******************************************************************************
\       Name: StartDemo
\       Type: Entry point
\   Category: Launch
\    Summary: Start a demo race from the back of the slowest class, on each
\             circuit in turn
\ ******************************************************************************

.StartDemo
{
 LDA #MODE_DEMO         \ The autopilot has the usual car, whatever the settings
 STA sessionMode
 LDA #IDLE_DEMO_LAPS
 STA sessionLaps
 LDA #&FF
 STA sessionAutoGears
 LDA #DEFAULT_WING
 STA sessionFrontWing
 STA sessionRearWing
 LDA #0
 STA sessionJoystick
 STA sessionAssist
 STA sessionGhost
 JSR SetPaces           \ A is 0, the slowest class
 JSR ListCars           \ It starts last
 LDX #CAR_COUNT - 1
.place
 LDA cars,X
 STA sessionOrder,X
 DEX
 BPL place

 LDA demoCircuit        \ Stays in A for Launch
 TAX
 INX
IF RACE_CIRCUITS > 0
 CPX #RACE_CIRCUITS
ELSE
 CPX #CIRCUIT_COUNT     \ With nothing to race on, show time trials
ENDIF
 BCC store
 LDX #0
.store
 STX demoCircuit
                        \ Falls into Launch
}

\ ******************************************************************************
\       Name: Launch
\       Type: Entry point
\   Category: Launch
\    Summary: Finish the session block, and race on circuit A
\ ******************************************************************************

.Launch
{
 LDX circuit            \ A demo's circuit stands in for the player's for now
 STX target
 STA circuit
 INSTALL_HANDOVER menuHandoverImage
 JSR ChooseProgram      \ Tell the handover which program to load
 LDA pages,X
 STA programPages + 1
 TXA
 POINT_AT names, NAME_SIZE
 LDY #NAME_SIZE - 1
.name
 LDA (pointer),Y
 STA programName,Y
 DEY
 BPL name
 STY ghostCircuit       \ &FF: whatever runs now may overwrite it

 LDY circuit            \ Give the race the circuit's record
 LDX recordLo,Y
 LDA recordHi,Y
 JSR ExpandLap
 LDX #2
.record
 LDA number,X
 STA sessionRecord,X
 DEX
 BPL record
 INX
 STX sessionBestLapHi
 JSR ChooseView         \ The view depends on the circuit, so it comes before
 JSR ToSwitch           \ the player's is put back
 STA sessionScenery
 LDY circuit
 LDA target
 STA circuit

 LDA settingMute
 JSR ToSwitch
 STA sessionMute
 LDA #OUTCOME_NOT_RUN
 STA sessionOutcome
 LDA USER_VIA + VIA_T2_HI \ A timer, as good as random after a key press
 STA sessionSeed

 TYA
 PHA                    \ The circuit, for its name
 INY                    \ The files are numbered from 01
 TYA
 JSR SplitDigits
 ORA #'0'
 STA trackDigits+1
 TXA
 ORA #'0'
 STA trackDigits

 JSR StartHint          \ Say what is loading
 JSR Print
 EQUB YELLOW, "Loading", WHITE, DONE
 PLA
 JSR PrintCircuitName
 LDX #0                 \ No key that is held when it ends may repeat
 JSR SetRepeatDelay
 JMP RunSession

 NAME_SIZE = 5
.names
 EQUS "RACE ", "TRIAL", "LONG "
.pages
 EQUB RACE_PAGES, TRIAL_PAGES, LONG_PAGES
}

\ ******************************************************************************
\       Name: ChooseView
\       Type: Subroutine
\   Category: Launch
\    Summary: Set A to 1 if the session has all the scenery, or to 0 for posts
\ ******************************************************************************

.ChooseView
{
 JSR ChooseProgram
 LDA settingTrialView
 CPX #PROGRAM_TRIAL
 BEQ done
 LDA #1                 \ LONG has no such setting, and a demo ignores it
 CPX #PROGRAM_LONG
 BEQ done
 LDX sessionMode
 CPX #MODE_DEMO
 BEQ done
 LDA settingRaceView
.done
 RTS
}

\ ******************************************************************************
\       Name: ToSwitch
\       Type: Subroutine
\   Category: Launch
\    Summary: Turn 0 or 1 in A into 0 or &FF
\ ------------------------------------------------------------------------------
\  Preserves: X, Y
\ ******************************************************************************

.ToSwitch
 EOR #&FF               \ Negates it
 CLC
 ADC #1
 RTS
