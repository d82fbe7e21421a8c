"""What the page asks for: a disc to boot, its source, somewhere for saves, and news of builds."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hairpin.beeb.assembler.loadable import programs_json
from hairpin.beeb.emulator import jsbeeb_install, keys
from hairpin.errors import HairpinError
from hairpin.files import decode_text, read_bytes
from hairpin.play.saves import keep_saves
from hairpin.play.watching import last_rebuild
from hairpin.running import programs_for, root_for, setup_for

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
    build: object
    image: bytes
    """The disc as that page has it, up to the last save that reached the file."""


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
        setup_for(disc, model, roms)
        jsbeeb_install.package()
        self._choice = _Choice(disc, model, roms, keep_saves, debug)

    def boot(self) -> _Answer:
        """The machine to switch on, with the disc as its file now is."""
        if (choice := self._choice) is None:
            raise HairpinError("there is no disc to play yet")
        with self._lock:
            started, build = time.time(), _newest_build(choice.disc)
            setup = setup_for(choice.disc, choice.model, choice.roms)
            self._boots.append(_Boot(choice, started, build, setup.image))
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
        disc = boot.choice.disc
        if _newest_build(disc) != boot.build:
            raise HairpinError("the disc has been rebuilt since it was booted, so press Restart")
        programs = programs_json(programs_for(disc))
        files = {name: _source_file(name, root_for(disc)) for name in programs["files"]}
        return {"programs": programs, "files": files}

    def save(self, number: int, played: bytes) -> _Answer:
        """Put into the disc's file whatever has changed on a page's disc."""
        boot = self._boots[number]
        if not boot.choice.keeps_saves:
            raise HairpinError("what is saved on this disc is not kept")
        with self._lock:
            notices = keep_saves(boot.choice.disc, boot.image, played)
            boot.image = played
        return {"notices": notices}

    def finish(self) -> None:
        """Wait for a save that is being written."""
        with self._lock:
            pass

    def news(self, number: int) -> _Answer:
        """Whether there is a newer build, and whether `--watch` made it or has failed."""
        boot = self._boots[number]
        rebuild = last_rebuild(boot.choice.disc)
        if rebuild and rebuild.time < self._started:
            rebuild = None
        return {
            "isRebuilt": _newest_build(boot.choice.disc) != boot.build,
            "isWatched": rebuild is not None and rebuild.time > boot.time and not rebuild.error,
            "error": rebuild and rebuild.error,
        }


def _newest_build(disc: Path) -> object:
    return disc.exists()


def _typing() -> dict[str, tuple[str, ...]]:
    typing = {character: keys.keys_for(character) for character in _TYPED}
    return {character: held for character, held in typing.items() if held[-1] in keys.KEYS}


def _source_file(name: str, root: Path) -> _Answer:
    try:
        return {"text": decode_text(read_bytes(root / name)).text}
    except HairpinError as error:
        return {"text": "", "fault": str(error)}
