"""Tiny discs for testing the emulators themselves."""

import tempfile
from functools import cache
from pathlib import Path

from hairpin.beeb.assembler import choose_assembler
from hairpin.beeb.disc import BootOption, Disc, disc_image

LOOP = 0x2003
COUNTER, KEY = 0x70, 0x71

# MODE 5 with one red pixel at the top left. Each field it counts, and stores the number of the
# key that is down. While one is, the background is blue.
_SOURCE = """
OSWRCH = &FFEE : OSBYTE = &FFF4
ORG &2000
.start
 JMP setUp
.loop
 INC &70
 LDA #&7A : JSR OSBYTE : STX &71
 LDA #0 : INX : BEQ colour : LDA #4
.colour
 STA logical + 2
 LDX #LO(logical) : JSR send
 LDA #19 : JSR OSBYTE
 JMP loop
.setUp
 LDX #LO(mode) : JSR send
 LDA #&08 : STA &5800
 JMP loop
.send
 LDA start,X : BMI sent : JSR OSWRCH : INX : BNE send
.sent
 RTS
.mode    EQUB 22, 5, 23, 1, 0, 0, 0, 0, 0, 0, 0, 0, &FF
.logical EQUB 19, 0, 0, 0, 0, 0, &FF
SAVE "!BOOT", start, P%, &FF2000, &FF2000
"""

BASIC_DISC = disc_image(Disc((), boot_option=BootOption(0)))


# The 6845 is restarted part of the way down: 8 rows from &6000, then 4 rows from &5800.
SPLIT_SCREEN = """
MACRO CRTC register, value
 LDA #register : STA &FE00 : LDA #value : STA &FE01
ENDMACRO
MACRO WAIT lines
 LDY #lines
.line
 LDX #24
.spin
 DEX : BNE spin
 DEY : BNE line
ENDMACRO
ORG &2000
.start
 LDA #22 : JSR &FFEE : LDA #5 : JSR &FFEE
 SEI
 CRTC 8, 0 : CRTC 10, &20
 LDA #&08 : STA &6000
 LDA #&88 : STA &5800
.field
 LDA #2 : STA &FE4D
.vsync
 BIT &FE4D : BEQ vsync
 CRTC 12, &0C
 WAIT 60
 CRTC 4, 7 : CRTC 6, 8 : CRTC 7, 127 : CRTC 12, &0B
 WAIT 64
 CRTC 4, 30 : CRTC 6, 4 : CRTC 7, 26
 JMP field
SAVE "!BOOT", start, P%, &FF2000, &FF2000
"""


@cache
def probe_disc(text=_SOURCE):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "probe.asm"
        source.write_text(text, encoding="ascii")
        files = choose_assembler("builtin").assemble(source).files
    return disc_image(Disc(files, boot_option=BootOption(2)))
