"""Running a routine on a bare 6502, against exact maths."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from hairpin.beeb.emulator.cpu import Cpu, RunawayError
from hairpin.tables.routines.operations import MOST_INPUTS, OPERATIONS, Numbers
from hairpin.tables.routines.variants import Place, Variant

_MOST_CYCLES = 10_000
_JUNK = 0x9E3779B1
"""Its multiples fill the registers and the carry that a routine is not meant to read."""


class Trial(NamedTuple):
    """How a routine did. Cycles count the JSR and the RTS."""

    inputs: int
    mean_cycles: float
    worst_cycles: int
    worst_error: float
    preserves: list[str]
    fault: str | None
    """In words, if any result was wrong."""


def try_routine(
    cpu: Cpu, variant: Variant, entry: int, init: int | None, work: int, most: int = MOST_INPUTS
) -> Trial:
    """Run what is in memory on every input, or if there are over `most`, on edges and a sample."""
    operation = OPERATIONS[variant.routine]
    edges, spread = operation.inputs(most)
    sizes = [len(places) for places in variant.outputs]
    cycles, worst_error, wrong, changed = [], 0.0, [], set[str]()
    try:
        if init is not None:
            cpu.call(init, limit=_MOST_CYCLES)
        for count, arguments in enumerate([*spread, *edges], 1):
            junk = count * _JUNK >> 8
            before = {"A": junk & 0xFF, "X": junk >> 8 & 0xFF, "Y": junk >> 16 & 0xFF}
            _put(arguments, variant.inputs, before, cpu.memory, work)
            a, x, y = before.values()
            call = cpu.call(entry, a=a, x=x, y=y, carry=bool(junk >> 24 & 1), limit=_MOST_CYCLES)
            after = {"A": call.a, "X": call.x, "Y": call.y}
            changed.update(name for name, value in after.items() if value != before[name])
            results = _take(variant.outputs, after, cpu.memory, work)
            error = operation.error(arguments, results, sizes)
            if error > operation.tolerance:
                wrong.append((arguments, results))
            worst_error = max(worst_error, error)
            cycles.append(call.cycles)
    except RunawayError:
        return Trial(len(cycles), 0, 0, 0, [], "it does not return")
    fault = _in_words(variant, *wrong[0], len(wrong), len(cycles)) if wrong else None
    kept = [name for name in "XY" if name not in changed]
    return Trial(len(cycles), fmean(cycles[: len(spread)]), max(cycles), worst_error, kept, fault)


def _put(
    numbers: Numbers,
    places: Sequence[Sequence[Place]],
    registers: dict[str, int],
    memory: list[int],
    work: int,
) -> None:
    for number, its_places in zip(numbers, places, strict=True):
        for place in its_places:
            if isinstance(place, str):
                registers[place] = number & 0xFF
            else:
                memory[work + place] = number & 0xFF
            number >>= 8


def _take(
    places: Sequence[Sequence[Place]], registers: dict[str, int], memory: list[int], work: int
) -> Numbers:
    return tuple(
        int.from_bytes(
            [registers[at] if isinstance(at, str) else memory[work + at] for at in each], "little"
        )
        for each in places
    )


def _in_words(variant: Variant, arguments: Numbers, results: Numbers, wrong: int, of: int) -> str:
    exact = OPERATIONS[variant.routine].exact(*arguments)
    wanted = [
        number % 256 ** len(places) for number, places in zip(exact, variant.outputs, strict=True)
    ]
    given, got, due = (
        ", ".join(f"{n:.10g}" for n in each) for each in (arguments, results, wanted)
    )
    return f"{wrong:,} of {of:,} results are wrong: {variant.routine}({given}) is {got}, not {due}"
