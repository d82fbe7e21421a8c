"""Wrap some text to MODE 2's width, and write the VDU codes that print it under the picture."""

import sys
import textwrap
from pathlib import Path

COLUMNS, FIRST_ROW, ROWS = 20, 29, 2
VDU_TAB = 31

source, target = map(Path, sys.argv[1:])
text = source.read_text(encoding="utf-8-sig").strip()
lines = textwrap.wrap(text, COLUMNS)
if not 1 <= len(lines) <= ROWS or not text.isascii():
    sys.exit(f"{source}: the caption must be ASCII, and fit on {ROWS} lines of {COLUMNS} letters")
target.write_bytes(
    b"".join(
        bytes([VDU_TAB, (COLUMNS - len(line)) // 2, row]) + line.encode("ascii")
        for row, line in enumerate(lines, FIRST_ROW)
    )
)
