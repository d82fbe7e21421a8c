\ ******************************************************************************
\ A place for your own features. Copy this file to asm/race/extras.asm in your
\ project, and fill in the routines. Each may change A, X, Y and the scratch
\ bytes at the top of race/zero_page.asm.
\ ******************************************************************************

\ ******************************************************************************
\       Name: ExtraTick
\       Type: Subroutine
\   Category: Extras
\    Summary: Called 25 times a second of game time, after the controls are read
\             and before the cars move
\ ******************************************************************************

.ExtraTick
 RTS

\ ******************************************************************************
\       Name: ExtraFrame
\       Type: Subroutine
\   Category: Extras
\    Summary: Called for each picture, when it is drawn but not yet shown
\ ******************************************************************************

.ExtraFrame
 RTS
