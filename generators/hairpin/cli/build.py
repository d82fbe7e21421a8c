"""`hairpin build`."""

import argparse
import contextlib
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from hairpin.beeb.assembler import BACK_ENDS
from hairpin.build.builder import build_project
from hairpin.build.contents import BuiltDisc
from hairpin.build.defines import parse_define
from hairpin.build.project import DISC_TRACKS, PROJECT_FILE, Project, find_track
from hairpin.build.target import Target, TrackSource, all_options
from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.errors import HairpinError, UsageError
from hairpin.play.watching import announce, take_word
from hairpin.targets import TARGETS, load_project

_EXAMPLES = """\
In a folder with a hairpin.toml, that file gives the defaults.

examples:
  hairpin build                             the bundled circuits, as ssd/hairpin.ssd
  hairpin build mine.toml silverstone       your track and one of ours
  hairpin build lap.gpx -o lap.ssd          import a circuit and build it in one step
  hairpin build --demo --disc-tracks 40     a 40-track disc that drives itself
  hairpin build mine.toml --watch           rebuild on every save
"""

# Arguments that stand in for the project's settings of the same name.
_SETTINGS = ("output", "title", "assembler", "disc_tracks")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add(
        "tracks",
        nargs="*",
        metavar="TRACK",
        help="a track's TOML, a bundled name, or a circuit file that `hairpin track import` reads",
    )
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=".ssd, .dsd, .adf, .adl, .uef, .html, .rom or .bin; default: ssd/hairpin.ssd",
    )
    add_force(parser)
    add("--title", help="the disc's title, up to 12 characters")
    add("--assembler", choices=BACK_ENDS, help="default: auto, which prefers a real beebasm")
    add("--disc-tracks", type=int, choices=DISC_TRACKS, help="the drive's tracks; default: 80")
    add(
        "--project",
        type=Path,
        metavar="DIR",
        help=f"the folder of {PROJECT_FILE}; default: this one",
    )
    add(
        "--variant",
        metavar="NAME",
        help=f"take the settings under [variant.NAME] in {PROJECT_FILE}",
    )
    add(
        "-D",
        "--define",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a symbol for every program: a number or text, or TRUE if only the name is given",
    )
    add("--watch", action="store_true", help="rebuild on every save, and reboot the page or b2")
    add("--failure-file", type=Path, help=argparse.SUPPRESS)  # From --watch to its builds
    add("--json", action="store_true", help="report as JSON")
    parser.set_defaults(run=_run, target_options=())


def configure_rest(parser: argparse.ArgumentParser) -> None:
    """Add the targets' flags, which means loading every target."""
    for kind in TARGETS.values():
        add_target_options(parser, kind)
    parser.set_defaults(target_options=tuple(all_options(TARGETS)))


def add_target_options(parser: argparse.ArgumentParser, kind: type[Target[Any]]) -> None:
    """Add a flag for each of a target's options. One that is not given is None."""
    add = parser.add_argument_group(f"for target {kind.name}").add_argument
    for name, about in kind.options().items():
        flag = f"--{name.replace('_', '-')}"
        if about.kind is bool:
            add(flag, action=argparse.BooleanOptionalAction, help=about.help)
        else:
            choices = about.choices or None
            add(flag, type=about.kind, choices=choices, metavar=about.metavar, help=about.help)


