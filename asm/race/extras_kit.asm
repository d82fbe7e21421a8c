\ ******************************************************************************
\ Macros for race/extras.asm, which take no room until they are used.
\ docs/modding.md lists what else it can rely on.
\ ******************************************************************************

\ ******************************************************************************
\       Name: READ_KEY
\       Type: Macro
\   Category: Extras
\    Summary: Find out whether a key is down
\ ------------------------------------------------------------------------------
\  Arguments: inkey     Its number for BASIC's INKEY, such as -68 for F
\    Returns: N flag    Set if it is down
\  Preserves: X
\       Cost: 24 bytes and about 35 cycles
\ ******************************************************************************

MACRO READ_KEY inkey
 LDY #&7F               \ Seven lines choose a key, and the eighth reads it
 STY SYSTEM_VIA + VIA_DDRA
 LDY #LATCH_KEYBOARD    \ Stop the keyboard's own scan
 STY SYSTEM_VIA + VIA_ORB
 LDY #-1 - inkey
 STY SYSTEM_VIA + VIA_ORA_QUIET
 LDA SYSTEM_VIA + VIA_ORA_QUIET
 LDY #LATCH_KEYBOARD + LATCH_HIGH
 STY SYSTEM_VIA + VIA_ORB
 TAY
ENDMACRO

\ ******************************************************************************
\       Name: WRITE_LETTER
\       Type: Macro
\   Category: Extras
\    Summary: Write a capital letter on the dashboard
\ ------------------------------------------------------------------------------
\  Arguments: letter    As in 'F'
\             cell      Where, as for PrintGlyph
\  Preserves: X
\ ******************************************************************************

MACRO WRITE_LETTER letter, cell
 LDA #cell
 STA textCell
 LDA #GLYPH_A + letter - 'A'
 JSR PrintGlyph
ENDMACRO
