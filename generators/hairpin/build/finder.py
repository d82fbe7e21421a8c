"""From a name in a project's source to a file, which may be one that the build makes."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from hairpin.beeb.disc.model import is_dfs_name
from hairpin.build.cache import ContentCache
from hairpin.build.probes import Probe
from hairpin.build.project import Project
from hairpin.build.saved import SavedFiles, same_file
from hairpin.build.settings import BuildSettings
from hairpin.build.source.finding import TEMPLATE_SUFFIX, CycleError, find_in
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.locations import ASM_FOLDER


class SavedTooLateError(HairpinError):
    """A file was read, and then a program that computes its name saved another in its place."""


class Maker(Protocol):
    """The plan, which alone starts work."""

    project: Project
    cache: ContentCache
    settings: BuildSettings
    saved: SavedFiles
    notices: list[str]

    def make(self, path: Path) -> None: ...

    def have_saved(
        self, wanted: str, matches: Callable[[str], bool], *, is_there: bool
    ) -> bool: ...

    def has_read(self, program: str, name: str) -> bool: ...


class ProjectFiles:
    """Looks in `asm/`, Hairpin's `asm/`, the project's folder and among the saved files."""

    def __init__(self, plan: Maker) -> None:
        self.absent: dict[Path, None] = {}
        """What has been looked for in vain, in order."""
        self._plan = plan
        self._project = plan.project
        self._sources: dict[str, Path] = {}

    def find(self, name: str, among_saved: bool) -> Path | None:
        """The file that source means by a name. One that a program saves wins over a leftover."""
        project = self._project
        path = find_in(filter(None, (project.overrides, ASM_FOLDER)), name, self.is_there)
        if project.file:
            path = path or find_in([project.folder], name, self.is_there)
        if among_saved and is_dfs_name(name) and not (path and path.suffix == TEMPLATE_SUFFIX):
            path = self._saved_or(path, name)
        if path:
            self._observe_python(path)
        return path

    def _saved_or(self, path: Path | None, name: str) -> Path | None:
        try:
            self._plan.have_saved(name, partial(same_file, name), is_there=path is not None)
        except CycleError:
            if path is None:
                raise
            return path  # What saves that name needs this file, so it is a source
        saved = self._plan.saved.find(name)
        if path and (
            saved is None or saved.name != name or self._plan.has_read(saved.program.name, name)
        ):
            self.note_source(name, path)
            return path
        if saved is None:
            return None
        if path and read_bytes(path) != saved.data:
            self._plan.notices.append(
                f"{path} is passed over, as {saved.program.entry} saves {name}"
            )
        self._plan.cache.observe(Probe("file", str(saved.path)))
        return saved.path

    def is_there(self, path: Path) -> bool:
        """Whether there is a file, once whatever makes it has run."""
        if path.is_relative_to(ASM_FOLDER):
            return path.is_file()
        self._plan.make(path)
        if self._plan.cache.observe(Probe("file", str(path))) is None:
            self.absent[path] = None
            return False
        return True

    def note_source(self, name: str, path: Path) -> None:
        """Note a file that is used because no program is known to save its name."""
        self._sources[name] = path

    def check_no_leftover_was_read(self) -> None:
        """A program that computes a name may turn out to save what was taken for a source."""
        for name, path in self._sources.items():
            self._check_not_left_over(name, path)

    def _check_not_left_over(self, name: str, path: Path) -> None:
        saved = self._plan.saved.find(name)
        if saved is None or self._plan.has_read(saved.program.name, name):
            return
        cause = f"{path} was read, but {saved.program.entry} saves {saved.name}"
        if saved.program.saving.is_loose and path == self._project.folder / saved.name:
            raise SavedTooLateError(cause, file=self._project.file)
        if read_bytes(path) != saved.data:
            remedy = "Delete it if it is left from an earlier build, or else rename one of the two."
            raise HairpinError(cause, file=self._project.file, remedy=remedy)

    def _observe_python(self, path: Path) -> None:
        """What a project's Python reads cannot be known, so whatever uses it is done again."""
        if self._plan.settings.names and not path.is_relative_to(ASM_FOLDER):
            text = read_bytes(path).decode("utf-8", "replace")
            if re.search(r"\{[{%]", text) and self._plan.settings.names.keys() & re.findall(
                r"\w+", text
            ):
                self._plan.settings.never_reuse()
