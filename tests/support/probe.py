"""Tiny discs for testing the emulators themselves."""

import tempfile
from functools import cache
from pathlib import Path

from hairpin.assembler import choose_assembler
from hairpin.disc import BootOption, Disc, disc_image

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


@cache
def probe_disc():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "probe.asm"
        source.write_text(_SOURCE, encoding="ascii")
        files = choose_assembler("builtin").assemble(source).files
    return disc_image(Disc(files, boot_option=BootOption(2)))
