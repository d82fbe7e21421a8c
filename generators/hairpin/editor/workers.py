"""Slow work, done in other processes so that it cannot hold up a drag, and can be cancelled."""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from functools import cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TypeVar, cast

from hairpin.errors import HairpinError

T = TypeVar("T")

resources = contextlib.ExitStack()
"""Within a worker, what its jobs keep open until it ends."""

_SECONDS_TO_TIDY = 5


@cache
def scratch() -> Path:
    """Within a worker, a folder that goes when it ends."""
    return Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="hairpin-")))


class Worker:
    """One process, started when it is first needed, which does its jobs in turn."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None
        self._ticket = ""
        self._cancelled: set[str] = set()

    def run(self, job: Callable[[], T], ticket: str = "") -> T:
        """Wait for a job's result. One that has a ticket can be cancelled by it."""
        with self._turn:
            process, pipe = self._running = self._running or _started()
            self._ticket = ticket
            try:
                if ticket in self._cancelled:
                    raise HairpinError("that was cancelled")
                pipe.send(job)
                result = pipe.recv()
            except (EOFError, OSError) as error:
                self._running = None
                pipe.close()
                process.join()
                raise HairpinError("that stopped before it finished") from error
            finally:
                self._ticket = ""
        if isinstance(result, HairpinError):
            raise result
        return cast(T, result)

    def cancel(self, ticket: str) -> None:
        """End a job, whether it is running, waiting its turn or still to arrive."""
        self._cancelled.add(ticket)
        if ticket == self._ticket:
            self.stop()

    def stop(self) -> None:
        if running := self._running:
            self._running = None
            running[0].terminate()
            running[0].join(_SECONDS_TO_TIDY)
            running[0].kill()


def _started() -> tuple[BaseProcess, Connection]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs,))
    process.daemon = True
    with theirs:
        process.start()
    return process, ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops us
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with resources, contextlib.suppress(EOFError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        resources.close()
        os._exit(1)


def _outcome(job: Callable[[], object]) -> object:
    """An error has to be pickled on its way back, which only the plainest kind survives."""
    try:
        return job()
    except HairpinError as error:
        return HairpinError(str(error))
    except Exception as error:
        traceback.print_exc()
        return HairpinError(f"that failed, through a fault in Hairpin ({error!r:.200})")
