"""Keeping what is saved in a desktop emulator.

An emulator that wrote to the disc's own file would take no lock, and after a rebuild it would write
to the old file, or put old sectors into the new one. So it plays a copy. This module, run as a
process that lasts as long as the emulator, merges each change to the copy into the file.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hairpin.beeb.emulator import beebem, desktop
from hairpin.beeb.emulator.desktop import Desktop
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.outputs.rescue import outside_builds, rescue
from hairpin.play.saves import keep_saves
from hairpin.play.watching import leave_word

_LOOK_SECONDS = 0.5


def open_on_desktop(emulator: Desktop, disc: Path, model: str | None) -> None:
    """Start an emulator and its keeper, and leave them running."""
    desktop.check_playable(emulator, disc, model)
    words = [emulator.name, str(emulator.program), str(disc.absolute()), model or ""]
    keeper = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        # Whatever reads a pipe would wait for the keeper to end.
        stderr=None if sys.stderr.isatty() else subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )
    assert keeper.stdout
    with keeper.stdout:
        fault = json.loads(keeper.stdout.readline() or f'"cannot start {emulator.name}"')
    if fault:
        raise HairpinError(fault)


class _Copy:
    """The file that the emulator plays."""

    def __init__(self, disc: Path, folder: Path) -> None:
        self.disc, self.path = disc, folder / disc.name
        self._kept = self._seen = read_bytes(disc)
        self._told: str | None = None
        self.path.write_bytes(self._kept)

    def keep(self, *, is_final: bool) -> None:
        """Merge a change once two looks agree, since one save is several writes."""
        before, self._seen = self._seen, read_bytes(self.path)
        if self._seen != self._kept and (is_final or self._seen == before):
            for notice in keep_saves(self.disc, self._kept, self._seen):
                self.tell(notice)
            self._kept, self._told = self._seen, None

    def tell(self, notice: str) -> None:
        """Say it on the terminal, which may be closed by now, and again at the next command."""
        if notice != self._told:
            self._told = notice
            notice = f"{self.disc.name}, as saved at {time.strftime('%H:%M on %d %B')}: {notice}"
            leave_word(self.disc, notice)
            with contextlib.suppress(OSError):
                print(f"warning: {notice}", file=sys.stderr, flush=True)

    def finish(self) -> None:
        """Delete the copy, but only once all that was saved on it is somewhere else."""
        try:
            self.keep(is_final=True)
        except HairpinError as error:
            kept = self.path
            with contextlib.suppress(HairpinError):
                kept = rescue(self.path, outside_builds(self.disc.parent)).copy
            self.tell(f"{error.cause}; it is kept as played in {kept}")
            if kept == self.path:
                return
        shutil.rmtree(self.path.parent, ignore_errors=True)


def _keep(emulator: Desktop, disc: Path, model: str | None) -> None:
    copy = _Copy(disc, Path(tempfile.mkdtemp(prefix="hairpin-")))
    try:
        process = desktop.start(emulator, copy.path, model)
    except HairpinError:
        copy.finish()
        raise
    _report(None)
    is_protected = emulator.name == "BeebEm" and emulator.can_save
    while _is_running(process):
        is_protected = is_protected and not beebem.unprotect(process.pid)
        try:
            copy.keep(is_final=False)
        except HairpinError as error:  # It is tried again at the next look
            copy.tell(f"the save has not reached the file yet: {error.cause}")
        time.sleep(_LOOK_SECONDS)
    copy.finish()


def _is_running(process: "subprocess.Popen[bytes]") -> bool:
    """A launcher may end at once, and leave the emulator running in its process group."""
    if process.poll() is None:
        return True
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, 0)  # This sends no signal
            return True
    return False


def _report(fault: str | None) -> None:
    """Tell `open_on_desktop` whether the emulator started, unless it has been interrupted."""
    with contextlib.suppress(OSError):
        print(json.dumps(fault), flush=True)


def main(words: list[str]) -> None:
    """Be the keeper that `open_on_desktop` starts."""
    name, program, disc, model = words
    try:
        _keep(Desktop(name, Path(program)), Path(disc), model or None)
    except HairpinError as error:
        _report(str(error))


if __name__ == "__main__":
    main(sys.argv[1:])
