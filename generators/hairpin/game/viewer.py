"""Running the game in a headless emulator, to see tracks from the driver's seat."""

import contextlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image

from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.beeb.emulator.boot import boot
from hairpin.build.assemble import Program
from hairpin.build.cache import ContentCache
from hairpin.build.config import overrides_for
from hairpin.build.settings import BuildSettings
from hairpin.game.cameraman import Cameraman
from hairpin.game.target import GameTarget
from hairpin.game.track_source import build_track
from hairpin.locations import ASM_FOLDER
from hairpin.outputs.journal import user_folder
from hairpin.track.course.places import segment_at
from hairpin.track.engine.compiler import Compilation


class Viewer:
    """A running machine that can show any place on any track, for one thread at a time."""

    def __init__(self, cameraman: Cameraman, settings: BuildSettings) -> None:
        self._cameraman, self._settings = cameraman, settings
        self._programs: dict[str, Program] = {}
        self._last: tuple[Compilation, DiscFile] | None = None

    def picture(self, compilation: Compilation, metres: float, *, raw: bool = False) -> Image.Image:
        """The view from a distance beyond the start line, with no traffic."""
        track, settings = compilation.compiled, self._settings
        if self._last is None or self._last[0] is not compilation:
            build = partial(build_track, track, "viewed", "TRACK", settings)
            self._last = compilation, settings.cached("track", track, build).files["TRACK"]
        name = "LONG" if track.is_trial_only else "RACE"
        if name not in self._programs:
            self._programs[name] = settings.cached(name, None, partial(_program, name, settings))
        segment = segment_at(compilation.road.course, compilation.road.count, metres)
        return self._cameraman.picture(self._programs[name], self._last[1], segment, raw=raw)


def _program(name: str, settings: BuildSettings) -> Program:
    from hairpin.game.race import build_race  # Slow to import, and usually cached

    return build_race("fast", settings, program=name)


@contextlib.contextmanager
def open_viewer(folder: Path = Path()) -> Iterator[Viewer]:
    """Start the game, with the art of any project in `folder`, and write nothing there.

    Raises EmulatorMissingError, which says how to get one, before any slow work.
    """
    overrides = overrides_for(GameTarget.name, folder)
    build_folder = user_folder() / "view"
    cache = ContentCache(build_folder, filter(None, [ASM_FOLDER, overrides]))
    settings = BuildSettings(build_folder, "builtin", overrides, cache=cache)
    with boot(disc_image(Disc((), ""))) as bbc:
        yield Viewer(Cameraman(bbc), settings)
