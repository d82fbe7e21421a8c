"""Reading the game's track files back from a disc."""

from itertools import accumulate
from pathlib import Path

from hairpin.game import track_layout
from hairpin.game.track_layout import Values
from hairpin.track.engine.compiled import SLOPE_SPAN, SLOPE_STEP
from hairpin.track.engine.step import step

_WORLD = 1 << 24
_FULL_TURN = 1 << 16


def track_fault(data: bytes, source: Path | None) -> str | None:
    """What is wrong with a track file: it must close, and be what its source compiles to."""
    values = track_layout.read_values(track_layout.layout_of(data), data)
    if (fault := closure_fault(values)) or source is None:
        return fault
    from hairpin.game.target import GameTarget
    from hairpin.game.track_data import track_values
    from hairpin.track.open import open_track

    fault = _difference(values, track_values(open_track(source, GameTarget).sound().compiled))
    return fault and f"{fault} as {source.name} now gives"


def closure_fault(values: Values) -> str | None:
    """Walk a lap as the race does, from the stored values alone, and say if it ends elsewhere."""
    if "trackKink" in values:
        values = _with_kinks(values)
    (count,), (length,) = values["trackSections"], values["trackLength"]
    sizes = values["sectionSize"][:count]
    changes = values["trackSlopeChange"]
    if not sizes or 0 in sizes or sum(sizes) != length or length > SLOPE_SPAN * len(changes):
        return "its sections do not add up to its lap"
    (start,), kinks = values["trackStartHeading"], values["sectionKink"]
    (x,), (z,) = values["trackClosing"], values["trackClosingZ"]
    heading = start
    for index, size in enumerate(sizes):
        for _ in range(size):
            east, north = step(heading)
            x += east + values["sectionBiasX"][index]
            z += north + values["sectionBiasZ"][index]
            heading += values["sectionTurn"][index]
        heading += kinks[(index + 1) % len(sizes)]
    slope_step = SLOPE_STEP // track_layout.HEIGHT_DIVISOR
    gains = (slope_step * changes[segment // SLOPE_SPAN] for segment in range(length))
    first, *slopes = accumulate(gains, initial=values["trackStartSlope"][0])
    gaps = {
        "place": x % _WORLD or z % _WORLD,
        "heading": (heading - start) % _FULL_TURN,
        "height": (sum(slopes) + values["trackClosingY"][0]) % _WORLD,
        "slope": slopes[-1] - first,
    }
    wrong = [name for name, gap in gaps.items() if gap]
    return f"its lap does not close in {' or '.join(wrong)}" if wrong else None


def _with_kinks(values: Values) -> Values:
    """A long lap's sections as a race's would be: turning before each segment is a kink."""
    turns = values["sectionTurn"][: values["trackSections"][0]]
    kinks = [turn - turns[index - 1] for index, turn in enumerate(turns)]
    kinks[:1] = [kink + values["trackKink"][0] for kink in kinks[:1]]
    no_bias = [0] * len(turns)
    return values | {"sectionKink": kinks, "sectionBiasX": no_bias, "sectionBiasZ": no_bias}


def _difference(stored: Values, wanted: Values) -> str | None:
    """The first value that is not as compiled. The scenery is art, and is not compared."""
    for label in wanted:
        values = stored[label]
        for row, value in enumerate(values):
            if value != (right := wanted[label][row] if row < len(wanted[label]) else 0):
                return f"{label}{f'[{row}]' * (len(values) > 1)} is {value}, not {right}"
    return None
