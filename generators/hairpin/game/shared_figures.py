"""Figures that Python and the 6502 source in `asm/common/` and `asm/maths/` both work with.

Any program may include that source, so every template sees this module, as `hairpin_figures`.
"""

MAX_PITCH = 127
AXIS_OCTAVES = 9
NO_DISTANCE = 32

CAR_COUNT = 20
NO_TIME = 0xFFFF
