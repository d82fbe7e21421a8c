"""The keys of a track file that only Revs uses: the `[revs]` table and a section's `signs`."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, get_args

from hairpin.track.file.keys import REVS_KEYS
from hairpin.track.model import RevsSetup, RoadSign, Side, SignPicture

Complain = Callable[[str, str, str], None]
"""Notes a mistake, given its key, its cause and its remedy."""

_FURTHEST_SIGN = 20_000


class _Rule(NamedTuple):
    length: int
    meaning: str
    order: int = 0
    """1 if the numbers may not fall, and -1 if they may not rise."""


_RULES = {
    "gears": _Rule(5, "for first gear to fifth", order=-1),
    "power": _Rule(5, "for first gear to fifth"),
    "pace": _Rule(3, "for Novice, Amateur and Professional", order=1),
    "qualifying": _Rule(2, "in seconds, for Amateur and Professional", order=-1),
    "clock_trim": _Rule(1, "in frames"),
}


def read_setup(values: Mapping[str, Any], complain: Complain) -> RevsSetup:
    """The `[revs]` table, less any key that is wrong."""
    found = {key: _whole_numbers(key, values[key], complain) for key in _RULES if key in values}
    trim = found.pop("clock_trim", ())
    fixed = values.get("fixed_start_line")
    if not isinstance(fixed, bool | None):
        complain("fixed_start_line", "`fixed_start_line` is not true or false", "Use no quotes.")
    return RevsSetup(
        **found, clock_trim=trim[0] if trim else None, fixed_start_line=fixed is True or None
    )


def _whole_numbers(key: str, value: Any, complain: Complain) -> tuple[int, ...]:
    rule = _RULES[key]
    least, most = int(REVS_KEYS[key].least or 0), int(REVS_KEYS[key].most or 0)
    numbers = value if isinstance(value, list) else [value]
    if len(numbers) != rule.length or not all(
        type(number) in (int, float) and number in range(least, most + 1) for number in numbers
    ):
        what = "a whole number" if rule.length == 1 else f"a list of {rule.length} whole numbers"
        complain(
            key,
            f"`{key}` is not {what} from {least} to {most}",
            f"Give {'it' if rule.length == 1 else 'them'} {rule.meaning}.",
        )
        return ()
    if any((after - before) * rule.order < 0 for before, after in pairwise(numbers)):
        first = "smallest" if rule.order > 0 else "largest"
        complain(key, f"`{key}` is out of order", f"Give them {rule.meaning}: the {first} first.")
        return ()
    return tuple(map(int, numbers))


def read_signs(value: Any, complain: Complain) -> tuple[RoadSign, ...] | None:
    """A section's `signs`: a picture's name, a table, or a list of either."""
    if value is None:
        return None
    signs = (_sign(entry, complain) for entry in (value if isinstance(value, list) else [value]))
    return tuple(filter(None, signs))


def _sign(entry: Any, complain: Complain) -> RoadSign | None:
    keys = dict(entry) if isinstance(entry, dict) else {"shows": entry}
    shows, at, side = (keys.pop(key, None) for key in ("shows", "at", "side"))
    picture = next((p for p in get_args(SignPicture) if p == str(shows).lower()), None)
    chosen_side = next((s for s in get_args(Side) if s == str(side).lower()), None)
    if keys:
        fault = f"has an unknown key, {next(iter(keys))!r:.40}", "Use `shows`, `at` and `side`."
    elif picture is None:
        pictures = ", ".join(f'"{picture}"' for picture in get_args(SignPicture))
        fault = "shows no picture that Revs has", f"Make `shows` one of {pictures}."
    elif side is not None and chosen_side is None:
        fault = "is on neither side", 'Make `side` "left" or "right".'
    elif at is not None and not (type(at) in (int, float) and abs(at) <= _FURTHEST_SIGN):
        fault = "is not on the lap", "Make `at` the metres from the start of the section."
    else:
        return RoadSign(picture, None if at is None else float(at), chosen_side)
    complain("signs", f"a sign {fault[0]}", fault[1])
    return None
