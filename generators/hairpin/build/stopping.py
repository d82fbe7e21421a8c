"""Letting a build tidy up when a signal stops it."""

import contextlib
import signal
import threading
from collections.abc import Iterator

_FATAL = ("HUP", "INT", "QUIT", "TERM", "ABRT", "ALRM", "VTALRM", "PROF", "USR1", "USR2", "XCPU")
_FATAL_IN_PLACES = ("BREAK", "IO", "PWR", "STKFLT", "SYS", "TRAP")


def _fatal_signals() -> list[int]:
    names = (f"SIG{name}" for name in (*_FATAL, *_FATAL_IN_PLACES))
    real_time = range(getattr(signal, "SIGRTMIN", 0), getattr(signal, "SIGRTMAX", -1) + 1)
    return [*(getattr(signal, name) for name in names if hasattr(signal, name)), *real_time]


@contextlib.contextmanager
def stopping_tidily() -> Iterator[None]:
    """Make the first signal that would end the process unwind a block, and only then end it.

    Later ones are ignored meanwhile, so that they cannot interrupt the tidying.
    """
    caught: list[int] = []

    def stop(number: int, frame: object) -> None:
        if not caught:
            caught.append(number)
            raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    before = {
        number: signal.signal(number, stop)
        for number in (_fatal_signals() if is_main else ())
        if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if caught and before[caught[0]] == signal.SIG_DFL:
            signal.raise_signal(caught[0])
