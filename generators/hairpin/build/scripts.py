"""Running a project's own Python, for its tables and for the names that it gives templates."""

import contextlib
import os
import threading
import traceback
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Protocol

from hairpin.errors import HairpinError


class Supplier(Protocol):
    """The plan of a build, as a project's Python sees it."""

    def read_saved(self, name: str) -> bytes: ...

    def read_made(self, path: Path) -> bytes: ...


_suppliers: list[Supplier] = []
_one_thread = threading.RLock()


def saved(name: str) -> bytes:
    """For a project's Python: the file that one of its programs saves, assembled first."""
    with _one_thread:
        return _supplier("saved").read_saved(str(name))


def made(path: str | os.PathLike[str]) -> bytes:
    """For a project's Python: the file that a step or a program makes at a path, made first."""
    with _one_thread:
        return _supplier("made").read_made(Path(path))


def _supplier(function: str) -> Supplier:
    if not _suppliers:
        raise HairpinError(
            f"hairpin.{function} works only in a project's Python, while Hairpin runs it",
            remedy="List this file under `python` or `tables` in hairpin.toml.",
        )
    return _suppliers[-1]


@contextlib.contextmanager
def supplying(supplier: Supplier) -> Iterator[None]:
    """Answer `saved` and `made` for a block, in which a project's Python may run."""
    _suppliers.append(supplier)
    try:
        yield
    except SystemExit as error:  # Or the build would end in silence, perhaps as a success
        frames = reversed(traceback.extract_tb(error.__traceback__))
        last = next(frame for frame in frames if not frame.filename.startswith("<"))
        cause = f"the project's Python ended the build with exit({error.code!r})"
        raise HairpinError(cause, file=last.filename, line=last.lineno) from error
    finally:
        _suppliers.remove(supplier)


def public_names(namespace: Mapping[str, object], path: Path) -> dict[str, object]:
    """What a `python` file gives to templates."""
    from hairpin.build.source.filters import GLOBALS

    listed = namespace.get("__all__")
    names = {
        name: value
        for name, value in namespace.items()
        if (name in listed if isinstance(listed, list | tuple) else not name.startswith("_"))
    }
    if taken := sorted(
        {*GLOBALS, "table", "routine", "tracks", "defines", "symbols"} & names.keys()
    ):
        raise HairpinError(
            f"it defines `{taken[0]}`, which templates already have from Hairpin",
            file=path,
            remedy="Rename it, or list the names for templates in `__all__`.",
        )
    return names
