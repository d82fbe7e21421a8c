\ ******************************************************************************
\ Room at the end of a file for the disc's seal: the checksums and the places of
\ its tables, by which `hairpin tables verify` checks it anywhere.
\
\ Set `seal` to the address where the file would end, include this, and SAVE up
\ to P%. The seal is loaded with the file, so the SEAL_ROOM bytes from there
\ must not matter at that moment.
\
\ The seal describes the finished files, so Hairpin adds it after assembling.
\ build/Makefile defines SEALED, to have beebasm add the same bytes.
\ ******************************************************************************

SEAL_ROOM = &1000
SEALED =? FALSE

CLEAR seal, seal + SEAL_ROOM
ORG seal
IF SEALED
 INCBIN "seal.txt"
ENDIF
