"""Keeping what is saved in a desktop emulator.

An emulator that wrote to the disc's own file would take no lock, and after a rebuild it would write
to the old file, or put old sectors into the new one. So it plays a copy. This module, run as a
process that lasts as long as the emulator, merges each change to the copy into the file.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from hairpin.beeb.emulator import beebem, desktop
from hairpin.beeb.emulator.desktop import Desktop
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.outputs.rescue import outside_builds, rescue
from hairpin.play.saves import keep_saves

_LOOK_SECONDS = 0.5


def open_on_desktop(emulator: Desktop, disc: Path, model: str | None) -> None:
    """Start an emulator and its keeper, and leave them running."""
    desktop.check_playable(emulator, disc, model)
    words = [emulator.name, str(emulator.program), str(disc.absolute()), model or ""]
    keeper = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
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
        self.path.write_bytes(self._kept)

    def keep(self, *, is_final: bool) -> None:
        """Merge a change once two looks agree, since one save is several writes."""
        before, self._seen = self._seen, read_bytes(self.path)
        if self._seen != self._kept and (is_final or self._seen == before):
            keep_saves(self.disc, self._kept, self._seen)
            self._kept = self._seen


def _keep(emulator: Desktop, disc: Path, model: str | None) -> None:
    with tempfile.TemporaryDirectory(prefix="hairpin-") as folder:
        copy = _Copy(disc, Path(folder))
        process = desktop.start(emulator, copy.path, model)
        if process.poll() is None:
            _report(None)
        is_protected = emulator.name == "BeebEm" and emulator.can_save
        while process.poll() is None:
            is_protected = is_protected and not beebem.unprotect(process.pid)
            with contextlib.suppress(HairpinError):  # It is tried again at the next look
                copy.keep(is_final=False)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_LOOK_SECONDS)
        try:
            copy.keep(is_final=True)
        except HairpinError:
            rescue(copy.path, outside_builds(disc.parent))
            raise


def _report(fault: str | None) -> None:
    """`open_on_desktop` reads the first report, and has gone by the time of any other."""
    with contextlib.suppress(OSError):
        print(json.dumps(fault), flush=True)


def main(words: list[str]) -> None:
    """Be the keeper that `open_on_desktop` starts."""
    name, program, disc, model = words
    try:
        _keep(Desktop(name, Path(program)), Path(disc), model or None)
    except HairpinError as error:
        _report(str(error))
    else:
        _report(None)


if __name__ == "__main__":
    main(sys.argv[1:])
