"""Making a disc from a project's sources: the work that an unchanged build skips."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hairpin.beeb.assembler import choose_assembler
from hairpin.beeb.disc import HOST, Disc, DiscFile, disc_image
from hairpin.beeb.disc.inf import inf_path, read_loose_file
from hairpin.beeb.disc.model import is_dfs_name
from hairpin.build.assemble import Program
from hairpin.build.cache import ContentCache
from hairpin.build.contents import Contents
from hairpin.build.plan import Workshop
from hairpin.build.probes import Probe
from hairpin.build.project import ExtraFile, Project, is_listed
from hairpin.build.record.recording import record_build
from hairpin.build.scripts import running_scripts
from hairpin.build.source.strays import stray_overrides
from hairpin.build.target import Parts
from hairpin.build.tracks import compile_tracks
from hairpin.errors import HairpinError


def compose_disc(
    project: Project, cache: ContentCache, progress: Callable[[str], None], *, force: bool = False
) -> Contents:
    """Run the steps, compile the tracks, assemble the programs and have the disc laid out."""
    target = project.target
    for name in project.idle_options:
        cache.notify(f"`{name}` does nothing for target {target.name}")
    assembler = choose_assembler(project.assembler, notify=cache.notify)
    if target.has_own_programs and project.overrides:
        for notice in stray_overrides(project.overrides, filter(None, [project.file])):
            cache.notify(notice)
    target.check_sources()
    workshop = Workshop(project, cache, progress, force=force)
    workshop.run_first_steps()
    for path in (*project.scripts, *(f for t in project.chosen_tracks for f in t.files)):
        workshop.make(path)
    tracks = compile_tracks(project.chosen_tracks, type(target), cache, progress)
    shown = [target.for_templates(track) for track in tracks]
    workshop.context["tracks"] = shown

    def found(probe: Probe) -> None:
        if probe.kind in ("file", "presence"):
            workshop.make(Path(probe.path))
        cache.observe(probe, shared=True)

    with running_scripts(project, found) as names:
        workshop.settings = replace(workshop.settings, names=names)
        own = workshop.finish()
        files = [f for p in own for f in p.files.values() if not is_listed(f.name, project.omit)]
        for extra in project.files:
            workshop.make(extra.path)
            files.append(_read_extra(extra, project, cache))
        _warn_of_idle_patterns(project, own, files, cache)
        files = [f._replace(locked=True) if is_listed(f.name, project.lock) else f for f in files]
        back = tuple(file for file in files if is_listed(file.name, project.second_side))
        front = [file for file in files if file not in back]
        progress("assembling")
        parts = Parts(
            tracks,
            project.title,
            project.disc_tracks,
            own,
            front,
            project.boot,
            project.boot_option,
        )
        with _blaming(project):
            layout = target.lay_out(parts, workshop.settings)
    programs, main = (*layout.programs, *own), layout.main
    for program in layout.programs:
        workshop.saved.write(program)
    workshop.saved.remove_others(*layout.programs)
    disc = _with_boot_locked(layout.disc, project)
    second_side = Disc(back, disc.title, tracks=disc.tracks) if back else None
    track_names = tuple(track.name for track in shown)
    disc, manifest = record_build(
        project, replace(layout, disc=disc), second_side, programs, track_names, workshop.settings
    )
    return Contents(
        image=disc_image(disc),
        second_side=disc_image(second_side) if second_side else None,
        manifest=manifest,
        tracks=track_names,
        symbols=main.symbols if main else {},
        fractions=main.fractions if main else {},
        labels=main.loadable.labels if main else {},
        programs={p.name: p.loadable for p in (main, *programs) if p and "/" not in p.name},
        regions={program.name: program.regions for program in programs},
        output="".join((*workshop.printed, *(program.output for program in own))),
        assembler=assembler.name,
        notices=tuple(cache.notices),
        facts=dict(layout.facts),
        remarks=tuple(layout.remarks),
    )


def _read_extra(extra: ExtraFile, project: Project, cache: ContentCache) -> DiscFile:
    """What `hairpin.toml` says of a file wins over what its `.inf` does."""
    for suffix in ("inf", "INF"):
        cache.observe(Probe("file", f"{extra.path}.{suffix}"))
    file, has_inf = read_loose_file(extra.path)
    if not has_inf:
        load = HOST if extra.load is None else extra.load
        file = DiscFile(extra.path.stem.upper(), file.data, load, load)
    given = {key: getattr(extra, key) for key in ("name", "load", "exec", "locked")}
    file = file._replace(**{key: value for key, value in given.items() if value is not None})
    if not is_dfs_name(file.name):
        raise HairpinError(
            f"{file.name!r} cannot be a DFS file name",
            file=inf_path(extra.path) if has_inf else project.file,
            remedy="Set `name` to at most 7 letters and digits.",
        )
    return file


def _with_boot_locked(disc: Disc, project: Project) -> Disc:
    """Of a target's own files, only !BOOT can be locked: it may need to write the others."""
    boot = disc.find("!BOOT") if is_listed("!BOOT", project.lock) else None
    return disc._replace(
        files=tuple(f._replace(locked=True) if f is boot else f for f in disc.files)
    )


def _warn_of_idle_patterns(
    project: Project, programs: Sequence[Program], files: Sequence[DiscFile], cache: ContentCache
) -> None:
    on_disc = [file.name for file in files]
    for key, names in (
        ("omit", [name for program in programs for name in program.files]),
        ("lock", [*on_disc, "!BOOT"]),
        ("second_side", on_disc),
    ):
        for pattern in getattr(project, key):
            if not any(is_listed(name, [pattern]) for name in names):
                cache.notify(f"{project.file}: `{key}` lists {pattern}, which matches no file")


@contextlib.contextmanager
def _blaming(project: Project) -> Iterator[None]:
    try:
        yield
    except HairpinError as error:
        error.file = error.file or project.file
        raise
