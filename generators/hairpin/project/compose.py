"""Making a disc from a project's sources: the work that an unchanged build skips."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from hairpin.assembler import choose_assembler
from hairpin.disc import DiscFile, disc_image
from hairpin.files import read_bytes
from hairpin.project.cache import ContentCache
from hairpin.project.contents import Contents
from hairpin.project.model import Project
from hairpin.project.tracing import tracing_reads
from hairpin.project.tracks import compile_tracks
from hairpin.render.program import Program, build_program
from hairpin.render.settings import BuildSettings
from hairpin.render.strays import stray_overrides
from hairpin.target import Parts


def compose_disc(
    project: Project, cache: ContentCache, progress: Callable[[str], None]
) -> Contents:
    """Compile the tracks, assemble the programs and have the target lay out the disc."""
    target = project.target
    notices = [f"`{name}` does nothing for target {target.name}" for name in project.idle_options]
    assembler = choose_assembler(project.assembler, notify=notices.append)
    settings = BuildSettings(
        project.build_folder, project.assembler, project.overrides, notices.append, cache
    )
    if target.has_own_programs and project.overrides:
        notices += stray_overrides(project.overrides, filter(None, [project.file]))
    target.check_sources()
    tracks = compile_tracks(
        project.track_files, type(target), project.build_folder, notices.append, progress
    )
    shown = [target.for_templates(track) for track in tracks]
    with _custom_tables(project, cache):
        progress("assembling")
        own = [_own_program(project, entry, shown, settings) for entry in project.programs]
        files = [file for program in own for file in program.files.values()]
        files += (DiscFile(f.name, read_bytes(f.path), f.load, f.exec) for f in project.files)
        parts = Parts(tracks, project.title, project.disc_tracks, own, files, project.boot)
        layout = target.lay_out(parts, settings)
    programs, main = (*layout.programs, *own), layout.main
    return Contents(
        image=disc_image(layout.disc),
        tracks=tuple(track.name for track in shown),
        symbols=main.symbols if main else {},
        fractions=main.fractions if main else {},
        regions={program.name: program.regions for program in programs},
        output="".join(program.output for program in own),
        assembler=assembler.name,
        notices=tuple(dict.fromkeys(notices)),
        facts=dict(layout.facts),
        remarks=tuple(layout.remarks),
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
    project: Project, entry: str, tracks: list[object], settings: BuildSettings
) -> Program:
    path = PurePosixPath(entry)
    prefix = ("extra",) * project.target.has_own_programs  # So that it cannot take their names
    name = "-".join((*prefix, *path.parent.parts, path.name.partition(".")[0]))
    return build_program(entry, {"tracks": tracks}, settings, name=name)
