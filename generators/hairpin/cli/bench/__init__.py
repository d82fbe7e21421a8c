"""`hairpin bench`."""

import argparse
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from hairpin.beeb.assembler import BACK_ENDS
from hairpin.build.settings import BuildSettings
from hairpin.cli import console
from hairpin.cli.bench import build, editor, page, race, routines
from hairpin.errors import UsageError
from hairpin.game.target import PROJECTIONS

_EXAMPLES = """\
parts:
  routines   cycles, bytes and errors of the maths, on a bare 6502
  pack       30 seconds from last place: frame rate, and what was drawn; needs an emulator
  frames     a demo race on each circuit: frame rate and cycles by phase; needs an emulator
  trial      the fast time trial's frame rate over a lap of each circuit; needs an emulator
  revs       the frame rate of your own copy of Revs; needs an emulator and --revs
  build      seconds for a cold build, an unchanged one and one after a track edit
  assembler  seconds for `hairpin asm`, beside beebasm if $BEEBASM or the PATH has it
  editor     milliseconds for a step of a drag in `track edit`, on 80 sections
  page       emulated against real time in `run --browser`; needs Chromium or Chrome

examples:
  hairpin bench                          every part that can run here
  hairpin bench frames --track tracks/monza.toml --whole-race
  hairpin bench build --json
  hairpin bench revs --revs revs.ssd
"""

_RACES = ("pack", "frames", "trial")
_Update = Callable[..., None]


class _Part(NamedTuple):
    measure: Callable[[argparse.Namespace, BuildSettings, _Update], Any]
    show: Callable[[Any], None]


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("parts", nargs="*", type=_part_name, metavar="PART", help="default: all")
    add(
        "--revs",
        type=Path,
        default=os.environ.get("REVS_DISC") or None,
        metavar="SSD",
        help="your Revs disc; default: $REVS_DISC",
    )
    add(
        "--track",
        type=Path,
        action="append",
        metavar="TRACK",
        help="a circuit to race on, and may be repeated; default: the bundled ones",
    )
    add(
        "--whole-race",
        action="store_true",
        help=f"watch each race to the finish, not just its first {race.RACE_SECONDS} seconds",
    )
    add("--source", type=Path, metavar="ASM", help="what to assemble; default: the race program")
    add("--projection", choices=PROJECTIONS, default="fast", help="for the races")
    add("--assembler", choices=BACK_ENDS, default="auto", help="default: auto")
    add("--quick", action="store_true", help="take far fewer samples")
    add("--json", action="store_true", help="report as JSON")
    parser.set_defaults(run=_run)


def _part_name(word: str) -> str:
    if word not in _PARTS:
        raise argparse.ArgumentTypeError(f"{word!r} is not one of {', '.join(_PARTS)}")
    return word


def _run(arguments: argparse.Namespace) -> int:
    from hairpin.beeb.emulator.machine import EmulatorMissingError

    names = list(arguments.parts or _PARTS)
    if arguments.revs and (ours := [name for name in names if name in _RACES]):
        names.insert(names.index(ours[-1]) + 1, "revs")
    results = {}
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        settings = BuildSettings(Path(scratch), arguments.assembler)
        for name in dict.fromkeys(names):
            try:
                with console.progress(f"Measuring {name}") as update:
                    results[name] = _PARTS[name].measure(arguments, settings, update)
            except (EmulatorMissingError, UsageError) as lack:
                if arguments.parts:
                    raise
                console.note(f"skipped {name}: {lack}")
                continue
            if not arguments.json:
                _PARTS[name].show(results[name])
                print()
    if arguments.json:
        console.print_json(results)
    return 0


_PARTS = {
    "routines": _Part(routines.run_routines, routines.show_routines),
    "pack": _Part(race.run_pack, race.show_pack),
    "frames": _Part(race.run_frames, race.show_frames),
    "trial": _Part(race.run_trial, race.show_trial),
    "revs": _Part(race.run_revs, race.show_revs),
    "build": _Part(build.run_build, partial(build.show_times, "The bundled disc")),
    "assembler": _Part(build.run_assembler, partial(build.show_times, "Assembler")),
    "editor": _Part(editor.run_editor, editor.show_editor),
    "page": _Part(page.run_page, page.show_page),
}
