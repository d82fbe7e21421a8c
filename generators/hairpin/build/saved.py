"""`build/saved/`, where each file that a program saves is there for others to use."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hairpin.beeb.disc.extract import host_name
from hairpin.beeb.disc.model import is_dfs_name, name_key
from hairpin.build.cache import ContentCache
from hairpin.build.folder import SAVED_FOLDER
from hairpin.build.project import Project
from hairpin.build.settings import BuildSettings
from hairpin.build.shelf import Shelf
from hairpin.errors import HairpinError
from hairpin.files import write_atomically

if TYPE_CHECKING:
    from hairpin.build.assemble import Program


def saved_name(name: str) -> str:
    """A saved file's path in the folder."""
    return host_name(name.removeprefix("$.")) if is_dfs_name(name) else name


def same_file(first: str, second: str) -> bool:
    """Whether two names are one, to DFS or on the host."""
    return first == second or (is_dfs_name(first) and name_key(first) == name_key(second))


class Saved(NamedTuple):
    name: str
    data: bytes
    program: "Program"
    path: Path
    """Where to read it: in the cache, if a file that is not ours has its place."""


class SavedFiles:
    """The files that this build's programs have saved so far."""

    def __init__(self, project: Project, cache: ContentCache, shelf: Shelf) -> None:
        self.files: list[Saved] = []
        self._project = project
        self._cache = cache
        self._shelf = shelf

    def find(self, name: str) -> Saved | None:
        return next((each for each in self.files if same_file(each.name, name)), None)

    def place_of(self, name: str) -> Path:
        return self._project.folder / self._project.saved_prefix / saved_name(name)

    def add(self, program: "Program", settings: BuildSettings) -> None:
        """Keep what one of the project's programs saves."""
        for name in program.files:
            if other := self.find(name):
                raise HairpinError(
                    f"{other.program.entry} and {program.entry} both save {name}",
                    file=self._project.file,
                    remedy="Give one of the two files another name.",
                )
        self.files += self.write(program, settings)
        for name, file in program.files.items() if program.saving.is_loose else ():
            # beebasm writes these at their own paths, so that is where scripts look for them
            self._shelf.take([path := self._project.folder / name])
            write_atomically(path, file.data)
            self._cache.wrote(path, self._shelf.settle(path))

    def write(self, program: "Program", settings: BuildSettings) -> list[Saved]:
        """Write a program's files in the folder."""
        written = []
        for name, file in program.files.items():
            path, within = self.place_of(name), SAVED_FOLDER + saved_name(name)
            self._shelf.put_back([path])
            settings.write(within, file.data)
            if not self._cache.has_written(path):
                path = self._cache.folder.write_in_cache(within, file.data)
            written.append(Saved(name, file.data, program, path))
        return written
