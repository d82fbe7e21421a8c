"""`hairpin track generate`."""

import argparse
from pathlib import Path

from hairpin.cli.options import add_force
from hairpin.cli.track.shared import (
    examples,
)
from hairpin.outputs.kinds import GENERATED_TRACK
from hairpin.track.engine import report
from hairpin.track.file.writer import save_track


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    add = parser.add_argument
    add("--seed", type=int, required=True, metavar="N", help="any whole number")
    add("-o", "--output", type=Path, metavar="TOML", help="default: seed-N.toml")
    add(
        "--length",
        type=float,
        metavar="METRES",
        help="the lap, from 700 to 9400; up to 21000 for time trials only",
    )
    add(
        "--corners",
        type=int,
        metavar="N",
        help="from 4 to 36 (80 in a long lap), with 100 m of lap for each",
    )
    add("--hills", type=float, metavar="METRES", help="lowest point to highest; 0 is flat")
    add_force(parser)
    parser.epilog = "The seed chooses the options that are left out.\n\n" + examples(
        "generate --seed 7 -o seven.toml",
        "generate --seed 7 --length 5000 --corners 20 --hills 60 -o epic.toml",
    )
    parser.set_defaults(run=_generate)


def _generate(arguments: argparse.Namespace) -> int:
    from hairpin.track.generator.circuit import generate_track

    path = arguments.output or Path(f"seed-{arguments.seed}.toml")
    options = {key: getattr(arguments, key) for key in ("length", "corners", "hills")}
    track = generate_track(arguments.seed, **options)
    flags = "".join(f" --{key} {value:g}" for key, value in options.items() if value is not None)
    comment = f"Made by: hairpin track generate --seed {arguments.seed}{flags}"
    save_track(track, path, comment=comment, force=arguments.force, kind=GENERATED_TRACK)
    corners = sum(section.is_bend for section in track.sections)
    print(
        f"Wrote {path}: {track.name}, {track.length:,.0f} m, {corners} corners, "
        f"{report.direction_of(track)}."
    )
    return 0
