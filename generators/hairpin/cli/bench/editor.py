"""The editor's part of `hairpin bench`."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from hairpin.build.settings import BuildSettings
from hairpin.cli import console

if TYPE_CHECKING:
    from hairpin.bench.dragging import DragTime


def run_editor(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[DragTime]":
    from hairpin.bench.dragging import measure_drags

    return measure_drags(settings.build_folder, 10 if arguments.quick else 1)


def show_editor(times: "list[DragTime]") -> None:
    console.print_table(
        ("In the editor", "Steps", "Refused", "Median ms", "Worst ms", "Worst CPU ms"),
        [
            (time.name, time.steps, time.refused, time.median_ms, time.worst_ms, time.worst_cpu_ms)
            for time in times
        ],
    )
