"""Laps too long or too short for the engine, and the scale or the unit that would mend them."""

import math

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.course import limits
from hairpin.track.importers.drawing import HEIGHT, Units
from hairpin.track.importers.sites import Site

_UNITS = {
    "tenths of a metre": 0.1,
    "centimetres": 0.01,
    "millimetres": 0.001,
    "feet": 0.3048,
    "kilometres": 1000,
}
_SHORTEST = limits.MIN_LAP * 1.01
"""A fit cuts corners, so it needs a little to spare."""
_LAP_PER_SPAN = 3.0
"""A lap is about this many times as long as it is across."""


def check_length(length: float, scale: float, site: Site) -> None:
    """Refuse a lap that the engine cannot hold. `length` is what `scale` has made it."""
    if length > limits.MAX_LAP:
        limit = f"longest is {math.floor(limits.MAX_LAP):,} m"
        fitting = f"{limits.largest_scale(length / scale):g}"
    elif length < _SHORTEST:
        limit = f"shortest is {math.ceil(limits.MIN_LAP):,} m"
        limit += ", with 1% to spare for the fit" * (length >= limits.MIN_LAP)
        fitting = f"{limits.smallest_scale(length / scale / 1.02):g} or more"
    else:
        return
    units = other_units(site, length) if scale == 1 else ""
    remedy = f"It fits with --scale {fitting}."
    places = site.lines[0].points[:, :HEIGHT]
    if units and np.array_equal(places, places.round()):  # The mark of a small unit
        remedy = f"{units} If they are metres, it fits with --scale {fitting}."
    elif units:
        remedy += f" {units}"
    raise HairpinError(f"the lap is {length:,.0f} m long, and the engine's {limit}", remedy=remedy)


def other_units(site: Site, length: float | None = None) -> str:
    """A sentence on the units that would make a site of x and y the size of a circuit, if any."""
    if site.frame.units is not Units.METRES or site.frame.scale != 1:
        return ""
    if length is None:
        places = np.vstack([line.points[:, :HEIGHT] for line in site.lines])
        length = _LAP_PER_SPAN * float(np.ptp(places, axis=0).max())
        if _SHORTEST < length < limits.MAX_LAP:
            return ""
    choices = [
        f"{name}, use --scale {metres:g}"
        for name, metres in _UNITS.items()
        if _SHORTEST < length * metres < limits.MAX_LAP
    ]
    return f"If its numbers are {'; if '.join(choices)}." if choices else ""
