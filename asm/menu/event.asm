\ ******************************************************************************
\ An event is the sessions at one circuit: what it keeps is the player's
\ qualifying time, and the seed of the rivals'. Two are remembered: the next
\ round of the championship, and the last other one in which the player
\ qualified.
\ ******************************************************************************

\ ******************************************************************************
\       Name: StartEvent
\       Type: Entry point
\   Category: Event
\    Summary: Open the event at the circuit, and go to its paddock
\ ------------------------------------------------------------------------------
\  Arguments: A         The line to highlight
\ ******************************************************************************

.StartEvent
{
 PHA
 JSR PointAtEvent
 LDY #0
 LDA (pointer),Y
 INY
 AND (pointer),Y
 CMP #LO(NO_TIME)       \ &FF only if both bytes are
 BNE seeded             \ A qualifying lap fixes the grid
 INY
 LDA SYSTEM_VIA + VIA_T2_HI \ Timers, read at the moment of a key press
 STA (pointer),Y
 INY
 LDA USER_VIA + VIA_T2_HI
 STA (pointer),Y
.seeded
 JSR RecallEvent
 PLA
 JMP ShowPaddock
}

\ ******************************************************************************
\       Name: ChooseProgram
\       Type: Subroutine
\   Category: Event
\    Summary: Say which race program serves the event at the circuit
\ ------------------------------------------------------------------------------
\    Returns: X         PROGRAM_RACE, PROGRAM_TRIAL or PROGRAM_LONG
\  Preserves: A, Y
\ ******************************************************************************

.ChooseProgram
{
 LDX circuit
 CPX #RACE_CIRCUITS
 LDX #PROGRAM_LONG
 BCS done
 LDX #PROGRAM_TRIAL
 BIT isTrialEvent
 BMI done
 LDX #PROGRAM_RACE
.done
 RTS
}

\ ******************************************************************************
\       Name: RecallEvent
\       Type: Subroutine
\   Category: Event
\    Summary: Set qualifyingTime and gridSeed for the event at the circuit
\ ******************************************************************************

.RecallEvent
{
 JSR PointAtEvent
 LDY #EVENT_SIZE - 1
.copy
 LDA (pointer),Y
 STA event,Y
 DEY
 BPL copy

 LDA circuit            \ So that one seed gives each circuit its own grid
 EOR gridSeed+1
 STA gridSeed+1
 BIT isSeasonEvent
 BMI done
 LDA circuit
 CMP singleCircuit
 BEQ done
 STY qualifyingTime     \ That lap was set elsewhere. Y is &FF, for NO_TIME
 STY qualifyingTime+1
.done
 RTS
}

\ ******************************************************************************
\       Name: KeepQualifyingLap
\       Type: Subroutine
\   Category: Event
\    Summary: Make the session's best lap the player's qualifying time, if it is
\             better
\ ******************************************************************************

.KeepQualifyingLap
{
 LDA sessionBestLap     \ A slower try costs nothing
 CMP qualifyingTime
 LDA sessionBestLap+1
 SBC qualifyingTime+1
 BCS done

 JSR PointAtEvent       \ Keep it here, and where it outlives a race
 LDY #1
.copy
 LDA sessionBestLap,Y
 STA qualifyingTime,Y
 STA (pointer),Y
 DEY
 BPL copy

 BIT isSeasonEvent      \ A round's is saved; any other's is tied to its circuit
 BPL single
 JMP NoteSeasonChange
.single
 LDA circuit
 STA singleCircuit
.done
 RTS
}

\ ******************************************************************************
\       Name: PointAtEvent
\       Type: Subroutine
\   Category: Event
\    Summary: Set pointer to seasonEvent in a championship, or else to
\             singleEvent
\ ******************************************************************************

.PointAtEvent
{
 LDA #LO(singleEvent)
 LDY #HI(singleEvent)
 BIT isSeasonEvent
 BPL store
 LDA #LO(seasonEvent)
 LDY #HI(seasonEvent)
.store
 STA pointer
 STY pointer+1
 RTS
}
