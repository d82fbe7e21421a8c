"""`hairpin revs`."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from hairpin.beeb.assembler import BACK_ENDS
from hairpin.build.builder import build_project
from hairpin.build.project import Project, find_track
from hairpin.build.settings import BuildSettings
from hairpin.build.target import TrackSource
from hairpin.cli import console
from hairpin.cli.build import given
from hairpin.cli.options import add_force
from hairpin.cli.track.shared import TRACK_HELP
from hairpin.errors import UsageError
from hairpin.outputs.kinds import PROVING_SHEET
from hairpin.outputs.rule import Output
from hairpin.revs.target import RevsTarget

if TYPE_CHECKING:
    from hairpin.revs.compiler import RevsTrack
    from hairpin.revs.play.proving import Proof

_EXAMPLES = {
    "build": """\
  hairpin revs build mine.toml --game revs.ssd -o mine.ssd     boots straight into the game
  hairpin revs build monza mugello --game revs.ssd -o two.ssd  boots to a menu of tracks
  hairpin revs build mine.toml --tracks-only -o share.ssd      has no game, so can be shared
""",
    "extract": """\
  hairpin revs extract --game revs.ssd -o circuits             the disc's circuits, as TOML
""",
    "test": """\
  hairpin revs test mine.toml --game revs.ssd                  race a lap by autopilot
  hairpin revs test mine.toml --game revs.ssd --backwards      drive it the wrong way round
""",
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = "examples:\n" + "".join(_EXAMPLES.values())
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        sub = actions.add_parser(name, help=summary, description=summary)
        sub.epilog = "examples:\n" + _EXAMPLES[name]
        options = RevsTarget.options()
        game = sub.add_mutually_exclusive_group(required=True) if name == "build" else sub
        game.add_argument(
            "--game", type=Path, required=game is sub, metavar="SSD", help=options["game"].help
        )
        if name == "build":
            game.add_argument(
                "--tracks-only", action="store_true", help=options["tracks_only"].help
            )
        sub.add_argument("--json", action="store_true", help="report as JSON")
        add_force(sub)
        return sub

    build = action("build", "make a bootable disc of new tracks for Revs")
    build.add_argument("tracks", nargs="+", metavar="TRACK", help=TRACK_HELP)
    _add_output(build, "SSD", RevsTarget.default_output.as_posix(), "the disc to write")
    build.set_defaults(run=_build)

    extract = action("extract", "write the disc's circuits as editable TOML")
    _add_output(extract, "DIR", ".", "the folder to write to")
    extract.set_defaults(run=_extract)

    test = action("test", "prove a track by driving a lap of the real game, headless")
    test.add_argument("track", metavar="TRACK", help=TRACK_HELP)
    _add_output(test, "PNG", "build/revs-test.png", "the sheet of screenshots")
    test.add_argument(
        "--backwards", action="store_true", help="practise the wrong way round instead of racing"
    )
    test.set_defaults(run=_test)

    for sub in (build, test):
        sub.add_argument("--assembler", choices=BACK_ENDS, default="auto", help="default: auto")


def _add_output(parser: argparse.ArgumentParser, kind: str, default: str, meaning: str) -> None:
    text = f"{meaning}; default: {default}"
    parser.add_argument("-o", "--output", type=Path, default=Path(default), metavar=kind, help=text)


def _settings(arguments: argparse.Namespace) -> BuildSettings:
    return BuildSettings(assembler=arguments.assembler, notify=console.note)


def _build(arguments: argparse.Namespace) -> int:
    project = Project(
        target=RevsTarget(**given(arguments, RevsTarget.options())),
        title=RevsTarget.default_title,
        output=arguments.output,
        is_output_named=arguments.output != RevsTarget.default_output,
        tracks=tuple(TrackSource(find_track(name)) for name in arguments.tracks),
        assembler=arguments.assembler,
    )
    with console.progress("Building") as update:
        built = build_project(project, update, force=arguments.force)
    for notice in built.notices:
        console.note(notice)
    if arguments.json:
        console.print_json({"disc": built.path, **built.facts})
        return 0
    print("\n".join(built.remarks))
    release = built.facts["release"]
    holds = f"{release} release" if release else "tracks only: it asks for the player's Revs"
    print(f"{console.paint(f'Wrote {built.path}', 'green')} ({holds})")
    return 0


def _extract(arguments: argparse.Namespace) -> int:
    from hairpin.revs.extract import extract_circuits

    with console.progress("Fitting") as update:
        written = extract_circuits(
            arguments.game,
            arguments.output,
            force=arguments.force,
            warn=console.warn,
            progress=update,
        )
    if arguments.json:
        console.print_json(written)
        return 0
    console.print_table(
        ("Circuit", "Layout", "Sections", "RMS error, m", "Written to"),
        [(c.name, c.layout, c.sections, f"{c.deviation.rms:.2f}", c.path) for c in written],
    )
    return 0


def _test(arguments: argparse.Namespace) -> int:
    from hairpin.beeb.emulator.boot import boot
    from hairpin.beeb.emulator.sheet import draw_sheet
    from hairpin.revs.disc import revs_disc_image
    from hairpin.revs.play.proving import prove
    from hairpin.revs.release import find_game
    from hairpin.track.open import open_track

    if arguments.output.suffix.lower() != ".png":
        raise UsageError(
            "it must end in .png", file=arguments.output, remedy="Give -o another name."
        )
    sheet = Output(arguments.output, PROVING_SHEET, arguments.force, [arguments.game])
    sheet.check()
    game = find_game(arguments.game)
    track = open_track(arguments.track, RevsTarget).sound(console.note)
    image = revs_disc_image([track], game, _settings(arguments))
    with console.progress("Driving") as update, boot(image) as machine:
        proof = prove(machine, track, backwards=arguments.backwards, progress=update)
    title = f"{track.name}{', backwards' * proof.backwards}, in Revs ({game.release} release)"
    sheet.write(draw_sheet(title, proof.shots))
    if arguments.json:
        about = {"release": game.release, "sheet": arguments.output}
        console.print_json(about | {"track": track.summary()} | proof.summary())
    else:
        print(f"{title}\n  {track.describe()}")
        _print_proof(proof, track)
        print(f"Screenshots are in {arguments.output}")
    return 0 if proof.passed else 1


def _print_proof(proof: "Proof", track: "RevsTrack") -> None:
    print(
        f"  Autopilot: {'finished' if proof.finished else 'stopped'} after {proof.frames:,} frames"
        f", {proof.frames_on_grass} of them on grass"
    )
    print(
        f"  Segment buffer: {proof.segments_compared:,} of {track.road.length:,} segments "
        f"compared with our model, {proof.segments_wrong} different"
    )
    if laps := proof.computer_laps:
        print(
            f"  Computer cars: {len(laps)} Novices lapped, in {laps[0]:.1f} to {laps[-1]:.1f} s "
            f"(estimate for a flying lap: {track.lap_times[0]:.1f} s)"
        )
    if proof.trouble:
        console.print_table(
            ("Where", "Line", "Trouble", "Times"),
            [[value or "" for value in asdict(trouble).values()] for trouble in proof.trouble],
        )
    print(console.paint("Passed", "green") if proof.passed else console.paint("Failed", "red"))
