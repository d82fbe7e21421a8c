"""Running a project's Python outside a build, as `hairpin tables` does.

Nothing is made, and no build is kept waiting, unless that Python asks for a file.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from hairpin.build.cache import ContentCache
from hairpin.build.plan import Plan
from hairpin.build.project import Project
from hairpin.build.scripts import supplying
from hairpin.build.stopping import stopping_tidily


@contextlib.contextmanager
def running_python(project: Project) -> Iterator[None]:
    """Register a project's tables for a block, in which `saved` and `made` work as in a build."""
    with contextlib.ExitStack() as turn, contextlib.ExitStack() as scripts:
        supplier = _OnDemand(project, turn)
        with supplying(supplier):
            supplier.plan.start_python(scripts, supplier.make_script)
            yield


class _OnDemand:
    """A plan that takes its turn when it is first asked for something, and then keeps it."""

    def __init__(self, project: Project, turn: contextlib.ExitStack) -> None:
        self.plan = Plan(project, ContentCache(project.build_folder, ()), lambda step: None)
        self._turn = turn
        self._has_turn = False

    def read_saved(self, name: str) -> bytes:
        with self._working():
            return self.plan.read_saved(name)

    def read_made(self, path: Path) -> bytes:
        with self._working():
            return self.plan.read_made(path)

    def make_script(self, path: Path) -> None:
        project = self.plan.project
        if any(path in project.outputs_of(step) for step in project.steps):
            self.read_made(path.absolute())

    @contextlib.contextmanager
    def _working(self) -> Iterator[None]:
        if not self._has_turn:
            self._turn.enter_context(self.plan.cache.folder.turn())
            self._has_turn = True
        with stopping_tidily(), supplying(self.plan), self.plan.afresh():
            yield
