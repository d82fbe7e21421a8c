"""The tables that come with Hairpin."""

from hairpin.maths import curves
from hairpin.maths.units import SEGMENT_UNITS
from hairpin.tables import reference
from hairpin.tables.table import Table

_SLOPE = "r = 2^(e + m - 1/512), where (1 + m) * 2^e = (i + 1/2) / size"

BUILT_IN = (
    Table(
        name="arctanY",
        summary="Slope to angle, as in Revs",
        formula="atan(i / size) * 4 / pi",
        units="2048ths of a circle, so 256 would be 45 degrees",
        generator=curves.arctangent,
        reference=reference.arctangent,
        size=256,
        scale=256,
    ),
    Table(
        name="divideX",
        summary="Reciprocal of a number from 1 to 2, as in Revs",
        formula="size / (size + i)",
        units="256ths",
        generator=curves.reciprocal,
        reference=reference.reciprocal,
        size=128,
        scale=256,
    ),
    Table(
        name="xTrackCurve",
        summary="A segment's sideways step, 0 to 45 degrees, as in Revs",
        formula="sin(pi / 4 * i / (size - 1))",
        units="world units",
        generator=curves.octant_sine,
        reference=reference.octant_sine,
        size=65,
        scale=SEGMENT_UNITS,
    ),
    Table(
        name="zTrackCurve",
        summary="A segment's forward step, 0 to 45 degrees, as in Revs",
        formula="cos(pi / 4 * i / (size - 1))",
        units="world units",
        generator=curves.octant_cosine,
        reference=reference.octant_cosine,
        size=65,
        scale=SEGMENT_UNITS,
    ),
    Table(
        name="sine",
        summary="Signed sine over a whole circle",
        formula="sin(2 * pi * i / size)",
        units="127ths",
        generator=curves.circle_sine,
        reference=reference.circle_sine,
        size=256,
        scale=127,
        signed=True,
    ),
    Table(
        name="segmentSine",
        summary="A segment's length times the sine, 0 to 90 degrees",
        formula="sin(pi / 2 * i / (size - 1))",
        units="256ths of a world unit",
        generator=curves.quadrant_sine,
        reference=reference.quadrant_sine,
        size=65,
        scale=256 * SEGMENT_UNITS,
        layout="split",
    ),
    Table(
        name="quarterSquare",
        summary="Squares over four, for multiplying",
        formula="i^2 / 4",
        units="whole numbers",
        generator=curves.quarter_square,
        reference=reference.quarter_square,
        size=256,
        rounding="floor",
        layout="split",
    ),
    Table(
        name="leadingZeros",
        summary="Zeros before a 7-bit number's leading one",
        formula=f"bits(size - 1) - bits(i), or {curves.ZEROS_IN_ZERO} if i = 0",
        units="bits",
        generator=curves.leading_zeros,
        reference=reference.leading_zeros,
        size=128,
    ),
    Table(
        name="fractionBits",
        summary="The bits after a number's leading one",
        formula="i / 2^floor(log2(i)) - 1, or 0 if i = 0",
        units="256ths",
        generator=curves.fraction_bits,
        reference=reference.fraction_bits,
        size=128,
        scale=256,
    ),
    Table(
        name="fastLog",
        summary="Negated logarithm of a number from 1 to 2",
        formula="1 - log2(1 + (i + 1/4) / size)",
        units="256ths of an octave",
        generator=curves.negated_log,
        reference=reference.negated_log,
        size=256,
        scale=256,
    ),
    Table(
        name="fastAntilog",
        summary="Powers of two over one octave",
        formula="2^((i + 3/8) / size)",
        units="128ths",
        generator=curves.antilog,
        reference=reference.antilog,
        size=64,
        scale=128,
    ),
    Table(
        name="fastArctan",
        summary="Logarithm of a slope to angle",
        formula=f"atan(r) * 4 / pi; {_SLOPE}",
        units="255ths of 45 degrees",
        generator=curves.ratio_arctangent,
        reference=reference.ratio_arctangent,
        size=256,
        scale=255,
        rotate=3,
    ),
    Table(
        name="fastHypot",
        summary="Logarithm of a slope to logarithm of its hypotenuse",
        formula=f"log2(1 + r^2) / 2; {_SLOPE}",
        units="256ths of an octave",
        generator=curves.ratio_hypotenuse,
        reference=reference.ratio_hypotenuse,
        size=64,
        scale=256,
    ),
)

ENGINE_TABLES = ("quarterSquare", "segmentSine")
"""In the race program whichever projection it uses."""

PROJECTION_TABLES = {
    "fast": ("fastLog", "fastArctan", "fastHypot", "fastAntilog", "leadingZeros", "fractionBits"),
    "classic": ("arctanY", "divideX"),
}
