\ ******************************************************************************
\ The memory-mapped chips. Constants only.
\ ******************************************************************************

SHEILA = &FE00          \ The page that holds them all

\ The 6845 video controller: write a register's number, then its value

CRTC_ADDRESS = &FE00
CRTC_DATA    = &FE01

CRTC_VERTICAL_TOTAL       = 4
CRTC_VERTICAL_DISPLAYED   = 6
CRTC_VERTICAL_SYNC        = 7
CRTC_INTERLACE            = 8
CRTC_CURSOR_START         = 10
CRTC_START_HI             = 12
CRTC_START_LO             = 13

CRTC_CURSOR_OFF = &20   \ A value for CRTC_CURSOR_START

\ The video ULA

ULA_CONTROL = &FE20
ULA_PALETTE = &FE21

\ The two 6522s: add a register to a base, as in SYSTEM_VIA + VIA_IFR

SYSTEM_VIA = &FE40
USER_VIA   = &FE60

VIA_ORB        = 0
VIA_DDRB       = 2
VIA_DDRA       = 3
VIA_T1_LO      = 4
VIA_T1_HI      = 5
VIA_T1_LATCH_LO = 6
VIA_T1_LATCH_HI = 7
VIA_T2_HI      = 9
VIA_ACR        = 11
VIA_PCR        = 12
VIA_IFR        = 13
VIA_IER        = 14
VIA_ORA_QUIET  = 15     \ Port A without a handshake

VIA_IRQ_KEY   = &01     \ Bits of IFR and IER; the first three are the system's
VIA_IRQ_VSYNC = &02
VIA_IRQ_ADC   = &10
VIA_IRQ_T2    = &20
VIA_IRQ_T1    = &40
VIA_IRQ_ALL   = &7F
VIA_IRQ_SET   = &80     \ In IER, enables the other bits instead of disabling

VSYNC_AT_START = &01    \ In the system VIA's PCR: interrupt as the pulse begins

\ The addressable latch: write a line, plus LATCH_HIGH to set it, to the system
\ VIA's ORB

LATCH_SOUND       = 0   \ Low writes port A to the sound chip
LATCH_KEYBOARD    = 3   \ Low reads keys through port A; high scans by itself
LATCH_HIGH        = 8

FIRE_BUTTON = &10       \ In the system VIA's ORB, clear while it is pressed

\ The analogue converter: control or status, then the high and low bytes of the
\ result

ADC_MODEL_B = &FEC0
ADC_MASTER  = &FE18
