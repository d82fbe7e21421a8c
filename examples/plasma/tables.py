"""This project's own tables. Try `hairpin tables show swell`."""

import cmath
import math

from hairpin import Table, register_table


def by_sines(i, size):
    angle = 2 * math.pi * i / size
    return math.sin(angle) + math.sin(2 * angle + 1) / 3


def by_rotation(i, size):
    turn = cmath.exp(2j * cmath.pi / size) ** i
    return (turn + turn**2 * cmath.exp(1j) / 3).imag


register_table(
    Table(
        name="swell",
        summary="A lopsided wave, which bends the plasma",
        formula="sin(a) + sin(2 * a + 1) / 3, where a = 2 * pi * i / size",
        units="256ths of a wavelength",
        size=256,
        scale=40,
        signed=True,
        generator=by_sines,
        reference=by_rotation,  # `hairpin tables verify` checks the disc against this
    )
)
