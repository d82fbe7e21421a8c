"""The figures that the race programs take from Python, which `race/figures.asm.j2` emits."""

from hairpin.game import track_data
from hairpin.game.ghost_file import GHOST_SPAN
from hairpin.game.graphics import dashboard, pixels
from hairpin.game.tables import screen, tuning
from hairpin.track import units

SIGHTED_LINES = 68

FIGURES = {
    "TICK_FIELDS": (units.TICK_FIELDS, "The game advances in ticks of so many fields"),
    "DECISION_TICKS": (tuning.DECISION_TICKS, "Between one decision of a rival's and its next"),
    "AIM_TICKS": (tuning.AIM_TICKS, "The autopilot looks so far ahead, and a segment more"),
    "TOP_GEAR": (len(tuning.GEAR_TOP_SPEEDS) - 1, "Gear 0 is reverse"),
    "GHOST_SPAN": (GHOST_SPAN, "Segments for each entry of a ghost"),
    "SIGHTED_LINES": (SIGHTED_LINES, "64 * 256 / 240, as Resolve takes off a sixteenth"),
    "COLUMNS": (pixels.COLUMNS, "Bytes across the screen"),
    "DASH_ROWS": (dashboard.ROWS, "Rows of cells in the dashboard"),
    "TEXT_ROW": (dashboard.ROWS - dashboard.TEXT_ROWS, "The first of them that has text"),
    "MAP_WIDTH": (track_data.MAP_WIDTH_IN_LINES // 2, "In pixels, which are two lines wide"),
    "MAP_HEIGHT": (track_data.MAP_LINES, "In lines"),
    "KERB_PATTERNS": (screen.KERB_PATTERNS, "In each of the four kerb tables"),
    "STYLE_RED": (screen.KERB_PATTERNS_AN_INK, "Where a red kerb's patterns start"),
    "STYLE_WHITE": (2 * screen.KERB_PATTERNS_AN_INK, "And a white one's"),
}
"""Each symbol's value and meaning."""
