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

 LDA #0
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
\       Name: SaveGhost
\       Type: Subroutine
\   Category: GHOSTS file
\    Summary: After a record in a time trial, write its ghost to the disc. If
\             that fails, add so to SaveTimes' report
\ ******************************************************************************

.SaveGhost
{
 JSR ChooseProgram
 CPX #PROGRAM_TRIAL
 BNE done
 LDA resultNewGhost
 BEQ done

IF HAS_GHOSTS
 JSR ReadGhosts
 BCS failed
 LDA pointer
 STA target
 LDA pointer+1
 STA target+1
 LDA #LO(ghostData)
 STA pointer
 LDA #HI(ghostData)
 STA pointer+1
 JSR CopyGhost
 LDA #OSFILE_SAVE
 JSR TryGhosts
 BCC done
.failed
ENDIF
 JSR Print
 EQUB RED, "without its ghost", DONE
.done
 RTS
}

IF HAS_GHOSTS

\ ******************************************************************************
\       Name: ReadGhosts
\       Type: Subroutine
\   Category: GHOSTS file
\    Summary: Load the whole file, and find the circuit's ghost
\ ------------------------------------------------------------------------------
\    Returns: C flag    Set if the file is missing, unreadable or another disc's
\             pointer   Otherwise, the ghost
\ ******************************************************************************

.ReadGhosts
{
 LDA #OSFILE_EXAMINE
 JSR TryGhosts
 BCS done
 CMP #1                 \ A file
 BNE unusable
 LDA fileLength+2       \ Nothing longer may be let into the buffer
 BNE unusable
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

 LDA target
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
