"""Booting a disc in a headless machine."""

import contextlib
import random
from collections.abc import Iterator

from hairpin.beeb.emulator import jsbeeb
from hairpin.beeb.emulator.machine import Machine
from hairpin.beeb.emulator.names import Names
from hairpin.beeb.emulator.setup import Setup, Source

_OSHWM_PAGE = 0x0244


@contextlib.contextmanager
def boot(
    disc: Setup | Source,
    model: str | None = None,
    *,
    names: Names | None = None,
    junk: bool = False,
) -> Iterator[Machine]:
    """Switch a machine on, and give it stopped as it starts to read its disc or tape.

    With neither, it is stopped at its first instruction, so that a ROM can be followed from the
    start. `junk` fills free RAM with the same random bytes each time, to show up variables that
    a program forgets to set. The emulator's process ends with the `with` block.
    """
    setup = disc if isinstance(disc, Setup) else Setup.of(disc, model)
    with jsbeeb.power_on(setup) as ask:
        machine = Machine(ask, names or Names())
        if setup.kind or junk:
            ask("finishBooting")
        if junk:
            _fill_free_ram(machine, setup.model)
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
