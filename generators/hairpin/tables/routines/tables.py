"""The tables that only routines read, each worked out in two ways."""

import math
from fractions import Fraction
from typing import Any

from hairpin.tables.reference import precise
from hairpin.tables.table import Table


def _size(byte: int) -> int:
    """Of a signed byte."""
    return min(byte, 256 - byte)


def _root_below(n: int) -> int:
    """The whole root of `n`, by counting squares."""
    return sum(root * root <= n for root in range(1, 256))


def _fine_log(i: int) -> int:
    return round(2**17 * math.log2(256 / i)) if i else 0


def _precise_fine_log(i: int) -> int:
    mp = precise()
    return int(mp.nint(2**17 * (8 - mp.ln(i) / mp.ln2))) if i else 0


def _precise_angle(octaves: Fraction) -> Any:
    """In radians, of the slope that is so many octaves below 1."""
    mp = precise()
    return mp.acot(mp.exp(mp.ln2 * octaves.numerator / octaves.denominator))


TABLES = (
    Table(
        name="sqrtPageRoot",
        summary="One less than the last root in each page, from page 64 up",
        formula="floor(sqrt(256 * (i + 64) + 255)) - 1",
        generator=lambda i, size: math.isqrt(256 * (i + 64) + 255) - 1,
        reference=lambda i, size: _root_below(256 * (i + 65) - 1) - 1,
        size=192,
    ),
    Table(
        name="sqrtPageStep",
        summary="Where that last root starts in its page",
        formula="max(0, floor(sqrt(256 * (i + 64) + 255))^2 - 256 * (i + 64))",
        generator=lambda i, size: max(0, math.isqrt(256 * (i + 64) + 255) ** 2 - 256 * (i + 64)),
        reference=lambda i, size: sum(r * r % 256 for r in range(256) if r * r // 256 == i + 64),
        size=192,
    ),
    Table(
        name="sqrtShortfall",
        summary="Half of what each multiple of 1,024 has over the square below it",
        formula="(1024 * i - floor(sqrt(1024 * i))^2) / 2",
        generator=lambda i, size: (1024 * i - math.isqrt(1024 * i) ** 2) / 2,
        reference=lambda i, size: 512 * i - Fraction(sum(range(1, 2 * _root_below(i << 10), 2)), 2),
        size=64,
        rounding="floor",
    ),
    Table(
        name="fractionLog",
        summary="The low 16 bits of a fine logarithm",
        formula="2^17 * log2(256 / i) mod 65536, where entry 0 is 0",
        units="65536ths of half an octave",
        generator=lambda i, size: _fine_log(i) & 0xFFFF,
        reference=lambda i, size: _precise_fine_log(i) % 0x10000,
        size=256,
        layout="split",
    ),
    Table(
        name="fractionLogTop",
        summary="The top byte of that logarithm",
        formula="2 * log2(256 / i), where entry 0 is 0",
        units="half octaves",
        generator=lambda i, size: _fine_log(i) >> 16,
        reference=lambda i, size: (0x10000 // (i * i)).bit_length() - 1 if i else 0,
        size=256,
        rounding="floor",
    ),
    Table(
        name="atanSignedLog",
        summary="The logarithm of a signed byte's size",
        formula="log2(min(i, 256 - i)), where entry 0 is 0",
        units="36ths of an octave",
        generator=lambda i, size: math.log2(_size(i) or 1),
        reference=lambda i, size: precise().log(abs((i ^ 128) - 128) or 1, 2),
        size=256,
        scale=36,
    ),
    Table(
        name="atanOfLog",
        summary="Logarithm of a slope to angle",
        formula="atan(2^(-i / 36)) / pi",
        units="256ths of a circle",
        generator=lambda i, size: math.atan(2 ** (-i / 36)) / math.pi,
        reference=lambda i, size: _precise_angle(Fraction(i, 36)) / precise().pi,
        size=256,
        scale=128,
    ),
    Table(
        name="atanOfHalfLog",
        summary="Half the logarithm of a slope to angle",
        formula="atan(2^(-(2 * i + 1/2) / 36)) / pi",
        units="256ths of a circle",
        generator=lambda i, size: math.atan(2 ** (-(2 * i + 0.5) / 36)) / math.pi,
        reference=lambda i, size: _precise_angle(Fraction(4 * i + 1, 72)) / precise().pi,
        size=127,
        scale=128,
    ),
    Table(
        name="hypotShare",
        summary="The share of the shorter side that a hypotenuse adds, by slope",
        formula="tan(atan((i + 1/2) / size) / 2)",
        units="256ths",
        generator=lambda i, size: math.tan(math.atan((i + 0.5) / size) / 2),
        reference=lambda i, size: (precise().hypot(size, i + 0.5) - size) / (i + 0.5),
        size=64,
        scale=256,
    ),
    Table(
        name="hypotSquare",
        summary="Twice the square of a signed byte",
        formula="min(2 * min(i, 256 - i)^2, 32767)",
        generator=lambda i, size: min(2 * _size(i) ** 2, 0x7FFF),
        reference=lambda i, size: sum(range(2, 4 * abs((i ^ 128) - 128), 4)) - (i == 128),
        size=256,
        layout="split",
    ),
)
