\ ******************************************************************************
\ Handing the machine to the race. This code must outlast the loading of RACE,
\ which covers MENU, but not the race itself. So !BOOT and MENU each carry a
\ copy, and INSTALL_HANDOVER puts it in pages that are idle between races.
\ ******************************************************************************

\ The filing system needs the race's lowest pages to load it, so it is loaded
\ this much higher and then moved down

LOAD_OFFSET  = &0400
RACE_LOADED  = RACE_ADDRESS + LOAD_OFFSET
ASSERT RACE_LOADED >= FILING_WORKSPACE_END
ASSERT RACE_LIMIT + LOAD_OFFSET <= TRACK_ADDRESS

OPCODE_RTI = &40

\ ******************************************************************************
\       Name: RunSession
\       Type: Entry point
\   Category: Handover
\    Summary: Load a program and a track, park what the OS needs, and race
\ ------------------------------------------------------------------------------
\  Arguments: sessionMode  And the rest of the session block
\             trackDigits  The number of the track's file
\             programName  With programPages, the program
\ ******************************************************************************

.RunSession
{
 LDX #&FF
 TXS
 LDX #LO(loadRace)      \ Load the program, and then the track
 LDY #HI(loadRace)
 JSR OSCLI
 LDX #LO(loadTrack)
 LDY #HI(loadTrack)
 JSR OSCLI
 JSR ClaimNmi           \ Last, as a load leaves its own routine there

 SEI                    \ The OS is dead from here until ReviveOs
 LDX #FILING_STATE_SIZE - 1 \ One loop parks all four blocks, each as far as it
                        \ goes
.park
 LDA FILING_STATE,X
 STA parkedFilingState,X
 CPX #OS_ZERO_PAGE_SIZE
 BCS next
 LDA OS_ZERO_PAGE,X
 STA parkedZeroPage,X
 CPX #FILING_VECTORS_SIZE
 BCS next
 LDA FILING_VECTORS,X
 STA parkedVectors,X
 LDA WATFORD_STATE,X
 STA parkedWatfordState,X
.next
 DEX
 BPL park

 LDA FILING_ROM         \ No other ROM is called again, so only this one's
 ORA #LO(ROM_WORKSPACE_TABLE)   \ entry in the table matters
 STA filingPage + 3
 TAX
 LDA ROM_WORKSPACE_TABLE AND &FF00,X
 STA filingPage + 1

IF IS_PACKED
 LDA #HI(PACKED_TRACK)  \ First, as the program unpacks over it
 JSR UnpackFile
.^programPages
 LDA #FIRST_PAGES
 JSR UnpackFile
ELSE
.^programPages
 LDX #FIRST_PAGES       \ No more, as a long track starts just above them
 LDY #0
.fetch
 LDA RACE_LOADED,Y
.store
 STA RACE_ADDRESS,Y
 INY
 BNE fetch
 INC fetch + 2          \ Both addresses move on by a page. Each session has a
 INC store + 2          \ fresh copy of this code, so nothing puts them back
 DEX
 BNE fetch
ENDIF

 LDA #HI(ReviveOs - 1)  \ The race overwrites this code, so it returns there
 PHA
 LDA #LO(ReviveOs - 1)
 PHA
.^CallRace
 JMP (RACE_ADDRESS)
}

\ ******************************************************************************
\       Name: ClaimNmi
\       Type: Subroutine
\   Category: Handover
\    Summary: Make whichever ROM has the NMI give it up, and ignore any more
\ ------------------------------------------------------------------------------
\      Notes: An Econet listens for packets under NMI, with a routine at &0D00
\             and variables at &90-&A7. The race uses those, and the network's
\             private pages too, so the NMI goes back to it only at BREAK. A
\             disc filing system claims it again for each load.
\ ******************************************************************************

.ClaimNmi
 LDA #OSBYTE_SERVICE_CALL
 LDX #SERVICE_CLAIM_NMI
 LDY #&FF               \ Comes back as the last owner's number
 JSR OSBYTE
 LDA #OPCODE_RTI
 STA NMI_ROUTINE
 RTS

IF IS_PACKED

\ ******************************************************************************
\       Name: UnpackFile
\       Type: Subroutine
\   Category: Handover
\    Summary: Unpack a file that game/packing.py made
\ ------------------------------------------------------------------------------
\  Arguments: A         The page at which it was loaded
\ ******************************************************************************

.UnpackFile
{
 ASSERT LO(PACKED_TRACK) = 0
 STA zx0Source+1
 LDY #0
 STY zx0Source
 LDA (zx0Source),Y      \ It starts with the address to unpack it to
 STA zx0Target
 INY
 LDA (zx0Source),Y
 STA zx0Target+1
 INY
 STY zx0Source
                        \ Falls into Zx0Unpack
}

 INCLUDE "common/zx0.asm"
ENDIF

\ ******************************************************************************
\       Name: loadRace
\       Type: Variable
\   Category: Handover
\    Summary: RunSession's commands. An address that starts with FFFF is in the
\             host, not in a second processor
\ ******************************************************************************

.loadRace    EQUB "LOAD "
.programName EQUB FIRST_PROGRAM$
IF NOT(IS_PACKED)
 EQUB " FFFF", STR$~(RACE_LOADED)
ENDIF
 EQUB VDU_RETURN
.loadTrack   EQUB "LOAD TRACK"
.trackDigits EQUB "01", VDU_RETURN

\ ******************************************************************************
\       Name: INSTALL_HANDOVER
\       Type: Macro
\   Category: Handover
\    Summary: Copy the pages at image, which hold this file's code, into place
\ ******************************************************************************

MACRO INSTALL_HANDOVER image
 LDX #0
.copy
 FOR page, 0, HI(handoverSize - 1)
  LDA image + page * 256,X
  STA HANDOVER_ADDRESS + page * 256,X
 NEXT
 INX
 BNE copy
ENDMACRO
