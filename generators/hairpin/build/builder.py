"""Building a project's disc. When nothing has changed, nothing heavy is imported."""

import contextlib
import json
from collections.abc import Callable, Iterable
from dataclasses import replace

from hairpin.build.cache import ContentCache
from hairpin.build.contents import BuiltDisc, Contents
from hairpin.build.finder import SavedTooLateError
from hairpin.build.folder import LEFT_OUT, BuildFolder
from hairpin.build.plan import Plan
from hairpin.build.project import Project
from hairpin.build.record.manifest import MANIFEST_FILE
from hairpin.build.settings import real_beebasm
from hairpin.build.stopping import stopping_tidily
from hairpin.build.write import check_output, write_output
from hairpin.locations import ASM_FOLDER
from hairpin.outputs.rescue import rescues_told_to

SYMBOLS_FILE = "symbols.json"

_MOST_LEFT_OUT_NAMED = 5


def build_project(
    project: Project, progress: Callable[[str], None] = lambda step: None, *, force: bool = False
) -> BuiltDisc:
    """Build a project and write its disc. A failure leaves the last good disc alone."""
    check_output(project, force=force)
    rescues: list[str] = []
    turn = BuildFolder(project.build_folder).turn(lambda: progress("waiting for another build"))
    try:
        with stopping_tidily(), turn, rescues_told_to(rescues.append):
            with contextlib.suppress(SavedTooLateError):  # Now it is known to be a program's
                return _build(project, progress, force, rescues)
            return _build(project, progress, force, rescues)
    except BaseException as error:
        for notice in rescues:
            error.add_note(notice)
        raise


def _build(
    project: Project, progress: Callable[[str], None], force: bool, rescues: list[str]
) -> BuiltDisc:
    sources = [ASM_FOLDER, *filter(None, [project.overrides]), *project.scripts]
    sources += real_beebasm(project.assembler)
    cache = ContentCache(project.build_folder, sources)
    contents = Plan(project, cache, progress).carry_out(f"disc-{project.target.name}", _compose)
    written = write_output(project, contents, force=force)
    by_products = {MANIFEST_FILE: written.manifest.to_json()}
    if values := {**contents.symbols, **contents.fractions}:
        by_products[SYMBOLS_FILE] = f"{json.dumps(values, indent=1, sort_keys=True)}\n".encode()
    else:
        cache.folder.remove([project.build_folder / SYMBOLS_FILE])
    left_out = [
        f"{project.build_folder / name}{LEFT_OUT}"
        for name, data in by_products.items()
        if not cache.folder.write(name, data)
    ]
    cache.folder.shorten_list()
    notices = _summed_up((*contents.notices, *left_out, *written.notices, *rescues))
    return BuiltDisc(
        **vars(replace(contents, notices=notices, manifest=written.manifest)),
        image=written.image,
        path=project.output,
        changed=written.changed,
        free_bytes=written.free_bytes,
        model=project.model,
        roms=project.roms,
    )


def _compose(plan: Plan) -> Contents:
    from hairpin.build.compose import compose_disc

    return compose_disc(plan)


def _summed_up(notices: Iterable[str]) -> tuple[str, ...]:
    """Each once, and not one for every file of a build folder that has lost its list."""
    distinct = list(dict.fromkeys(notices))
    more = [notice for notice in distinct if notice.endswith(LEFT_OUT)][_MOST_LEFT_OUT_NAMED:]
    summary = [f"the same goes for {len(more)} more files in the build folder"] * bool(more)
    at = distinct.index(more[0]) if more else 0
    rest = (notice for notice in distinct[at:] if notice not in more)
    return (*distinct[:at], *summary, *rest)
