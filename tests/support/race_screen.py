"""The race program in py65, drawing whole pictures with its real main loop."""

from functools import cache

import numpy as np

from hairpin.game.graphics.dashboard import parse_font
from hairpin.locations import ASM_FOLDER
from support.race_bare import RTS, BareRace

INKS = np.array(list(".RWG"))
"""The backdrop is G, whether it shows as sky or as ground."""


@cache
def _characters():
    font = parse_font((ASM_FOLDER / "race/art/font.txt").read_text(encoding="utf-8"))
    return {"".join(rows): character for character, rows in font.items()}


def read_text(is_ink):
    """Six lines of pixels, top first, read with the game's font."""
    ink = np.where(is_ink, "#", ".")
    glyphs = ("".join(ink[:, x : x + 3].flat) for x in range(0, ink.shape[1], 4))
    return "".join(_characters().get(glyph, "?") for glyph in glyphs)


def read_news(view, symbols):
    """What the banner in the sky says."""
    top = symbols["NEWS_LINE"]
    lines = view[top : top - 6 : -1]
    is_wide = (lines[:, 52:56] == ".").all()  # The question's banner, whose first cell is empty
    return read_text(lines[:, np.s_[52:108] if is_wide else np.s_[64:96]] == "W").strip()


def changes(before, after):
    """The lines and the pixels at which two pictures differ."""
    return np.nonzero(before != after)


class BareScreen(BareRace):
    """A race whose pictures are shown as soon as they are drawn."""

    def draw(self, pictures=4):
        """Draw while time stands still, and return the last view, bottom line first.

        Far things take up to four pictures to catch up with a move.
        """
        start = self.symbols["phaseEdges"]
        skip, loop = self.read(start, 3), self["RaceLoop"]
        offset = start - self.symbols["RACE_ADDRESS"]
        self.load(start, self.code[offset : offset + 3])
        self["RaceLoop"] = RTS
        for _ in range(pictures):
            view = "VIEW_1" if self["viewBase"] else "VIEW_0"
            self["flipWanted"] = 0
            self.call(start)
        self.load(start, skip)
        self["RaceLoop"] = loop
        return self._pixels(view, "VIEW_ROWS")[::-1]

    def dashboard(self):
        """Top line first."""
        return self._pixels("DASHBOARD", "DASH_ROWS")

    def clear_roadside(self):
        self.load("markKind", bytes(self.symbols["MARK_BUCKETS"]))

    def _pixels(self, where, rows):
        cells = np.frombuffer(self.read(where, 320 * self.symbols[rows]), np.uint8)
        lines = cells.reshape(-1, 40, 8).swapaxes(1, 2).reshape(-1, 40, 1)
        shifts = np.arange(4)
        return INKS[lines >> 6 - shifts & 2 | lines >> 3 - shifts & 1].reshape(-1, 160)
