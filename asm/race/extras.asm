\ ******************************************************************************
\ A place for your own features. Copy this file to asm/race/extras.asm in your
\ project, and fill in the routines. Each may change A, X and Y.
\ docs/modding.md has an example, and the names that you can rely on.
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
