"""What the page asks for: a disc to boot, its source, somewhere for saves, and news of builds."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hairpin.beeb.disc.model import SECTOR_BYTES
from hairpin.beeb.emulator import jsbeeb_install, keys
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.play.saves import keep_saves
from hairpin.play.source import source_of
from hairpin.play.watching import last_rebuild
from hairpin.running import setup_for

_Answer = dict[str, Any]

_TYPED = [*map(chr, range(ord(" "), ord("~") + 1)), "£", "\n"]


class Pace(NamedTuple):
    """Seconds for which a page's machine has run: on its own clock, on the wall's, and busy."""

    emulated: float
    real: float
    busy: float


class _Choice(NamedTuple):
    disc: Path
    model: str | None
    roms: Sequence[Path]
    keeps_saves: bool
    is_debugging: bool


@dataclass
class _Boot:
    """One switching on, in one page."""

    choice: _Choice
    time: float
    image: bytes
    """The disc as that page has it, up to the last save that reached the file."""

    @property
    def is_stale(self) -> bool:
        return self.choice.disc.exists() and read_bytes(self.choice.disc) != self.image


class Player:
    """Any number of pages may play the disc. Each names its boot by the number it was given."""

    def __init__(self) -> None:
        self._choice: _Choice | None = None
        self._boots: list[_Boot] = []
        self._started = time.time()
        self._lock = threading.Lock()
        self.pace = Pace(0, 0, 0)
        """As a page last reported it."""

    def insert(
        self,
        disc: Path,
        model: str | None = None,
        roms: Sequence[Path] = (),
        *,
        keep_saves: bool = False,
        debug: bool = False,
    ) -> None:
        """Choose what a page boots from now on. It raises whatever would stop that."""
        setup = setup_for(disc, model, roms)
        jsbeeb_install.package()
        # A page that was built to be sent on has a disc inside it, but is not one.
        is_disc = setup.kind not in (None, "uef") and setup.image.startswith(read_bytes(disc))
        self._choice = _Choice(disc, model, roms, keep_saves and is_disc, debug)

    @property
    def keeps_saves(self) -> bool:
        return self._choice is not None and self._choice.keeps_saves

    def boot(self) -> _Answer:
        """The machine to switch on, with the disc as its file now is."""
        if (choice := self._choice) is None:
            raise HairpinError("there is no disc to play yet")
        with self._lock:
            started, image = time.time(), read_bytes(choice.disc)
            setup = setup_for(choice.disc, choice.model, choice.roms)
            self._boots.append(_Boot(choice, started, image))
            return {
                "number": len(self._boots) - 1,
                "name": choice.disc.name,
                "setup": setup.to_json(),
                "keepsSaves": choice.keeps_saves,
                "isDebugging": choice.is_debugging,
                "keyboard": {"matrix": keys.KEYS, "typing": _typing()},
            }

    def source(self, number: int) -> _Answer:
        """The programs on the disc, and the text of the files in which they were written."""
        boot = self._boots[number]
        if boot.is_stale:
            raise HairpinError("the disc has changed since it was booted, so press Restart first")
        return source_of(boot.choice.disc)

    def save(self, number: int, played: bytes) -> _Answer:
        """Put into the disc's file whatever has changed on a page's disc."""
        boot = self._boots[number]
        if not boot.choice.keeps_saves:
            raise HairpinError("what is saved on this disc is not kept")
        if len(played) < len(boot.image):
            raise HairpinError("that is not the whole disc")
        # jsbeeb gives every disc 80 tracks, whatever its file had.
        used = -(-len(played.rstrip(b"\0")) // SECTOR_BYTES) * SECTOR_BYTES
        played = played[: max(used, len(boot.image))]
        with self._lock:
            notices = keep_saves(boot.choice.disc, boot.image, played)
            boot.image = played
        return {"notices": notices}

    def finish(self) -> None:
        """Wait for a save that is being written."""
        with self._lock:
            pass

    def news(self, number: int) -> _Answer:
        """Whether the file has changed, and whether `--watch` has built it or has failed to."""
        boot = self._boots[number]
        rebuild = last_rebuild(boot.choice.disc)
        if rebuild and rebuild.time < self._started:
            rebuild = None
        return {
            "isStale": boot.is_stale,
            "isWatched": rebuild is not None and rebuild.time > boot.time and not rebuild.error,
            "error": rebuild and rebuild.error,
        }


def _typing() -> dict[str, tuple[str, ...]]:
    typing = {character: keys.keys_for(character) for character in _TYPED}
    return {character: held for character, held in typing.items() if held[-1] in keys.KEYS}