def given(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Those of the named arguments that the user gave."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def _run(arguments: argparse.Namespace) -> int:
    try:
        return _watch(arguments) if arguments.watch else _build(arguments)
    except HairpinError as error:
        if arguments.failure_file:
            arguments.failure_file.write_text(str(error), "utf-8", "replace")
        raise


def _build(arguments: argparse.Namespace) -> int:
    project = _project(arguments)
    if project.file is None and not arguments.tracks:
        _mention_enclosing_project()
    prints = contextlib.redirect_stdout(sys.stderr if arguments.json else sys.stdout)
    with console.progress("Building") as update, prints:  # A project's Python may print
        built = build_project(project, update, force=arguments.force)
    for notice in take_word(built.path):
        console.warn(notice)
    for notice in built.notices:
        console.note(notice)
    if arguments.json:
        console.print_json(_report(built))
    else:
        _print_report(built)
    return 0


def _watch(arguments: argparse.Namespace) -> int:
    from hairpin.beeb.emulator import b2
    from hairpin.build.fingerprint import file_digest
    from hairpin.build.watch import watch

    in_b2 = None

    def report(project: Project, failure: str | None) -> None:
        nonlocal in_b2
        announce(project.output, failure)
        if failure is None and (disc := file_digest(project.output)) != in_b2:
            in_b2 = disc if b2.reload(project.output) else None
            if in_b2:
                console.note("reloaded b2")
        mend = "" if failure is None else "the disc is as it was; "
        console.note(f"{mend}watching for changes (Ctrl-C stops)")

    with contextlib.suppress(KeyboardInterrupt):
        watch(lambda: _project(arguments), _command_line(arguments), report)
    return 0


def _project(arguments: argparse.Namespace) -> Project:
    folder = arguments.project
    if folder is not None and not (folder / PROJECT_FILE).is_file():
        raise UsageError(f"it has no {PROJECT_FILE}", file=folder, remedy="Try `hairpin init`.")
    changes = given(arguments, _SETTINGS)
    changes["is_output_named"] = "output" in changes
    if arguments.tracks:
        changes["tracks"] = tuple(TrackSource(find_track(name)) for name in arguments.tracks)
    try:
        defines = dict(map(parse_define, arguments.define))
    except HairpinError as error:
        raise UsageError(f"-D: {error.cause}", remedy=error.remedy) from error
    options = given(arguments, arguments.target_options)
    project = replace(load_project(folder or Path(), arguments.variant), **changes)
    return project.with_options(options, TARGETS).with_defines(defines)


def _command_line(arguments: argparse.Namespace) -> list[str]:
    """The words that ask for the same build once, without watching."""
    words = ["build"]
    for name in (*_SETTINGS, *arguments.target_options, "project", "variant"):
        value, flag = getattr(arguments, name), name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif value is not None:
            words.append(f"--{flag}={value}")
    return [
        *words,
        *(f"--define={word}" for word in arguments.define),
        *["--json"] * arguments.json,
        *["--force"] * arguments.force,
        "--",
        *arguments.tracks,
    ]


def _mention_enclosing_project() -> None:
    for folder in Path.cwd().parents:
        if (folder / PROJECT_FILE).is_file():
            console.note(f"building the bundled disc; for your project, add --project {folder}")
            return


def _report(built: BuiltDisc) -> dict[str, object]:
    return {
        "disc": built.path,
        "bytes": len(built.image),
        "free_bytes": built.free_bytes,
        "changed": built.changed,
        "assembler": built.assembler,
        "tracks": built.tracks,
        "regions": [
            {"program": program, **vars(region), "used": region.used, "free": region.free}
            for program, regions in built.regions.items()
            for region in regions
        ],
        "output": built.output,
        "notices": built.notices,
        **built.facts,
    }


def _print_report(built: BuiltDisc) -> None:
    print(built.output, end="")
    rows = [
        (program, region.name, f"&{region.start:04X}-&{region.limit:04X}", region.used, region.free)
        for program, regions in built.regions.items()
        for region in regions
    ]
    if rows:
        console.print_table(("Program", "Region", "Addresses", "Used", "Free"), rows)
    if built.remarks:
        print("\n".join(built.remarks))
    elif built.tracks:
        print(f"Tracks: {', '.join(built.tracks)}")
    outcome = f"Wrote {built.path}" if built.changed else f"{built.path} is up to date"
    free = built.free_bytes
    size = f"{len(built.image):,} bytes" if free is None else f"{free:,} bytes free on the disc"
    details = f"{size}; assembler: {built.assembler}"
    print(f"{console.paint(outcome, 'green')} ({details})")
