"""Trying the track: the driver's view, its discs, and driving it. All of it runs in a worker."""

import io
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hairpin.beeb.emulator import jsbeeb_install
from hairpin.beeb.emulator.machine import EmulatorError, EmulatorMissingError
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
from hairpin.track.open import open_track
from hairpin.track.problems import Problem, TrackError
from hairpin.track.target import TrackTarget

if TYPE_CHECKING:
    from hairpin.game.viewer import Viewer


def will_install() -> bool:
    """Whether the next use of the emulator will first have npm fetch it."""
    try:
        return not jsbeeb_install.is_installed() and bool(jsbeeb_install.node_program("npm"))
    except EmulatorMissingError:
        return False


def view(source: TrackSource, distance: float) -> bytes:
    """A PNG of the game's screen. Distances are from the start of the first section."""
    from hairpin.beeb.emulator.picture import both_fields

    viewer, compilation = _viewer(), _compiled(source.path, source.text)
    try:
        raw = viewer.picture(compilation, _from_line(compilation, distance), raw=True)
    except EmulatorError:
        _viewer.cache_clear()  # The next view gets a fresh machine
        raise
    png = io.BytesIO()
    both_fields(raw).save(png, "PNG", compress_level=1)
    return png.getvalue()


def disc(kind: str, source: TrackSource, distance: float) -> tuple[bytes, int, list[str]]:
    """The image of a "game" disc, a "practice" disc or a "revs" disc, and its warnings.

    Those that checking the track would give are only counted, since the page can list them itself.
    """
    built = _build(kind, source, distance)
    target: type[TrackTarget[Any]] = RevsTarget if kind == "revs" else GameTarget
    opened = open_track(source, target)
    others = [notice for notice in built.notices if notice not in opened.notices]
    return built.image, len(opened.survey.problems), others


def drive(source: TrackSource, distance: float) -> Path:
    """The file of a disc that boots into practice there."""
    return _build("practice", source, distance).path


def drive_elsewhere(source: TrackSource, distance: float) -> dict[str, Any]:
    """Start practice in a desktop emulator, or else give the address of a page that does."""
    from hairpin.beeb.emulator.browser import play_address
    from hairpin.beeb.emulator.desktop import usual_desktop
    from hairpin.play.keeper import open_on_desktop

    built = _build("practice", source, distance)
    if (desktop := usual_desktop()) is None:
        return {"address": play_address(built.image)}
    open_on_desktop(desktop, built.path, None)
    return {"note": f"Opened in {desktop.name}."}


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
def _compiled(path: Path, data: bytes | None) -> Compilation:
    opened = open_track(TrackSource(path, data), GameTarget)
    if opened.compiled is None:
        raise _unfit(opened.survey.errors)
    return opened.compiled


def _unfit(errors: list[Problem]) -> HairpinError:
    return HairpinError(f"the track must be mended first: {errors[0].cause}")


def _from_line(compilation: Compilation, distance: float) -> float:
    course = compilation.road.course
    return (distance - course.start_line) % course.length


def _build(kind: str, source: TrackSource, distance: float) -> BuiltDisc:
    target: Target[Any] = RevsTarget(tracks_only=True) if kind == "revs" else GameTarget()
    if kind == "practice":
        metres = _from_line(_compiled(source.path, source.text), distance)
        target = GameTarget(practice_at=f"{metres:.1f}")
    folder = workers.scratch()
    project = Project(
        target=target,
        title=target.default_title,
        output=folder / f"{kind}.ssd",
        tracks=(source,),
        build_folder=folder / "build",
        overrides=None if kind == "revs" else project_art(),
    )
    try:
        return build_project(project)
    except TrackError as error:
        raise _unfit(error.problems) from error
