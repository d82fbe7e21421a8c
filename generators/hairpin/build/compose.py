"""Making a disc from a project's sources: the work that an unchanged build skips."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from itertools import filterfalse

from hairpin.beeb.assembler import choose_assembler
from hairpin.beeb.disc import HOST, Disc, DiscFile
from hairpin.beeb.disc.inf import inf_path, read_loose_file
from hairpin.beeb.disc.model import is_dfs_name
from hairpin.build.assemble import Program
from hairpin.build.cache import ContentCache
from hairpin.build.contents import Contents
from hairpin.build.media import as_tape
from hairpin.build.plan import Plan
from hairpin.build.probes import Probe
from hairpin.build.project import ExtraFile, Project, is_listed
from hairpin.build.record.manifest import TRACKS_FOLDER
from hairpin.build.record.recording import describe_build
from hairpin.build.source.strays import stray_overrides
from hairpin.build.target import Parts
from hairpin.errors import HairpinError


def compose_disc(plan: Plan) -> Contents:
    """Have the plan's work done, and the target lay out the disc."""
    project, target, settings = plan.project, plan.project.target, plan.settings
    for name in project.idle_options:
        settings.notify(f"`{name}` does nothing for target {target.name}")
    assembler = choose_assembler(project.assembler, notify=settings.notify)
    if target.has_own_programs and project.overrides:
        plan.notices += stray_overrides(project.overrides, filter(None, [project.file]))
    target.check_sources()
    tracks = plan.tracks
    own = plan.finish()
    files = [f for p in own for f in p.files.values() if not is_listed(f.name, project.omit)]
    for extra in project.files:
        plan.make(extra.path)
        files.append(_read_extra(extra, project, plan.cache))
    files = [f._replace(locked=True) if is_listed(f.name, project.lock) else f for f in files]
    back = tuple(file for file in files if is_listed(file.name, project.second_side))
    front = [file for file in files if file not in back]
    plan.progress("assembling")
    parts = Parts(
        tracks, project.title, project.disc_tracks, own, front, project.boot, project.boot_option
    )
    with _blaming(project):
        layout = target.lay_out(parts, settings)
    programs, main = (*layout.programs, *own), layout.main
    for program in layout.programs:
        plan.saved.write(program, settings)
    disc = _with_boot_locked(layout.disc, project)
    sides = [disc, *[Disc(back, disc.title, tracks=disc.tracks)] * bool(back)]
    sides = [_in_order(side, project)._replace(cycle=project.cycle) for side in sides]
    plan.notices += _idle_patterns(project, own, files, sides)
    if project.is_tape:
        has_own_boot = Disc(tuple(front)).find("!BOOT") is not None
        sides = [as_tape(sides[0], project.boot, has_own_boot=has_own_boot)]
    track_names = tuple(target.for_templates(track).name for track in tracks)
    sides, manifest = describe_build(project, layout, sides, programs, track_names, settings)
    _remove_old_source(plan.cache, {TRACKS_FOLDER, *(program.folder for program in programs)})
    return Contents(
        sides=tuple(sides),
        manifest=manifest,
        tracks=track_names,
        symbols=main.symbols if main else {},
        fractions=main.fractions if main else {},
        labels=main.labels if main else {},
        descriptions={p.name: p.description for p in (main, *programs) if p and "/" not in p.name},
        regions={program.name: program.regions for program in programs},
        output="".join((*plan.printed, *(program.output for program in own))),
        assembler=assembler.name,
        notices=tuple(plan.notices),
        facts=dict(layout.facts),
        remarks=tuple(layout.remarks),
    )


def _in_order(side: Disc, project: Project) -> Disc:
    """The files that `order` lists come first, and the rest stay as they were."""

    def rank(file: DiscFile) -> int:
        places = (n for n, pattern in enumerate(project.order) if is_listed(file.name, [pattern]))
        return next(places, len(project.order))

    return side._replace(files=tuple(sorted(side.files, key=rank)))


def _remove_old_source(cache: ContentCache, folders: Collection[str]) -> None:
    """Delete what only an earlier build rendered into these folders."""
    places = [cache.folder.path / name for name in folders]
    old = filterfalse(cache.has_written, cache.folder.listed("by-product"))
    cache.folder.remove(path for path in old if any(map(path.is_relative_to, places)))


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


def _idle_patterns(
    project: Project, programs: Sequence[Program], files: Sequence[DiscFile], sides: Sequence[Disc]
) -> Iterator[str]:
    on_disc = [file.name for file in files]
    for key, names in (
        ("omit", [name for program in programs for name in program.files]),
        ("lock", [*on_disc, "!BOOT"]),
        ("second_side", on_disc),
        ("order", [file.name for side in sides for file in side.files]),
    ):
        for pattern in getattr(project, key):
            if not any(is_listed(name, [pattern]) for name in names):
                yield f"{project.file}: `{key}` lists {pattern}, which matches no file"


@contextlib.contextmanager
def _blaming(project: Project) -> Iterator[None]:
    try:
        yield
    except HairpinError as error:
        error.file = error.file or project.file
        raise
