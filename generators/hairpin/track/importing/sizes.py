"""Laps too long or too short for the engine, and the scale or the unit that would mend them."""

import math

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.course import limits
from hairpin.track.importing.drawing import HEIGHT, Units
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.sites import Site

_UNITS = {
    "tenths of a metre": 0.1,
    "centimetres": 0.01,
    "millimetres": 0.001,
    "feet": 0.3048,
    "kilometres": 1000,
}
_SHORTEST = limits.MIN_LAP * 1.01
"""A fit cuts corners, so it needs a little to spare."""
_LONGEST = (limits.MAX_TRIAL_LAP, limits.MAX_LAP)
_LAP_PER_SPAN = 3.0
"""A lap is about this many times as long as it is across."""


def check_length(length: float, site: Site, options: ImportOptions) -> list[str]:
    """Refuse a lap that the engine cannot hold, and give notes on one that it can.

    `length` is what the options have made it.
    """
    scale = options.scale
    units = other_units(site, length) if scale == 1 and not options.length else ""
    places = site.lines[0].points[:, :HEIGHT]
    is_small_unit = units and np.array_equal(places, places.round())  # Whole numbers suggest one
    if length > limits.MAX_TRIAL_LAP:
        limit = f"longest is {math.floor(limits.MAX_TRIAL_LAP):,} m"
        trial, race = (limits.largest_scale(length / scale, most) for most in _LONGEST)
        fitting = f"it fits with --scale {trial:g} for time trials, or --scale {race:g} for races"
    elif length > limits.MAX_LAP and is_small_unit:
        limit = f"longest race is {math.floor(limits.MAX_LAP):,} m"
        fitting = f"--length {length:.0f} keeps them, for time trials only"
    elif length < _SHORTEST:
        limit = f"shortest is {math.ceil(limits.MIN_LAP):,} m"
        limit += ", with 1% to spare for the fit" * (length >= limits.MIN_LAP)
        fitting = f"it fits with --scale {limits.smallest_scale(length / scale / 1.02):g} or more"
    else:
        is_doubtful = units and length > limits.MAX_LAP
        return [f"its numbers were taken for metres. {units.rstrip('.')}"] if is_doubtful else []
    remedy = f"{fitting[0].upper()}{fitting[1:]}. {units}".strip()
    if is_small_unit:
        remedy = f"{units} If they are metres, {fitting}."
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
