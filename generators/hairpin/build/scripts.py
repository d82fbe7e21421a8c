"""Running a project's own Python, for its tables and for the names that it gives templates."""

import contextlib
import traceback
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from hairpin.build.probes import Probe
from hairpin.build.project import Project
from hairpin.build.source.filters import GLOBALS
from hairpin.build.tracing import tracing
from hairpin.errors import HairpinError

_OUR_NAMES = {*GLOBALS, "table", "tracks", "defines", "symbols"}


@contextlib.contextmanager
def running_scripts(
    project: Project, found: Callable[[Probe], None]
) -> Iterator[dict[str, object]]:
    """Give the names for templates. Tables stay registered, and reads traced, for the block."""
    if not project.scripts:
        yield {}
        return
    from hairpin.tables.registry import tables_from

    try:
        with tracing(project.scripts, found), tables_from(project.scripts) as namespaces:
            names: dict[str, object] = {}
            for path in project.python:
                names |= _public_names(namespaces[path], path)
            yield names
    except SystemExit as error:  # Or the build would end in silence, perhaps as a success
        frames = reversed(traceback.extract_tb(error.__traceback__))
        last = next(frame for frame in frames if not frame.filename.startswith("<"))
        cause = f"the project's Python ended the build with exit({error.code!r})"
        raise HairpinError(cause, file=last.filename, line=last.lineno) from error


def _public_names(namespace: Mapping[str, object], path: Path) -> dict[str, object]:
    listed = namespace.get("__all__")
    names = {
        name: value
        for name, value in namespace.items()
        if (name in listed if isinstance(listed, list | tuple) else not name.startswith("_"))
    }
    if taken := sorted(_OUR_NAMES & names.keys()):
        raise HairpinError(
            f"it defines `{taken[0]}`, which templates already have from Hairpin",
            file=path,
            remedy="Rename it, or list the names for templates in `__all__`.",
        )
    return names
