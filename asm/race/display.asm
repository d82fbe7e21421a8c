\ ******************************************************************************
\ The screen, as the interrupts build it in each field.
\
\ The 6845 draws two short frames a field. The first is the sky and whichever
\ view is finished; the second is the dashboard and the vertical sync. The
\ system VIA's timer 1 marks the top of the view, the skyline and the dashboard,
\ reloading itself so that delays do not add up.
\ ******************************************************************************

FIELD_ROWS = 39
UPPER_ROWS = SKY_ROWS + VIEW_ROWS
LOWER_ROWS = FIELD_ROWS - UPPER_ROWS
SYNC_ROW   = 13         \ In the lower frame; this centres the picture
NEVER      = &7F

LINE_TIME   = 64        \ Microseconds
RELOAD_TIME = 2         \ What the timer adds to each period
MAX_SKYLINE = VIEW_LINES - 5 \ Leaves time for the view's top interrupt

\ Every period is measured from the start of vsync, which unlike its end does
\ not depend on how wide the 6845 makes the pulse. A palette write comes about
\ LATENCY after the timer that asks for it, counting both interrupts' entries.
\
\ Each change of palette is aimed at the middle of the time in which it cannot
\ be seen, in microseconds from the start of a line's picture:
\
\   The view's top   Its twelve writes take 46. They must follow the last line
\                    of the sky, and finish before the view's third
\   The skyline      Its four writes take 12. The horizon covers the lowest line
\                    of the sky, so they may come during it or in the blanking
\                    on either side

LATENCY     = 60
TOP_AIM     = 8         \ Into the view's top line
SKYLINE_AIM = 20        \ Into the lowest line of the sky

TOP_LINE = (LOWER_ROWS - SYNC_ROW + SKY_ROWS) * 8
TOP_TIME = TOP_LINE * LINE_TIME + TOP_AIM - LATENCY

PHYSICAL_BLACK = 0 EOR 7 \ As the ULA wants them
PHYSICAL_RED   = 1 EOR 7
PHYSICAL_GREEN = 2 EOR 7 \ SetUpScenery replaces these two with the track's
PHYSICAL_SKY   = 4 EOR 7
PHYSICAL_WHITE = 7 EOR 7

BLACK_ENTRY = &00 + PHYSICAL_BLACK \ The first write to the palette for each
RED_ENTRY   = &20 + PHYSICAL_RED
WHITE_ENTRY = &80 + PHYSICAL_WHITE

\ ******************************************************************************
\       Name: SET_CRTC
\       Type: Macro
\   Category: Display
\    Summary: Write a constant to a 6845 register
\ ******************************************************************************

MACRO SET_CRTC register, setting
 LDA #register
 STA CRTC_ADDRESS
 LDA #setting
 STA CRTC_DATA
ENDMACRO

\ ******************************************************************************
\       Name: Interrupt
\       Type: Subroutine
\   Category: Display
\    Summary: Handle vsync and the timer, which are all that is enabled
\ ------------------------------------------------------------------------------
\  Preserves: Everything. The OS has put A in osInterruptA
\       Cost: About 700 cycles a field, in four calls
\      Notes: The timer has already reloaded itself when it interrupts, so each
\             call writes the latch for the period after the one that has just
\             begun.
\ ******************************************************************************

.Interrupt
{
 LDA SYSTEM_VIA + VIA_IFR
 AND #VIA_IRQ_VSYNC
 BEQ timer
 JMP StartField
.timer
 DEC band               \ To 1 at the view's top, 0 at the skyline, then -1
 BMI dashboard
 BNE viewTop

.*groundColours
 LDA #&F0 + PHYSICAL_GREEN \ The skyline. The ULA looks up the backdrop in
 STA ULA_PALETTE        \ four entries, by the pixels that follow it; unbroken
 LDA #&E0 + PHYSICAL_GREEN \ backdrop uses only the first, so that leads
 STA ULA_PALETTE
 LDA #&B0 + PHYSICAL_GREEN
 STA ULA_PALETTE
 LDA #&A0 + PHYSICAL_GREEN
 STA ULA_PALETTE
 LDA #&FF               \ After the dashboard, nothing until vsync
 STA SYSTEM_VIA + VIA_T1_LATCH_HI
 BNE done               \ Always

.dashboard              \ The lower frame has begun: give it its shape
 SET_CRTC CRTC_VERTICAL_TOTAL, LOWER_ROWS - 1
 SET_CRTC CRTC_VERTICAL_DISPLAYED, DASH_ROWS
 SET_CRTC CRTC_VERTICAL_SYNC, SYNC_ROW
.done
 LDA SYSTEM_VIA + VIA_T1_LO \ Clears the interrupt
 LDA osInterruptA
 RTI

.viewTop                \ Bring back the three colours that the sky hid
 LDA #BLACK_ENTRY       \ Each has four entries: &00, &10, &40 and &50 on
 SEC
.colours
 STA ULA_PALETTE
 EOR #BLACK_ENTRY EOR RED_ENTRY
 STA ULA_PALETTE
 EOR #RED_ENTRY EOR WHITE_ENTRY
 STA ULA_PALETTE
 ADC #LO(BLACK_ENTRY - WHITE_ENTRY + &30 - 1) \ This sets the carry again
 AND #&FF - &20         \ So the steps are &10, &30, &10, and then to &80
 BPL colours
 LDA groundTime
 STA SYSTEM_VIA + VIA_T1_LATCH_LO
 LDA groundTime + 1
 STA SYSTEM_VIA + VIA_T1_LATCH_HI

 \ End the upper frame after the view, with no sync. The 6845 takes the start
 \ address when the next frame begins.

 SET_CRTC CRTC_VERTICAL_TOTAL, UPPER_ROWS - 1
 SET_CRTC CRTC_VERTICAL_SYNC, NEVER
 SET_CRTC CRTC_START_HI, HI(DASHBOARD / 8)
 SET_CRTC CRTC_START_LO, LO(DASHBOARD / 8)
 JMP done
}

