"""Cycles, sizes and errors of the maths routines, measured by running them on a bare 6502."""

from collections.abc import Sequence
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
class RoutineReport:
    """Everything that `measure_routines` measures."""

    points: int
    projections: dict[str, ProjectionFigures]
    other_cycles: dict[str, Spread]
    """By routine."""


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
    return RoutineReport(points, figures, other_cycles)


def _time_over_words(cpu: Cpu, routine: str) -> Spread:
    words = range(0, 0x10000, _OPERAND_STRIDE)
    return Spread.of([cpu.call(routine, a=word >> 8, y=word & 0xFF).cycles for word in words])
