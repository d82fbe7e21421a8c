"""The engine's units of length, angle and speed."""

from hairpin.tables.curves import STEP_UNITS

SEGMENT_UNITS = STEP_UNITS
"""World units in one segment."""

SEGMENT_METRES = 4.6

UNITS_PER_METRE = SEGMENT_UNITS / SEGMENT_METRES
"""Along the ground: one world unit is about 3.8 cm."""

HEIGHT_UNITS_PER_METRE = 8 * UNITS_PER_METRE
"""Heights are eight times finer than ground distances."""

FULL_TURN = 0x10000
"""Headings and yaws have 16 bits to the circle, clockwise from +z (north) towards +x (east)."""

TICK_FIELDS = 2
"""The game advances once in this many of the screen's 50 fields a second."""

SPEED_UNIT = SEGMENT_METRES / 256 * (50 // TICK_FIELDS)
"""Metres a second in one unit of speed: a 256th of a segment each 25th of a second (1.005 mph)."""
