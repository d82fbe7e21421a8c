"""Importing a user's own modules as their files are now, however often one process does so."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import machinery
from pathlib import Path
from types import CodeType

from hairpin.locations import PACKAGE_FOLDER


class _SourceLoader(machinery.SourceFileLoader):
    """Neither reads nor writes bytecode, which is checked only by size and by the second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


_LOADERS = (
    (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
    (_SourceLoader, machinery.SOURCE_SUFFIXES),
    (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
)


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Let code import from a folder and any that it adds to `sys.path`, then forget all that."""
    known, old_path, entries = set(sys.modules), list(sys.path), [str(folder)]

    def finder(entry: str) -> machinery.FileFinder:
        place = Path(entry).resolve()
        tops = (folder, *(Path(each).resolve() for each in sys.path if each not in old_path))
        if not place.is_dir() or _is_installed(place) or not any(map(place.is_relative_to, tops)):
            raise ImportError
        entries.append(entry)
        return machinery.FileFinder(entry, *_LOADERS)

    sys.path.insert(0, str(folder))
    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.pop(str(folder), None)
    try:
        yield
    finally:
        sys.path[:] = old_path
        sys.path_hooks.remove(finder)
        for entry in entries:
            sys.path_importer_cache.pop(entry, None)
        _forget(set(sys.modules) - known)


def _is_installed(place: Path) -> bool:
    """Libraries may lie inside a project, in its virtual environment."""
    has_packages = not {"site-packages", "dist-packages"}.isdisjoint(place.parts)
    homes = (Path(os.__file__).resolve().parent, PACKAGE_FOLDER)
    return has_packages or any(map(place.is_relative_to, homes))


def _forget(names: set[str]) -> None:
    """Whole packages go, since even one with no code of its own holds on to its modules."""
    loaders = {name: getattr(sys.modules[name], "__loader__", None) for name in names}
    tops = {name.partition(".")[0] for name in names if isinstance(loaders[name], _SourceLoader)}
    for name in names:
        if name.partition(".")[0] in tops:
            del sys.modules[name]