\ ******************************************************************************
\       Name: StartField
\       Type: Subroutine
\   Category: Display
\    Summary: At vsync, show a new picture if one is due, and set up the sky
\ ------------------------------------------------------------------------------
\  Arguments: A         VIA_IRQ_VSYNC
\ ******************************************************************************

.StartField
{
 STA SYSTEM_VIA + VIA_IFR \ Clears the interrupt
 LDA #LO(TOP_TIME)
 STA SYSTEM_VIA + VIA_T1_LO
 LDA #HI(TOP_TIME)
 STA SYSTEM_VIA + VIA_T1_HI \ Starts the timer, before anything of varying cost
 TXA
 PHA

 INC fieldsShown
 LDX fieldsShown
.*leastFields
 CPX #TICK_FIELDS       \ No picture is shown for less than this, which the fast
                        \ time trial changes to 1
 BCC shown
 BIT flipWanted
 BPL shown
 STX frameFields        \ The time that the main loop must now play
 LDA #0
 STA fieldsShown
 STA flipWanted
 LDA shownView
 EOR #1
 STA shownView
 INC frameCount
 BNE counted
 INC frameCount + 1
.counted
 JSR TimeSkyline

.shown
 LDA skyTime
 STA SYSTEM_VIA + VIA_T1_LATCH_LO
 LDA skyTime + 1
 STA SYSTEM_VIA + VIA_T1_LATCH_HI
 LDA #2                 \ See Interrupt
 STA band

 \ Let all of the upper frame show. NEVER would do that too, but BeebEm would
 \ turn the picture back on for the rest of this frame.

 SET_CRTC CRTC_VERTICAL_DISPLAYED, UPPER_ROWS
 LDX shownView          \ The upper frame starts SKY_ROWS before the view
 LDA #CRTC_START_HI
 STA CRTC_ADDRESS
 LDA skyStartHi,X
 STA CRTC_DATA
 LDA #CRTC_START_LO
 STA CRTC_ADDRESS
 LDA skyStartLo,X
 STA CRTC_DATA

.*skyColour
 LDA #PHYSICAL_SKY      \ In all 16 entries, so that whatever is there is sky
 CLC
.colour
FOR entry, 1, 2
 STA ULA_PALETTE
 ADC #&10
NEXT
 BCC colour             \ Until the entry's number carries out of the byte

 PLA
 TAX
 LDA osInterruptA
 RTI
}

\ ******************************************************************************
\       Name: TimeSkyline
\       Type: Subroutine
\   Category: Display
\    Summary: Divide the view's time between sky and ground
\ ------------------------------------------------------------------------------
\  Arguments: readySkyline  Lines of ground, 1 to MAX_SKYLINE
\ ******************************************************************************

.TimeSkyline
{
 \ From the top's interrupt to the skyline's is VIEW_LINES - readySkyline - 1
 \ lines and the difference of their aims. The ground has the rest of TOTAL.

 EXTRA = 3              \ Lines, to be safely inside the lower frame
 SPAN  = VIEW_LINES - 1 + EXTRA
 TOTAL = SPAN * LINE_TIME + SKYLINE_AIM - TOP_AIM - 2 * RELOAD_TIME
 ASSERT LINE_TIME = 256 / 4

 LDA #0
 STA groundTime
 LDA readySkyline
 CLC
 ADC #EXTRA
 LSR A                  \ Times LINE_TIME: 256ths of a line, divided by four
 ROR groundTime
 LSR A
 ROR groundTime
 STA groundTime + 1
 SEC
 LDA #LO(TOTAL)
 SBC groundTime
 STA skyTime
 LDA #HI(TOTAL)
 SBC groundTime + 1
 STA skyTime + 1
 RTS
}

\ ******************************************************************************
\       Name: skyStartLo
\       Type: Table
\   Category: Display
\    Summary: The 6845's start address for each view
\ ******************************************************************************

.skyStartLo
 EQUB LO((VIEW_0 - SKY_ROWS * ROW_BYTES) / 8)
 EQUB LO((VIEW_1 - SKY_ROWS * ROW_BYTES) / 8)
.skyStartHi
 EQUB HI((VIEW_0 - SKY_ROWS * ROW_BYTES) / 8)
 EQUB HI((VIEW_1 - SKY_ROWS * ROW_BYTES) / 8)
