"""Each variant's measured figures, and choosing a variant by them.

Running every input takes seconds, so `figures.json` keeps the results. The tests hold it to fresh
runs, and `python -m hairpin.tables.routines.figures` writes it anew.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hairpin.errors import HairpinError
from hairpin.tables.routines.operations import MOST_INPUTS, OPERATIONS
from hairpin.tables.routines.variants import VARIANTS, Variant
from hairpin.text import did_you_mean

_FILE = Path(__file__).with_suffix(".json")
_ORIGIN, _WORK = 0x2000, 0x70


class RoutineError(HairpinError):
    """A routine is unknown, or cannot be had as it was asked for."""


class Figures(NamedTuple):
    """Bytes are of code and tables from a page boundary. Cycles count the JSR and the RTS."""

    bytes: int
    mean_cycles: float
    worst_cycles: int
    worst_error: float
    inputs_tried: int
    preserves: list[str]


@cache
def _recorded() -> dict[str, Figures]:
    return {key: Figures(*values) for key, values in json.loads(_FILE.read_bytes()).items()}


def figures_of(variant: Variant) -> Figures:
    return _recorded()[variant.key]


def variants_of(routine: str) -> list[Variant]:
    """Smallest first."""
    if not isinstance(routine, str) or routine not in OPERATIONS:
        remedy = did_you_mean(str(routine), OPERATIONS) or f"Choose from {', '.join(OPERATIONS)}."
        raise RoutineError(f"there is no routine called '{routine}'", remedy=remedy)
    return sorted((each for each in VARIANTS if each.routine == routine), key=figures_of)


def choose(routine: str, budget: int | None = None, name: str | None = None) -> Variant:
    """The fastest variant that fits, or the one of that name."""
    variants = variants_of(routine)
    if name is not None:
        remedy = f"Choose from {', '.join(each.name for each in variants)}."
        variants = [each for each in variants if each.name == name]
        if not variants:
            raise RoutineError(f"{routine} has no variant called '{name}'", remedy=remedy)
    if budget is not None and (not isinstance(budget, int) or isinstance(budget, bool)):
        raise RoutineError(f"bytes cannot be {budget!r}", remedy="Give a whole number.")
    fitting = [each for each in variants if budget is None or figures_of(each).bytes <= budget]
    if not fitting:
        raise RoutineError(
            f"no {routine} fits in {budget:,} bytes",
            remedy=f"Allow it {figures_of(variants[0]).bytes:,} or more.",
        )
    return min(fitting, key=lambda each: figures_of(each).mean_cycles)


def measure(variant: Variant, most: int = MOST_INPUTS) -> Figures:
    """Assemble a variant by itself, and run it. A wrong result or a stray write is an error."""
    from hairpin.beeb.emulator.cpu import Cpu
    from hairpin.tables.routines.code import assemble_text
    from hairpin.tables.routines.running import try_routine
    from hairpin.tables.routines.source import bare_source

    source = bare_source(variant, "Routine", _WORK)
    assembly = assemble_text(f'ORG {_ORIGIN}\n{source}SAVE "ALL", {_ORIGIN}, P%\n')
    data, labels = assembly.files[0].data, assembly.labels
    cpu = Cpu(fill=0xA5)
    cpu.load(_ORIGIN, data)
    before = list(cpu.memory)
    trial = try_routine(cpu, variant, labels["Routine"], labels.get("RoutineInit"), _WORK, most)
    for own in (slice(_WORK, _WORK + variant.work_bytes), slice(0x1E0, 0x200)):
        before[own] = cpu.memory[own]
    if fault := trial.fault or (cpu.memory != before and "it writes outside its zero page"):
        raise RoutineError(f"{variant.key} is faulty: {fault}")
    return Figures(
        len(data),
        round(trial.mean_cycles, 2),
        trial.worst_cycles,
        math.ceil(round(100 * trial.worst_error, 6)) / 100 or 0,
        trial.inputs,
        trial.preserves,
    )


if __name__ == "__main__":
    rows = (f' "{each.key}": {json.dumps(measure(each))}' for each in VARIANTS)
    _FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="ascii")
