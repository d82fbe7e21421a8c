\ ******************************************************************************
\ What the OS and the filing system keep in the memory that a race uses, and
\ where it waits meanwhile. Constants only. RunSession parks it, and ReviveOs
\ puts it back.
\
\ The rest of their memory there needs no keeping: the NMI routine is copied in
\ for each disc operation, the catalogue is read again, and what is left is
\ scratch space.
\ ******************************************************************************

\ The filing system's settings: its drive, directory and, for MMFS, its image

FILING_STATE      = FILING_WORKSPACE + &80
FILING_STATE_SIZE = FILING_WORKSPACE_END - FILING_STATE
parkedFilingState = OS_VDU_WORKSPACE

\ The filing system's own zero page, then the OS's

OS_ZERO_PAGE      = &C0
OS_ZERO_PAGE_SIZE = osInterruptA - OS_ZERO_PAGE
parkedZeroPage    = OS_KEYBOARD_BUFFER + &20 - OS_ZERO_PAGE_SIZE

\ The filing system's seven extended vectors

FILING_VECTORS      = EXTENDED_VECTORS + (FILEV - VECTORS) DIV 2 * 3
FILING_VECTORS_SIZE = 7 * 3
FILING_ROM          = FILING_VECTORS + 2
parkedVectors       = parkedZeroPage - FILING_VECTORS_SIZE

\ Watford's DFS keeps its settings lower down. The loop that moves the vectors
\ moves as many bytes from here.

WATFORD_STATE      = FILING_WORKSPACE + &40
parkedWatfordState = parkedVectors - FILING_VECTORS_SIZE

PARKING_START = parkedWatfordState      \ In the tape's workspace
ASSERT parkedFilingState + FILING_STATE_SIZE <= OS_TAPE_WORKSPACE
ASSERT PARKING_START >= OS_TAPE_WORKSPACE
