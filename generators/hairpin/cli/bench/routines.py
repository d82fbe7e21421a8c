"""The maths routines' part of `hairpin bench`."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from hairpin.build.settings import BuildSettings
from hairpin.cli import console

if TYPE_CHECKING:
    from hairpin.bench.routines import ProjectionFigures, RoutineReport
    from hairpin.game.models.accuracy import Spread


def run_routines(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "RoutineReport":
    from hairpin.bench.routines import measure_routines
    from hairpin.game.models.accuracy import SAMPLE_SIZE

    return measure_routines(settings, points=200 if arguments.quick else SAMPLE_SIZE)


def show_routines(report: "RoutineReport") -> None:
    from hairpin.bench.routines import REVS_FIGURES

    def spread(figures: "Spread", places: int = 0) -> str:
        return f"{figures.mean:,.{places}f} / {figures.worst:,.{places}f}"

    def column(figures: "ProjectionFigures") -> dict[str, str]:
        errors = figures.errors
        return {
            "Cycles": spread(figures.cycles),
            "Yaw error, 256ths of a circle": spread(errors.yaw_units, 3),
            "Pitch error, lines": spread(errors.pitch_lines, 2),
            "Pitch error of far points": spread(errors.far_pitch_lines, 2),
            "Scale error, %": spread(errors.scale_percent, 2),
            "Bytes of code + tables": f"{figures.code_bytes} + {figures.table_bytes}",
        }

    projections = {**report.projections, "Revs (recorded)": REVS_FIGURES}
    columns = [column(figures) for figures in projections.values()]
    console.print_table(
        (f"Projecting {report.points:,} points, mean / worst", *projections),
        [(heading, *(each[heading] for each in columns)) for heading in columns[0]],
    )
    print()
    console.print_table(
        ("Routine", "Cycles, mean / worst"),
        [(name, spread(cycles)) for name, cycles in report.other_cycles.items()],
    )
    print()
    console.print_table(
        ("Library, without the JSR", "Budget", "Bytes", "Mean cycles", "Best published"),
        [
            (
                each.routine,
                each.budget,
                each.bytes or "-",
                *(f"{n:.2f}" if n else "-" for n in cycles),
            )
            for each in report.library
            for cycles in [(each.mean_cycles, each.published_cycles)]
        ],
    )
