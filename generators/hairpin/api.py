"""The functions of the public API, which take plain paths and return plain results."""

import contextlib
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hairpin.beeb.assembler import Assembly, AssemblyError, choose_assembler
from hairpin.build.builder import build_project
from hairpin.build.contents import BuiltDisc
from hairpin.build.project import find_track
from hairpin.build.target import TrackSource
from hairpin.targets import TARGETS, load_project

if TYPE_CHECKING:
    from hairpin.tables.locate import Report
    from hairpin.tables.table import Table
    from hairpin.track.model import Track
    from hairpin.track.problems import Problem

_PathName = str | os.PathLike[str]


def load_track(name: _PathName) -> "Track":
    """Read a track's TOML file or the bundled circuit of that name, or import a circuit file."""
    from hairpin.track.open import read_track

    return read_track(name)[0]


def check_track(track: "Track | _PathName") -> "list[Problem]":
    """Every error and warning in a track or its file. Only errors stop it compiling."""
    from hairpin.game.target import GameTarget
    from hairpin.track.engine.compiler import find_problems
    from hairpin.track.model import Track
    from hairpin.track.open import open_track

    if isinstance(track, Track):
        return find_problems(track)
    return open_track(track, GameTarget).survey.problems


def verify_file(path: _PathName, required: Sequence["Table"] = ()) -> "Report":
    """Check a disc, tape or binary as fully as can be; or only for `required`, which must be there.

    The record of the build that wrote it is used if that is nearby. No project's Python is run.
    """
    from hairpin.build.verify.checking import verify
    from hairpin.build.verify.subject import open_subject

    return verify(open_subject(Path(path)), TARGETS, required)


def assemble(
    source: _PathName,
    *,
    defines: Mapping[str, int | float | str] | None = None,
    assembler: str = "auto",
) -> Assembly:
    """Assemble a file of beebasm source, writing nothing. Its paths start from its folder."""
    assembly = choose_assembler(assembler).assemble(Path(source), defines=defines)
    if assembly.source_map is None:  # beebasm cannot say where it assembled each byte
        with contextlib.suppress(AssemblyError):
            ours = choose_assembler("builtin").assemble(Path(source), defines=defines)
            return assembly._replace(source_map=ours.source_map)
    return assembly


def build_disc(
    tracks: Iterable[_PathName] | _PathName = (),
    *,
    folder: _PathName = ".",
    output: _PathName | None = None,
    title: str | None = None,
    disc_tracks: int | None = None,
    assembler: str | None = None,
    variant: str | None = None,
    defines: Mapping[str, int | float | str] | None = None,
    force: bool = False,
    **options: object,
) -> BuiltDisc:
    """Do what `hairpin build` does in `folder`, which is where relative paths start.

    `options` are the target's, such as `projection` and `demo`.
    An option that is left out comes from the folder's `hairpin.toml`, if there is one.
    """
    root = Path(folder)
    base = load_project(root, variant).with_defines(defines or {})
    names = [tracks] if isinstance(tracks, str | os.PathLike) else tracks
    project = replace(
        base,
        tracks=tuple(TrackSource(find_track(name, root)) for name in names) or base.tracks,
        output=base.output if output is None else root / output,
        is_output_named=output is not None,
        title=base.title if title is None else title,
        disc_tracks=disc_tracks or base.disc_tracks,
        assembler=assembler or base.assembler,
    )
    paths = [name for name, about in project.target.options().items() if about.kind is Path]
    chosen = {
        name: root / str(value) if name in paths else value
        for name, value in options.items()
        if value is not None
    }
    return build_project(project.with_options(chosen, TARGETS), force=force)
