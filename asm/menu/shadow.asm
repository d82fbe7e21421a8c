\ ******************************************************************************
\ The first thing that !BOOT does: turn shadow RAM off.
\
\ A Model B's shadow RAM board is worked by its ROM, through vectors that Boot
\ takes away, so this must come first. The change of mode that does it swaps all
\ the memory from SHADOWED up, so the file loads below that.
\ ******************************************************************************

\ ******************************************************************************
\       Name: LeaveShadow
\       Type: Entry point
\   Category: Start-up
\    Summary: Put the screen in main memory, move !BOOT to where it was
\             assembled, and go on to Boot
\ ------------------------------------------------------------------------------
\      Notes: It runs at BOOT_LOADED, so only branches lead within it.
\ ******************************************************************************

.LeaveShadow
{
 ASSERT P% = BOOT_ADDRESS
 LDA #OSBYTE_SHADOW     \ No shadow RAM, from the next change of mode
 LDX #1
 LDY #0
 JSR OSBYTE
 LDA #VDU_MODE
 JSR OSWRCH
 LDA #SCREEN_MODE
 JSR OSWRCH

 LDX #0                 \ Move every page that the file could fill
.move
 FOR page, 0, SHADOWED - BOOT_LOADED - 256, 256
  LDA BOOT_LOADED + page,X
  STA BOOT_ADDRESS + page,X
 NEXT
 INX
 BNE move
 JMP Boot
}
