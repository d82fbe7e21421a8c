"""Making a disc from a project's sources: the work that an unchanged build skips."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from hairpin.assembler import choose_assembler
from hairpin.disc import BootOption, Disc, DiscFile, disc_image
from hairpin.disc.model import name_key
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.project.cache import ContentCache
from hairpin.project.contents import Contents
from hairpin.project.model import Project
from hairpin.project.tracing import tracing_reads
from hairpin.project.tracks import compile_tracks
from hairpin.render.program import Program, build_program
from hairpin.render.settings import BuildSettings
from hairpin.track.engine.compiled import CompiledTrack


class _Composed(NamedTuple):
    image: bytes
    main: Program | None
    """The program whose symbols are published."""
    programs: tuple[Program, ...] = ()
    """Those that are not the project's own."""


def compose_disc(
    project: Project, cache: ContentCache, progress: Callable[[str], None]
) -> Contents:
    """Compile the tracks, assemble the programs and lay out the disc."""
    notices: list[str] = []
    assembler = choose_assembler(project.assembler, notify=notices.append)
    settings = BuildSettings(
        project.build_folder, project.assembler, project.overrides, notices.append, cache
    )
    tracks = compile_tracks(project.track_files, project.build_folder, notices.append, progress)
    with _custom_tables(project, cache):
        progress("assembling")
        own = [_own_program(project, entry, tracks, settings) for entry in project.programs]
        files = [file for program in own for file in program.files.values()]
        files += (DiscFile(f.name, read_bytes(f.path), f.load, f.exec) for f in project.files)
        if project.boot is None:
            composed = _game_disc(project, tracks, files, settings)
        else:
            composed = _own_disc(project, project.boot, own, files)
    main = composed.main
    return Contents(
        image=composed.image,
        tracks=tuple(track.name for track in tracks),
        symbols=main.symbols if main else {},
        fractions=main.fractions if main else {},
        regions={program.name: program.regions for program in (*composed.programs, *own)},
        output="".join(program.output for program in own),
        assembler=assembler.name,
        notices=tuple(dict.fromkeys(notices)),
    )


@contextlib.contextmanager
def _custom_tables(project: Project, cache: ContentCache) -> Iterator[None]:
    if not project.tables:
        yield
        return
    from hairpin.tables.registry import tables_from

    with (
        tracing_reads(project.build_folder, project.tables, cache.depend_on),
        tables_from(project.tables),
    ):
        yield


def _own_program(
    project: Project, entry: str, tracks: list[CompiledTrack], settings: BuildSettings
) -> Program:
    path = PurePosixPath(entry)
    prefix = () if project.boot else ("extra",)  # So that it cannot take a name of the game's
    name = "-".join((*prefix, *path.parent.parts, path.name.partition(".")[0]))
    return build_program(entry, {"tracks": tracks}, settings, name=name)


def _game_disc(
    project: Project, tracks: list[CompiledTrack], files: list[DiscFile], settings: BuildSettings
) -> _Composed:
    from hairpin.game.disc import DiscOptions, build_disc

    options = DiscOptions(
        title=project.title,
        projection=project.projection,
        demo=project.demo,
        disc_tracks=project.disc_tracks,
        extra_files=tuple(files),
    )
    game = build_disc(tracks, options, settings)
    return _Composed(game.image, game.race, game.programs)


def _own_disc(
    project: Project, boot: str, programs: list[Program], files: list[DiscFile]
) -> _Composed:
    def is_boot(name: str) -> bool:
        return name_key(name) == name_key(boot)

    if not any(is_boot(file.name) for file in files):
        names = ", ".join(file.name for file in files) or "no files"
        raise HairpinError(
            f"`boot` is {boot}, but the disc holds {names}",
            file=project.file,
            remedy="Name a file that one of the `programs` saves.",
        )
    launcher = DiscFile("!BOOT", f"*RUN {boot}\r".encode("ascii"))
    disc = Disc((launcher, *files), project.title, BootOption.EXEC, project.disc_tracks)
    main = next((program for program in programs if any(map(is_boot, program.files))), None)
    return _Composed(disc_image(disc), main)
