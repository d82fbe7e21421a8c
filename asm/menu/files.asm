\ ******************************************************************************
\ Calling the filing system without letting an error end the program.
\ ******************************************************************************

\ ******************************************************************************
\       Name: TryFile
\       Type: Subroutine
\   Category: Files
\    Summary: Make OSFILE call A, catching any error
\ ------------------------------------------------------------------------------
\  Arguments: X, Y      The low and high bytes of a parameter block to copy
\    Returns: C flag    Clear if it worked: A and fileBlock are as OSFILE left
\                       them. Otherwise osErrorBlock points at the error
\ ******************************************************************************

.TryFile
{
 STX pointer
 STY pointer+1
 TAX
 LDY #fileBlockEnd - fileBlock - 1
.copy
 LDA (pointer),Y
 STA fileBlock,Y
 DEY
 BPL copy
 TXA
 TAY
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
}

\ ******************************************************************************
\       Name: fileBlock
\       Type: Variable
\   Category: Files
\    Summary: The parameter block for OSFILE, which overwrites it
\ ******************************************************************************

.fileBlock
 SKIP 10
.fileLength
 SKIP 8
.fileBlockEnd
