\ ******************************************************************************
\ Places on the map of a lap that can be raced: the high bytes of x and z.
\ long/map.asm has the same entry points.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ADD_HIGH_BYTE
\       Type: Macro
\   Category: Track
\    Summary: For AddStep: add A and the carry to the high byte of the
\             coordinate at X
\ ******************************************************************************

MACRO ADD_HIGH_BYTE
 ADC coordinate + 4,X
 STA coordinate + 4,X
ENDMACRO

\ ******************************************************************************
\       Name: MAP_PLAYER
\       Type: Macro
\   Category: Dashboard
\    Summary: Give the player's place in the form that FindMapPixel takes.
\             MAP_HEAD gives the place of the ring's head
\ ******************************************************************************

MACRO MAP_PLAYER
 LDA cameraX + 1
 LDX cameraZ + 1
ENDMACRO

MACRO MAP_HEAD
 LDA walkerX + 4
 LDX walkerZ + 4
ENDMACRO
