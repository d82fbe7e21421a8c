"""Booting a disc in a headless machine."""

import contextlib
import os
import random
from collections.abc import Iterator
from pathlib import Path

from hairpin.beeb.emulator import jsbeeb
from hairpin.beeb.emulator.image import read_image
from hairpin.beeb.emulator.machine import Machine
from hairpin.beeb.emulator.models import DEFAULT_MODEL
from hairpin.errors import UsageError

_OSHWM_PAGE = 0x0244


@contextlib.contextmanager
def boot(
    disc: bytes | str | os.PathLike[str],
    model: str = DEFAULT_MODEL,
    *,
    emulator: str | None = None,
    junk: bool = False,
    write_protect: bool = False,
) -> Iterator[Machine]:
    """Switch a machine on with SHIFT held, and give it stopped as it starts to read the disc.

    `disc` is an image or its path; the guest gets a copy. `junk` fills free RAM with the same
    random bytes each time, to show up variables that a program forgets to set. The emulator's
    process ends with the `with` block.
    """
    image = disc if isinstance(disc, bytes) else read_image(Path(disc))
    if emulator not in (None, "jsbeeb"):
        raise UsageError(f"{emulator} cannot run headless", remedy="Use jsbeeb, the default.")
    with jsbeeb.power_on(image, model, write_protect) as machine:
        machine.key_down("SHIFT")
        machine.run_to_text("DFS")  # by now the OS has looked at SHIFT
        machine.key_up("SHIFT")
        if junk:
            _fill_free_ram(machine, model)
        yield machine


def _fill_free_ram(machine: Machine, model: str) -> None:
    """The OS clears RAM at power-on, so junk goes in afterwards, round what the ROMs are using."""
    free = [
        range(0x0070, 0x0090),  # the user's zero page
        range(0x0900, 0x0B00),  # tape and serial buffers
        range(0x0C00, 0x0D00),  # user-defined characters
        range(0x1200, 0x1700),  # buffers for open files
        range(machine.byte(_OSHWM_PAGE) << 8, 0x7C00),
    ]
    if model != "b-tube":  # the Tube's host code lives in the language's workspace
        free += [range(0x0000, 0x0070), range(0x0400, 0x0800)]
    generator = random.Random(6502)
    for span in free:
        machine.poke(span.start, generator.randbytes(len(span)))
