"""Tracks and discs for the tests of the Revs target."""

import os
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError
from hairpin.revs.layouts.track_source import assemble_track
from hairpin.revs.release import find_game
from hairpin.track.model import Section, Track
from support.circuits import real_circuit
from support.compiling import compile_for_revs

_STARTED_IN = Path.cwd()


def game_disc():
    """The disc named by REVS_DISC, or skip."""
    if not os.environ.get("REVS_DISC"):
        pytest.skip("set REVS_DISC to your own Revs disc image")
    return _STARTED_IN / os.environ["REVS_DISC"]


def all_game_discs():
    """REVS_DISC, then any other images in its folder that hold a different release."""
    first = game_disc()
    releases = {}
    for path in [first, *sorted(first.parent.glob("*.[sd]sd"))]:
        try:
            releases.setdefault(find_game(path).release, path)
        except HairpinError:
            continue
    return releases


def circuit_csv(name):
    return real_circuit(f"csv/{name}.csv")


def file_of(contents, store):
    """A track's file, given the hook's tables or the plain layout's sections."""
    with tempfile.TemporaryDirectory() as scratch:
        settings = BuildSettings(Path(scratch), "builtin")
        return assemble_track(contents, store, "track", "TRACK", settings).files["TRACK"].data


def straight(metres, climb=0.0):
    return Section(straight=metres, climbs=(climb,) if climb else ())


def bend(angle, radius, climb=0.0):
    return Section(angle=angle, radius=radius, climbs=(climb,) if climb else ())


def twice(name, *half, **keys):
    """A lap that closes by symmetry: `half` turns through 180 degrees, and its hills then undo."""
    back = (replace(s, climbs=tuple(-climb for climb in s.climbs)) for s in half)
    return Track(name=name, sections=(*half, *back), **keys)


def oval(length=600, radius=90, climb=0.0, way=1, **keys):
    return twice("Oval", straight(length, climb), bend(180 * way, radius), **keys)


def slalom(wiggles, radius=60, angle=30):
    """An oval whose straights are replaced by `wiggles` swerves of four sections each."""
    swerve = (bend(angle, radius), bend(-2 * angle, radius), bend(angle, radius), straight(25))
    return twice("Slalom", straight(250), *swerve * wiggles, bend(180, 120))


TRACKS = {
    "kidney": twice(
        "Kidney", straight(401), bend(-35, 150), straight(155), bend(215, 70, climb=4), width=12
    ),
    "sweepers": twice(
        "Sweepers",
        straight(500, 14),
        bend(70, 300, -6),
        bend(-50, 200, 5),
        straight(130),
        bend(160, 110, 3),
    ),
    "hairpins": twice(
        "Hairpins",
        straight(450),
        bend(180, 12),
        straight(200, 6),
        bend(-180, 12),
        straight(250),
        bend(90, 40),
        straight(300, -3),
        bend(90, 60),
    ),
}


def downhill_hairpins(gradient=-0.1, radius=17):
    """Hairpins one above another. The way out of each lies below the screen, or above it."""
    plan = [straight(90), bend(-60, 30), straight(40), bend(180, radius), straight(70)]
    plan += [bend(-170, radius), straight(60), bend(90, radius + 3), straight(80)]
    slope = (replace(section, climbs=(gradient * section.length,)) for section in plan)
    return twice("Downhill hairpins", straight(300), *slope, bend(140, 120), width=10)


@cache
def compiled(name):
    return compile_for_revs(TRACKS[name])


@cache
def track_file_of(name):
    track = compiled(name)
    return file_of(track.contents, track.tables or track.stretches)
