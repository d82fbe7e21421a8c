"""Trying the track: the driver's view, its discs, and driving it. All of it runs in a worker."""

import contextlib
import io
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hairpin.build.builder import build_project
from hairpin.build.contents import BuiltDisc
from hairpin.build.project import Project
from hairpin.build.target import Target, TrackSource
from hairpin.editor import workers
from hairpin.errors import HairpinError
from hairpin.game.target import GameTarget
from hairpin.revs.target import RevsTarget
from hairpin.targets import load_project
from hairpin.track.engine.compiler import Compilation
from hairpin.track.problems import Problem, TrackError
from hairpin.track.survey import survey_data

if TYPE_CHECKING:
    from PIL.Image import Image

    from hairpin.beeb.emulator.machine import Machine
    from hairpin.game.viewer import Viewer

_LONGEST_STEP = 0.25
"""Seconds. A computer that cannot keep up gets slow motion, not leaps."""


def view(data: bytes, name: str, distance: float) -> bytes:
    """A PNG of the game's screen. Distances are from the start of the first section."""
    from hairpin.beeb.emulator.machine import EmulatorError

    viewer, compilation = _viewer(), _compiled(data, name)
    try:
        return _png(viewer.picture(compilation, _from_line(compilation, distance), raw=True))
    except EmulatorError:
        _viewer.cache_clear()  # The next view gets a fresh machine
        raise


def disc(kind: str, data: bytes, name: str, distance: float) -> bytes:
    """The image of a "game" disc, a "practice" disc or a "revs" disc."""
    return _build(kind, data, name, distance).image


def drive(data: bytes, name: str, distance: float) -> dict[str, Any]:
    """Start practice in the page if there is a headless emulator, or else in another."""
    from hairpin.beeb.emulator.jsbeeb_install import package
    from hairpin.beeb.emulator.machine import EmulatorMissingError

    try:
        package()
    except EmulatorMissingError:
        return drive_elsewhere(data, name, distance)
    _TEST_DRIVE.start(_build("practice", data, name, distance))
    return {"isInPage": True}


def drive_elsewhere(data: bytes, name: str, distance: float) -> dict[str, Any]:
    """Start practice in a desktop emulator, or else give the address of a page that does."""
    from hairpin.beeb.emulator.browser import play_address
    from hairpin.beeb.emulator.desktop import usual_desktop
    from hairpin.play.keeper import open_on_desktop

    built = _build("practice", data, name, distance)
    if (desktop := usual_desktop()) is None:
        return {"address": play_address(built.image)}
    open_on_desktop(desktop, built.path, None)
    return {"note": f"Opened in {desktop.name}."}


def drive_on(keys: frozenset[str], seconds: float) -> bytes:
    """The screen, once the drive in the page has run a little longer with some keys held."""
    return _png(_TEST_DRIVE.run(keys, seconds))


class _TestDrive:
    """A headless machine that runs only as the page asks for pictures."""

    def __init__(self) -> None:
        self._bbc: Machine | None = None
        self._power = contextlib.ExitStack()
        self._held: frozenset[str] = frozenset()
        self._due = 0
        """The cycle that the machine should have reached."""

    def start(self, built: BuiltDisc) -> None:
        from hairpin.beeb.emulator.boot import boot

        self._power.close()
        self._bbc = None
        workers.resources.callback(self._power.close)
        bbc = self._power.enter_context(boot(built.image))
        bbc.run_to(built.symbols["RaceLoop"])
        self._bbc, self._held, self._due = bbc, frozenset(), bbc.cycles

    def run(self, keys: frozenset[str], seconds: float) -> "Image":
        from hairpin.beeb.emulator.machine import SECOND

        if self._bbc is None:
            raise HairpinError("no drive has been started")
        self._bbc.key_up(*self._held - keys)
        self._bbc.key_down(*keys - self._held)
        self._held = keys
        # Taking a picture runs the machine too, so it may be ahead already.
        self._due += round(min(max(seconds, 0), _LONGEST_STEP) * SECOND)
        if self._due > self._bbc.cycles:
            self._bbc.run(self._due - self._bbc.cycles)
        return self._bbc.screenshot(raw=True)


_TEST_DRIVE = _TestDrive()


def _png(raw: "Image") -> bytes:
    from hairpin.beeb.emulator.picture import both_fields

    png = io.BytesIO()
    both_fields(raw).save(png, "PNG", compress_level=1)
    return png.getvalue()


def project_art() -> Path | None:
    """The `asm/` folder of the game project in which the editor was started, if there is one."""
    try:
        project = load_project()
    except HairpinError:
        return None  # The driver's view says what is wrong with it
    return project.overrides if project.target.name == GameTarget.name else None


@cache
def _viewer() -> "Viewer":
    from hairpin.game.viewer import open_viewer

    return workers.resources.enter_context(open_viewer())


@lru_cache(1)
def _compiled(data: bytes, name: str) -> Compilation:
    found, compilation = GameTarget.compile(survey_data(data, Path(name)))
    if compilation is None:
        raise _unfit(found.errors)
    return compilation


def _unfit(errors: list[Problem]) -> HairpinError:
    return HairpinError(f"the track must be mended first: {errors[0].cause}")


def _from_line(compilation: Compilation, distance: float) -> float:
    course = compilation.road.course
    return (distance - course.start_line) % course.length


def _build(kind: str, data: bytes, name: str, distance: float) -> BuiltDisc:
    target: Target[Any] = RevsTarget(tracks_only=True) if kind == "revs" else GameTarget()
    if kind == "practice":
        target = GameTarget(practice_at=f"{_from_line(_compiled(data, name), distance):.1f}")
    folder = workers.scratch()
    project = Project(
        target=target,
        title=target.default_title,
        output=folder / f"{kind}.ssd",
        tracks=(TrackSource(Path(name).with_suffix(".toml"), data),),
        build_folder=folder / "build",
        overrides=None if kind == "revs" else project_art(),
    )
    try:
        return build_project(project, force=True)
    except TrackError as error:
        raise _unfit(error.problems) from error
