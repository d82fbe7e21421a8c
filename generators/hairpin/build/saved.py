"""`build/saved/`, where each file that a program saves is there for others to use."""

import contextlib
import os
from pathlib import Path

from hairpin.beeb.disc.extract import host_name
from hairpin.beeb.disc.model import is_dfs_name, name_key
from hairpin.build.assemble import Program
from hairpin.build.cache import ContentCache
from hairpin.build.fingerprint import digest, file_digest, files_under
from hairpin.build.project import Project
from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.outputs.kinds import RAW_FILE
from hairpin.outputs.rule import Output, write_outputs


def saved_name(name: str) -> str:
    """A saved file's path in the folder."""
    return host_name(name.removeprefix("$.")) if is_dfs_name(name) else name


def same_file(first: str, second: str) -> bool:
    """Whether two names are one, to DFS or on the host."""
    return first == second or (is_dfs_name(first) and name_key(first) == name_key(second))


class SavedFiles:
    """The files that this build's programs have saved so far."""

    def __init__(self, project: Project, cache: ContentCache, *, force: bool) -> None:
        self.folder = project.folder / project.saved_prefix
        self._project = project
        self._cache = cache
        self._force = force
        self._savers: dict[str, str] = {}

    def find(self, name: str) -> Path | None:
        """Where the file of that name is, if it has been saved."""
        known = next((each for each in self._savers if same_file(each, name)), None)
        return None if known is None else self.folder / saved_name(known)

    def add(self, program: Program) -> None:
        """Keep what one of the project's programs saves."""
        for name in program.files:
            if other := next((v for k, v in self._savers.items() if same_file(k, name)), None):
                raise HairpinError(
                    f"{other} and {program.entry} both save {name}",
                    file=self._project.file,
                    remedy="Give one of the two files another name.",
                )
            self._savers[name] = program.entry
        self.write(program)
        if program.saving.is_loose:
            self._write_loose(program)

    def write(self, program: Program) -> None:
        """Write a program's files in the folder."""
        for name, file in program.files.items():
            path = self.folder / saved_name(name)
            if file_digest(path) != digest(file.data):
                write_atomically(path, file.data)
            self._cache.wrote(path, file.data)

    def remove_others(self, *programs: Program) -> None:
        """Delete what only an earlier build saved, which a step might take for current."""
        names = [*self._savers, *(name for program in programs for name in program.files)]
        current = {self.folder / saved_name(name) for name in names}
        current |= {self._project.folder / name for name in self._project.step_outputs}
        for path in set(files_under([self.folder])) - current:
            if path.suffix != ".tmp":  # Another build is writing it
                with contextlib.suppress(OSError):
                    os.unlink(path)

    def _write_loose(self, program: Program) -> None:
        """beebasm writes these at their own paths, so that is where scripts look for them."""
        project, files = self._project, {}
        for name, file in program.files.items():
            path = project.folder / name
            force = self._force or path.is_relative_to(project.build_folder)
            files[Output(path, RAW_FILE, force, build_folder=project.build_folder)] = file.data
        write_outputs(files)
        for output, data in files.items():
            self._cache.wrote(output.path, data)
