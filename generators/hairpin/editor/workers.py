"""Slow work, done in other processes so that it cannot hold up a drag."""

import atexit
import contextlib
import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from hairpin.errors import HairpinError

P = ParamSpec("P")
T = TypeVar("T")

resources = contextlib.ExitStack()
"""Within a worker, what its jobs keep open until it ends."""


@cache
def scratch() -> Path:
    """Within a worker, a folder that goes when it ends."""
    return Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="hairpin-")))


class Worker:
    """One process, started when it is first needed, which does its jobs in turn."""

    def __init__(self) -> None:
        self._pool = _new_pool()

    def run(self, job: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        """Wait for a job's result."""
        pool = self._pool
        try:
            return pool.submit(_plainly, partial(job, *arguments, **named)).result()
        except BrokenProcessPool as error:
            if pool is self._pool:
                self._pool = _new_pool()
            raise HairpinError("that stopped before it finished", remedy="Try again.") from error

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops us
    atexit.register(resources.close)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        resources.close()
        os._exit(1)


def _plainly(job: Callable[[], T]) -> T:
    """An error has to be pickled on its way back, which only the plainest kind survives."""
    try:
        return job()
    except HairpinError as error:
        raise HairpinError(str(error)) from None
