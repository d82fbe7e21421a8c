"""Trying the track: the driver's view, its discs, and driving it. All of it runs in a worker."""

import io
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hairpin.editor import workers
from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.game.target import GameTarget
from hairpin.project.build import build_project
from hairpin.project.config import load_project
from hairpin.project.contents import BuiltDisc
from hairpin.project.model import Project
from hairpin.revs.target import RevsTarget
from hairpin.target import Target
from hairpin.track.engine.check import survey_data
from hairpin.track.engine.compiler import Compilation
from hairpin.track.problems import Problem, TrackError

if TYPE_CHECKING:
    from hairpin.project.viewing import Viewer


def view(data: bytes, name: str, distance: float) -> bytes:
    """A PNG of the game's screen. Distances are from the start of the first section."""
    from hairpin.emulator.machine import EmulatorError
    from hairpin.emulator.picture import both_fields

    viewer, compilation = _viewer(), _compiled(data, name)
    png = io.BytesIO()
    try:
        picture = viewer.picture(compilation, _from_line(compilation, distance), raw=True)
    except EmulatorError:
        _viewer.cache_clear()  # The next view gets a fresh machine
        raise
    both_fields(picture).save(png, "PNG", compress_level=1)
    return png.getvalue()


def disc(kind: str, data: bytes, name: str, distance: float) -> bytes:
    """The image of a "game" disc, a "practice" disc or a "revs" disc."""
    return _build(kind, data, name, distance).image


def drive(data: bytes, name: str, distance: float) -> dict[str, Any]:
    """Start practice in a desktop emulator, or else give the address of a page that does."""
    from hairpin.emulator.browser import play_address
    from hairpin.emulator.desktop import find_desktop, open_on_desktop

    built = _build("practice", data, name, distance)
    try:
        find_desktop()
    except HairpinError:
        return {"address": play_address(built.image)}
    return {"note": f"Opened in {open_on_desktop(built.path).name}."}


def project_art() -> Path | None:
    """The `asm/` folder of the game project in which the editor was started, if there is one."""
    try:
        project = load_project()
    except HairpinError:
        return None  # The driver's view says what is wrong with it
    return project.overrides if project.target.name == GameTarget.name else None


@cache
def _viewer() -> "Viewer":
    from hairpin.project.viewing import open_viewer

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
    track = (folder / name).with_suffix(".toml")
    write_atomically(track, data)
    project = Project(
        target=target,
        title=target.default_title,
        output=folder / f"{kind}.ssd",
        tracks=(track,),
        build_folder=folder / "build",
        overrides=None if kind == "revs" else project_art(),
    )
    try:
        return build_project(project, force=True)
    except TrackError as error:
        raise _unfit(error.problems) from error
