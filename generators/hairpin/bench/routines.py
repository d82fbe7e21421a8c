"""Cycles, sizes and errors of the maths routines, measured by running them on a bare 6502."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hairpin.beeb.emulator.cpu import Cpu
from hairpin.build.settings import BuildSettings
from hairpin.game.models.accuracy import (
    REVS_CYCLES,
    REVS_ERRORS,
    SAMPLE_SIZE,
    Errors,
    Spread,
    measure_errors,
    sample_points,
)
from hairpin.game.routines import assemble_routines, load_program, run_projection
from hairpin.tables.builtin import PROJECTION_TABLES
from hairpin.tables.registry import get_table
from hairpin.tables.routines.figures import choose, figures_of, measure, variants_of
from hairpin.tables.routines.operations import JSR_CYCLES, MOST_INPUTS, OPERATIONS

_QUICK_INPUTS = 100
_OPERAND_STRIDE = 61
"""Odd, so that stepping through 16-bit numbers varies both bytes."""


@dataclass(frozen=True)
class ProjectionFigures:
    """One projection over the standard sample. Cycles include the JSR and RTS."""

    cycles: Spread
    errors: Errors
    code_bytes: int
    table_bytes: int


@dataclass(frozen=True)
class LibraryFigures:
    """A routine at one budget. Cycles count the RTS and not the JSR, as the published ones do."""

    routine: str
    budget: int
    bytes: int | None
    """None if no variant fits."""
    mean_cycles: float | None
    published_cycles: float | None


@dataclass(frozen=True)
class RoutineReport:
    """Everything that `measure_routines` measures."""

    points: int
    projections: dict[str, ProjectionFigures]
    other_cycles: dict[str, Spread]
    """By routine."""
    library: list[LibraryFigures]


REVS_FIGURES = ProjectionFigures(REVS_CYCLES, REVS_ERRORS, code_bytes=610, table_bytes=384)
"""Recorded from the Acornsoft release by the same method, to print beside ours."""


def measure_routines(
    settings: BuildSettings,
    projections: Sequence[str] = tuple(PROJECTION_TABLES),
    points: int = SAMPLE_SIZE,
) -> RoutineReport:
    """Assemble the maths with each projection, and run it over the first `points` of the sample."""
    sample = sample_points(points)
    figures, other_cycles = {}, {}
    for name in projections:
        cpu = load_program(assemble_routines(name, settings))
        runs = [run_projection(cpu, offsets) for offsets in sample]
        figures[name] = ProjectionFigures(
            cycles=Spread.of([run.project_cycles for run in runs]),
            errors=measure_errors(zip(sample, (run.result for run in runs), strict=True)),
            code_bytes=cpu.address("projectionEnd") - cpu.address("projectionStart"),
            table_bytes=sum(len(get_table(table).data) for table in PROJECTION_TABLES[name]),
        )
        other_cycles[f"PointScale ({name})"] = Spread.of([run.scale_cycles for run in runs])
    for routine in ("Multiply", "StepSine"):
        other_cycles[routine] = _time_over_words(cpu, routine)
    return RoutineReport(points, figures, other_cycles, list(_library(points < SAMPLE_SIZE)))


def _library(is_quick: bool) -> Iterator[LibraryFigures]:
    """Run each routine at every size that has a published figure, and at its own other sizes."""
    for name, operation in OPERATIONS.items():
        variants = variants_of(name)
        chosen = {
            budget: choose(name, budget) if budget >= figures_of(variants[0]).bytes else None
            for budget in operation.records
        }
        for variant in variants:
            if (
                variant not in chosen.values()
                and choose(name, figures_of(variant).bytes) is variant
            ):
                chosen[figures_of(variant).bytes] = variant
        for budget, fitting in sorted(chosen.items()):
            run = measure(fitting, _QUICK_INPUTS if is_quick else MOST_INPUTS) if fitting else None
            size, cycles = (
                (run.bytes, round(run.mean_cycles - JSR_CYCLES, 2)) if run else (None, None)
            )
            yield LibraryFigures(name, budget, size, cycles, operation.records.get(budget))


def _time_over_words(cpu: Cpu, routine: str) -> Spread:
    words = range(0, 0x10000, _OPERAND_STRIDE)
    return Spread.of([cpu.call(routine, a=word >> 8, y=word & 0xFF).cycles for word in words])
