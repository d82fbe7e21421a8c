\ ******************************************************************************
\ Reading and writing the GHOSTS file (see game/ghost_file.py).
\ ******************************************************************************

\ ******************************************************************************
\       Name: LoadGhost
\       Type: Subroutine
\   Category: GHOSTS file
\    Summary: Before a time trial, put the circuit's ghost at ghostData,
\             or zeros if it has none
\ ------------------------------------------------------------------------------
\      Notes: The last trial's is still there if it was on this circuit, so a
\             ghost lasts from trial to trial even if it cannot be saved.
\ ******************************************************************************

.LoadGhost
{
 JSR ChooseProgram
 CPX #PROGRAM_TRIAL
 BNE done
 LDA circuit
 CMP ghostCircuit
 BEQ done

 LDA #0                 \ Start with none, in case the file has none
 TAX
.clear
 FOR page, 0, HI(GHOST_SIZE) - 1
  STA ghostData + page * 256,X
 NEXT
 INX
 BNE clear

IF HAS_GHOSTS
 JSR ReadGhosts
 BCS done
 LDA #LO(ghostData)
 STA target
 LDA #HI(ghostData)
 STA target+1
 JMP CopyGhost
ENDIF
.done
 RTS
}

\ ******************************************************************************
\       Name: WriteGhost
\       Type: Subroutine
\   Category: GHOSTS file
\    Summary: If isGhostUnsaved is set, write the ghost at ghostData into the
\             circuit's slot, and clear it if that works
\ ******************************************************************************

.WriteGhost
{
IF HAS_GHOSTS
 LDA isGhostUnsaved
 BEQ done
 JSR ReadGhosts
 BCS done

 LDA pointer            \ The slot is where the ghost goes to
 STA target
 LDA pointer+1
 STA target+1
 LDA #LO(ghostData)
 STA pointer
 LDA #HI(ghostData)
 STA pointer+1
 JSR CopyGhost

 LDA #OSFILE_SAVE       \ Put the whole file back
 JSR TryGhosts
 BCS done
 LDA #0
 STA isGhostUnsaved
.done
ENDIF
 RTS
}

IF HAS_GHOSTS

\ ******************************************************************************
\       Name: ReadGhosts
\       Type: Subroutine
\   Category: GHOSTS file
\    Summary: Load the whole file, and find the circuit's ghost
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set if the file is missing, damaged or another disc's
\             pointer   Otherwise, the ghost
\ ******************************************************************************

.ReadGhosts
{
 LDA #OSFILE_EXAMINE
 JSR TryGhosts
 BCS refuse
 CMP #1                 \ A file
 BNE refuse
 LDA fileLength+2       \ Nothing longer may be let into the buffer
 BNE refuse
 LDA fileLength         \ And anything shorter than its slots has been cut off
 CMP #LO(GHOSTS_SIZE)
 LDA fileLength+1
 SBC #HI(GHOSTS_SIZE)
 BCS whole
.refuse
 SEC
 RTS
.whole
 LDA fileLength+1
 CMP #HI(GHOSTS_ROOM)
 BCS done
 ASSERT LO(GHOSTS_ROOM) = 0 AND LO(GHOSTS_BUFFER) = 0
 ADC #HI(GHOSTS_BUFFER) \ Save as much as was loaded: ghosts that a build has
 STA ghostsEnd+1        \ set aside follow this disc's
 LDA fileLength
 STA ghostsEnd
 LDA #OSFILE_LOAD
 JSR TryGhosts
 BCS done

 LDX #LEN(GHOSTS_MARK$) - 1 \ It starts with a mark, which gives its format
.letter
 LDA GHOSTS_BUFFER,X
 CMP mark,X
 BNE unusable
 DEX
 BPL letter

 LDA circuit            \ A slot starts with its circuit's fingerprint
 POINT_AT blankTimes + ENTRY_SIZE + ENTRY_FINGERPRINT, ENTRY_SIZE
 LDX circuit
 LDA ghostSlotLo,X
 STA target
 LDA ghostSlotHi,X
 STA target+1
 LDY #3
.check
 LDA (pointer),Y
 CMP (target),Y
 BNE unusable
 DEY
 BPL check

 LDA target             \ The ghost follows the slot's header
 CLC
 ADC #SLOT_HEADER
 STA pointer
 LDA target+1
 ADC #0                 \ Leaves the carry clear
 STA pointer+1
 RTS

.unusable
 SEC
.done
 RTS

.mark
 EQUS GHOSTS_MARK$
}

\ ******************************************************************************
\       Name: CopyGhost
\       Type: Subroutine
\   Category: GHOSTS file
\    Summary: Copy as many bytes as the circuit's ghost has, from pointer to
\             target
\ ******************************************************************************

.CopyGhost
{
 LDY circuit
 LDX ghostPairs,Y       \ 0 means 256
 LDY #0
.pair
 LDA (pointer),Y
 STA (target),Y
 INY
 LDA (pointer),Y
 STA (target),Y
 INY
 BNE next
 INC pointer+1
 INC target+1
.next
 DEX
 BNE pair
 RTS
}

\ ******************************************************************************
\       Name: TryGhosts
\       Type: Subroutine
\   Category: GHOSTS file
\    Summary: As TryFile, on GHOSTS and its buffer
\ ******************************************************************************

.TryGhosts
{
 LDX #LO(block)
 LDY #HI(block)
 JMP TryFile

.block
 EQUW name
 EQUW GHOSTS_BUFFER, &FFFF, 0, &FFFF, GHOSTS_BUFFER, &FFFF \ As in TryTimes
.^ghostsEnd
 EQUW 0, &FFFF
.name
 EQUB "GHOSTS", VDU_RETURN
}

ENDIF
