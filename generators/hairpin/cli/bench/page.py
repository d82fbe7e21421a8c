"""The part of `hairpin bench` that times the page in which discs are played."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from hairpin.build.settings import BuildSettings
from hairpin.cli import console

if TYPE_CHECKING:
    from hairpin.bench.page_speed import PageSpeed


def run_page(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[PageSpeed]":
    from hairpin.bench.page_speed import measure_page

    return measure_page(settings.build_folder / "page", 3 if arguments.quick else 20)


def show_page(speeds: "list[PageSpeed]") -> None:
    console.print_table(
        ("A race in the page", "Emulated s", "Real s", "Speed", "Busy"),
        [
            (name, f"{emulated:.1f}", f"{real:.1f}", f"{emulated / real:.1%}", f"{busy / real:.0%}")
            for name, emulated, real, busy in (vars(speed).values() for speed in speeds)
        ],
    )
