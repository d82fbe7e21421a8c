\ ******************************************************************************
\ Reading and writing the TIMES file (see game/records.py).
\ ******************************************************************************

\ ******************************************************************************
\       Name: PointAtTime
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Make (pointer),Y the time of circuit X in timesBuffer
\ ------------------------------------------------------------------------------
\  Preserves: X
\ ******************************************************************************

.PointAtTime
 TXA
 POINT_AT timesBuffer + ENTRY_SIZE, ENTRY_SIZE
 LDY #ENTRY_TIME
 RTS

\ ******************************************************************************
\       Name: ReadTimes
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Fill timesBuffer from the file; if that is missing, unreadable or
\             made for other circuits, fill it with a file that has no times
\ ******************************************************************************

.ReadTimes
{
 LDA #OSFILE_EXAMINE
 JSR TryFile
 BCS blank
 CMP #1                 \ A file
 BNE blank
 LDA fileLength         \ Nothing longer may be let into the buffer
 ORA fileLength+2
 BNE blank
 LDA fileLength+1
 CMP #HI(TIMES_SIZE)
 BNE blank
 ASSERT LO(TIMES_SIZE) = 0

 LDA #OSFILE_LOAD
 JSR TryFile
 BCS blank
 LDX #ENTRY_SIZE - 1
.check
 LDA timesBuffer,X
 CMP blankTimes,X
 BNE blank
 DEX
 BPL check
 RTS

.blank
 LDX #0
.fill
 FOR page, 0, HI(TIMES_SIZE) - 1
  bytesLeft = (CIRCUIT_COUNT + 1) * ENTRY_SIZE - page * 256
  IF bytesLeft >= 256
   LDA blankTimes + page * 256,X
  ELSE
   LDA #0
   IF bytesLeft > 0
    CPX #bytesLeft
    BCS pastEnd
    LDA blankTimes + page * 256,X
    .pastEnd
   ENDIF
  ENDIF
  STA timesBuffer + page * 256,X
 NEXT
 INX
 BNE fill
 RTS
}

\ ******************************************************************************
\       Name: TryFile
\       Type: Subroutine
\   Category: TIMES file
\    Summary: Make OSFILE call A on TIMES and timesBuffer, catching any error
\ ------------------------------------------------------------------------------
\    Returns: C flag    Clear if it worked: A and fileBlock are as OSFILE left
\                       them. Otherwise osErrorBlock points at the error
\ ******************************************************************************

.TryFile
{
 TAY
 LDX #fileBlockEnd - fileBlock - 1
.copy
 LDA freshBlock,X
 STA fileBlock,X
 DEX
 BPL copy
 TSX                    \ An error does not return, but leaves the stack deep
 STX savedStack
 LDA #LO(caught)
 STA BRKV
 LDA #HI(caught)
 STA BRKV+1

 TYA
 LDX #LO(fileBlock)
 LDY #HI(fileBlock)
 JSR OSFILE
 CLC
 BCC done               \ Always
.caught
 LDX savedStack
 TXS
 CLI
 SEC
.done
 LDX #LO(DiscError)
 STX BRKV
 LDX #HI(DiscError)
 STX BRKV+1
 RTS

.freshBlock
 EQUW name
 EQUW timesBuffer, &FFFF                \ Load address, in the host
 EQUW 0, &FFFF                          \ The low zero means: load it there
 EQUW timesBuffer, &FFFF                \ Start of what is saved
 EQUW timesBuffer + TIMES_SIZE, &FFFF
.name
 EQUB "TIMES", VDU_RETURN
}

\ ******************************************************************************
\       Name: fileBlock
\       Type: Variable
\   Category: TIMES file
\    Summary: The parameter block for OSFILE, which overwrites it
\ ******************************************************************************

.fileBlock
 SKIP 10
.fileLength
 SKIP 8
.fileBlockEnd
