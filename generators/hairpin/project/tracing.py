"""Finding the files that a project's own Python reads, such as a module or a CSV beside it.

Python's audit hook reports every file that is opened. Those opened while the project's code is
on the stack are sources of the build, and are listed in the cache for later builds to check.
"""

import contextlib
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from hairpin.files import write_atomically
from hairpin.project.cache import CACHE_FOLDER
from hairpin.render.locations import PACKAGE_FOLDER

_LIST = Path(CACHE_FOLDER, "reads.json")

_listener: ContextVar[Callable[[Path], None] | None] = ContextVar("listener", default=None)


def known_reads(build_folder: Path) -> list[Path]:
    """The files that earlier builds saw the project's Python read."""
    try:
        return [Path(name) for name in json.loads((build_folder / _LIST).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


@contextlib.contextmanager
def tracing_reads(
    build_folder: Path, scripts: Iterable[Path], found: Callable[[Path], None]
) -> Iterator[None]:
    """Tell `found` of each new file that `scripts`, or the modules they import, read."""
    seen = known_reads(build_folder)
    known = len(seen)
    own = {os.path.abspath(path) for path in (*scripts, *seen)}
    libraries = [Path(sys.base_prefix, "lib"), Path(sys.prefix, "lib"), PACKAGE_FOLDER]

    def listen(path: Path) -> None:
        if path.parent.name == "__pycache__":
            path = path.parent.with_name(f"{path.name.partition('.')[0]}.py")
        if str(path) in own or any(map(path.is_relative_to, libraries)):
            return
        if any(os.path.abspath(name) in own for name in _files_on_stack()):
            own.add(str(path))
            seen.append(path)
            found(path)

    _install_hook()
    token = _listener.set(listen)
    try:
        yield
    finally:
        _listener.reset(token)
        if len(seen) > known:
            write_atomically(build_folder / _LIST, json.dumps(list(map(str, seen))).encode())


@cache
def _install_hook() -> None:
    """A hook cannot be removed, so there is one, which does nothing outside a build."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (listen := _listener.get()):
            name, _, flags = arguments
            if not isinstance(name, int) and not flags & os.O_WRONLY:
                listen(Path(os.path.abspath(os.fsdecode(name))))

    sys.addaudithook(hook)


def _files_on_stack() -> Iterator[str]:
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        yield frame.f_code.co_filename
        frame = frame.f_back
