"""Playing a disc by a timetable of keys, and filming it."""

import io
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PIL import Image

from hairpin.beeb.emulator import keys, picture
from hairpin.beeb.emulator.machine import FIELD, KEY_HOLD, SECOND, Machine

_FIELD_MILLISECONDS = 1000 * FIELD // SECOND


class KeyPress(NamedTuple):
    """A key held from one cycle since power-on until another, or else just tapped."""

    key: str
    start: int
    end: int | None = None


class Player:
    """Runs a machine, pressing keys as their times come."""

    def __init__(
        self,
        machine: Machine,
        presses: Iterable[KeyPress] = (),
        progress: Callable[[int], None] = lambda cycle: None,
    ) -> None:
        self._machine = machine
        self._progress = progress
        self._changes: list[tuple[int, bool, str]] = []
        for key, start, end in presses:
            keys.check_name(key)  # refuse a wrong name now, not after a long run
            self._changes += [(start, True, key), (end or start + KEY_HOLD, False, key)]
        self._changes.sort()

    def run_until(self, cycle: int) -> None:
        """Run until `cycle` cycles after power-on."""
        while self._changes and self._changes[0][0] <= cycle:
            when, down, key = self._changes.pop(0)
            self._advance(when)
            (self._machine.key_down if down else self._machine.key_up)(key)
        self._advance(cycle)

    def film(self, cycles: int) -> list[Image.Image]:
        """Run for `cycles`, and return the raw picture at each fiftieth of a second."""
        start = self._machine.cycles
        fields: list[Image.Image] = []
        for cycle in range(start, start + max(cycles, 1), FIELD):
            self.run_until(cycle)
            field = self._machine.screenshot(raw=True)
            fields.append(fields[-1] if fields and field == fields[-1] else field)
        return fields

    def _advance(self, cycle: int) -> None:
        while (now := self._machine.cycles) < cycle:
            self._progress(now)
            self._machine.run(min(cycle - now, SECOND))


def png_bytes(image: Image.Image) -> bytes:
    """Return a picture as a PNG file."""
    file = io.BytesIO()
    image.save(file, "PNG", optimize=True)
    return file.getvalue()


def gif_bytes(fields: Sequence[Image.Image]) -> bytes:
    """Return a looping GIF that shows each raw picture for one field, in its exact colours."""
    runs = [(field, len(list(run))) for field, run in itertools.groupby(fields)]
    sizes = [picture.both_fields(field).size for field, _ in runs]
    size = (max(width for width, _ in sizes), max(height for _, height in sizes))
    # Scaling to a television's shape would blend colours, so pixels are only doubled.
    first, *rest = (picture.centred(picture.both_fields(f), size).quantize() for f, _ in runs)
    durations = [count * _FIELD_MILLISECONDS for _, count in runs]
    file = io.BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations if rest else durations[0],
        loop=0,
        optimize=True,
    )
    return file.getvalue()
