"""The parts of `hairpin bench` that time a build."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from hairpin.build.settings import BuildSettings
from hairpin.cli import console

if TYPE_CHECKING:
    from hairpin.bench.build_times import BuildTime


def run_build(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[BuildTime]":
    from hairpin.bench.build_times import measure_build_times

    return measure_build_times(arguments.assembler, 1 if arguments.quick else 5, update)


def run_assembler(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[BuildTime]":
    from hairpin.bench.assembler_times import measure_assemblers

    return measure_assemblers(arguments.source, settings, 1 if arguments.quick else 7)


def show_times(heading: str, times: "list[BuildTime]") -> None:
    console.print_table(
        (heading, "Seconds", "CPU seconds"),
        [(time.name, f"{time.seconds:.2f}", f"{time.cpu_seconds:.2f}") for time in times],
    )
