"""Laying rolling hills over a flat circuit, leaving its main straight level."""

import math
from dataclasses import replace
from itertools import accumulate, pairwise

from hairpin.track.generator.dice import Dice
from hairpin.track.maths.portable import sin_cos
from hairpin.track.model import Section

_STEEPEST = 0.09
_LONGEST_CLIMB = 160.0
_METRES_PER_WAVE = 450.0
_CALMINGS = 30


def with_hills(dice: Dice, sections: list[Section], height: float) -> list[Section]:
    """Give the lap `height` metres between its lowest point and its highest."""
    main, *rest = sections
    parts = [math.ceil(section.length / _LONGEST_CLIMB) for section in rest]
    runs = [s.length / count for s, count in zip(rest, parts, strict=True) for _ in range(count)]
    distances = list(accumulate(runs, initial=0.0))
    waves = [
        dice.between(-1, 1) / math.sqrt(wave + 1)
        for wave in range(2 + int(distances[-1] / _METRES_PER_WAVE))
    ]
    for _ in range(_CALMINGS):
        shape = [_undulation(waves, distance / distances[-1]) for distance in distances]
        scale = height / (max(shape) - min(shape))
        tenths = [round(10 * scale * value) for value in shape]
        climbs = [(after - before) / 10 for before, after in pairwise(tenths)]
        if all(abs(climb) <= _STEEPEST * run for climb, run in zip(climbs, runs, strict=True)):
            break
        waves = [waves[0], *(wave / 2 for wave in waves[1:])]  # Towards one big hill
    hilly = [main]
    for section, (first, end) in zip(rest, pairwise(accumulate(parts, initial=0)), strict=True):
        own = tuple(climbs[first:end])
        hilly.append(replace(section, climbs=own if any(own) else ()))
    return hilly


def _undulation(waves: list[float], share: float) -> float:
    """Sine waves that are all zero at both ends."""
    return math.fsum(
        size * sin_cos(math.pi * share * number)[0] for number, size in enumerate(waves, 1)
    )
