"""Taking turns at a file or a folder, with other processes of this user's."""

import contextlib
import os
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path

from hairpin.outputs.journal import entry, user_folder

TURNS = "HAIRPIN_TURNS"
"""Tells a step which locks its build holds, so that a build within the step does not wait."""

_held: ContextVar[tuple[str, ...]] = ContextVar("held", default=())


def place_name(path: Path) -> str:
    """A short name for wherever a path leads."""
    return entry(os.path.normcase(os.path.realpath(path))).decode()


def turns_held() -> str:
    """The value of `TURNS` for a process that this one starts."""
    return " ".join((*os.environ.get(TURNS, "").split(), *_held.get()))


@contextlib.contextmanager
def holding(lock_file: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold a lock for a block. A folder that cannot be written has nothing to guard."""
    from filelock import FileLock, Timeout

    name = place_name(lock_file)
    with contextlib.ExitStack() as stack:
        if name not in turns_held():
            with contextlib.suppress(OSError):
                lock_file.parent.mkdir(parents=True, exist_ok=True)
                lock = FileLock(lock_file)
                try:
                    stack.enter_context(lock.acquire(timeout=0))
                except Timeout:
                    waiting()
                    stack.enter_context(lock.acquire())
            stack.callback(_held.reset, _held.set((*_held.get(), name)))
        yield


def turn_at(
    path: Path, waiting: Callable[[], None] = lambda: None
) -> contextlib.AbstractContextManager[None]:
    """Have a place to oneself for a block, and leave no file there."""
    return holding(user_folder() / "locks" / place_name(path), waiting)
