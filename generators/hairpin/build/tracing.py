"""Finding what a project's own Python looks at, such as a module, a CSV or a folder of levels.

Python's audit hook reports every file that is opened and every folder that is listed. Those met
while the project's code is on the stack are sources of the build.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from hairpin.build.probes import Probe
from hairpin.locations import PACKAGE_FOLDER

_Listener = Callable[[str, tuple[Any, ...]], None]

_LISTINGS = {"os.listdir", "os.scandir"}
_COMMANDS = {"subprocess.Popen", "os.system"}
_EVENTS = {"open", "os.stat", *_LISTINGS, *_COMMANDS}

_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


@contextlib.contextmanager
def tracing(scripts: Iterable[Path], found: Callable[[Probe], None]) -> Iterator[None]:
    """Tell `found` of all that `scripts`, or the modules they import, are about to look at."""
    own = {os.path.abspath(path) for path in scripts}
    absolute = cache(os.path.abspath)
    known: set[Probe] = set()
    libraries = [Path(sys.base_prefix, "lib"), Path(sys.prefix, "lib"), PACKAGE_FOLDER]

    def listen(event: str, arguments: tuple[Any, ...]) -> None:
        files = list(_files_on_stack())
        if own.isdisjoint(map(absolute, files)):
            return
        probe = _probe(event, arguments, is_import=any("importlib" in f for f in files[:3]))
        if (
            probe
            and probe not in known
            and not any(map(Path(probe.path).is_relative_to, libraries))
        ):
            if probe.kind == "file":
                own.add(probe.path)
            found(probe)
            known.add(probe)

    real_stat = os.stat

    def stat(path: Any, **options: Any) -> os.stat_result:
        """Asking whether a file exists raises no audit event of its own."""
        _report("os.stat", (path,))
        return real_stat(path, **options)

    _install_hook()
    token = _listener.set(listen)
    os.stat = stat
    try:
        yield
    finally:
        os.stat = real_stat
        _listener.reset(token)


def _probe(event: str, arguments: tuple[Any, ...], *, is_import: bool) -> Probe | None:
    if event in _COMMANDS:
        return Probe("unknown", "")
    if isinstance(arguments[0], int):
        return None
    path = Path(os.path.abspath(os.fsdecode(arguments[0] or ".")))
    if event in _LISTINGS:
        return Probe("glob", str(path), "*.py") if is_import else Probe("names", str(path))
    if event == "os.stat":
        return Probe("presence", str(path))
    if path.parent.name == "__pycache__":
        path = path.parent.with_name(f"{path.name.partition('.')[0]}.py")
    return None if arguments[2] & os.O_WRONLY else Probe("file", str(path))


def _report(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _EVENTS and (listen := _listener.get()):
        listen(event, arguments)


@cache
def _install_hook() -> None:
    """A hook cannot be removed, so there is one, which does nothing outside a build."""
    sys.addaudithook(_report)


def _files_on_stack() -> Iterator[str]:
    """The files of the code that caused this report, back as far as any earlier report."""
    frame: FrameType | None = sys._getframe()
    reports = 0
    while frame is not None and (reports := reports + (frame.f_code is _report.__code__)) < 2:
        if reports and frame.f_code is not _report.__code__:
            yield frame.f_code.co_filename
        frame = frame.f_back
