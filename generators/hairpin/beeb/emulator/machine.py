"""The one interface to an emulated BBC Micro.

A machine runs only inside a call that says so, and for a number of 2 MHz cycles, so a script
gives the same result on every run, however busy the host is.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, overload

from PIL import Image

from hairpin.beeb.emulator import keys, picture
from hairpin.beeb.emulator.labels import LabelIndex
from hairpin.errors import HairpinError

SECOND = 2_000_000
FIELD = SECOND // 50
KEY_HOLD = 5 * FIELD
MAX_WRITES = 1000
"""A write watch keeps this many records between calls of `Machine.writes`."""

SILENT = 15

_AFTER_BREAK = SECOND  # The OS and the filing system look at SHIFT and CTRL within this time


class EmulatorError(HairpinError):
    """An emulator failed, or cannot do what was asked."""


class EmulatorMissingError(EmulatorError):
    """An emulator is not installed. The remedy gives the command that installs it."""


class NotReachedError(EmulatorError):
    """The guest program did not get where it was expected in the cycles allowed."""


class Hit(NamedTuple):
    """The processor arriving at a traced address, before it runs the instruction there."""

    address: int
    cycle: int
    memory: bytes


class Write(NamedTuple):
    """A store to a watched address. `pc` is at, or just past, the instruction that made it."""

    address: int
    value: int
    pc: int
    cycle: int


class Channel(NamedTuple):
    """One channel of the SN76489. For the noise channel, `period` is its control register."""

    period: int
    attenuation: int

    @property
    def audible(self) -> bool:
        return self.attenuation != SILENT

    @property
    def hertz(self) -> float:
        """The pitch of a tone channel."""
        return 125_000 / (self.period or 1024)


class Machine(ABC):
    """A stopped BBC Micro with a disc in drive 0. `hairpin.beeb.emulator.boot.boot` makes one."""

    @property
    @abstractmethod
    def cycles(self) -> int:
        """Cycles since power-on."""

    @property
    @abstractmethod
    def pc(self) -> int:
        """The program counter."""

    @abstractmethod
    def run(self, cycles: int) -> None:
        """Run for this many cycles, or the few more that finish an instruction."""

    @abstractmethod
    def trace(
        self,
        addresses: Iterable[int],
        cycles: int,
        *,
        peek: Sequence[int] = (),
        max_hits: int | None = None,
    ) -> list[Hit]:
        """Run, noting each arrival at `addresses` and the bytes then at the addresses `peek`.

        Stops after `cycles`, or on the hit that makes `max_hits`. No arrival is lost or
        reported twice between one call and the next.
        """

    @overload
    def profile(self, cycles: int) -> dict[int, int]: ...
    @overload
    def profile(self, cycles: int, labels: Mapping[str, int]) -> dict[str, int]: ...
    def profile(
        self, cycles: int, labels: Mapping[str, int] | None = None
    ) -> dict[int, int] | dict[str, int]:
        """Run, and return the cycles spent in the instruction at each address.

        Given `labels`, return the cycles spent from each label up to the next, the most first.
        """
        if labels is None:
            return self._cycles_by_address(cycles)
        index, spent = LabelIndex(labels), Counter[str]()
        for address, count in self._cycles_by_address(cycles).items():
            spent[index.routine(address)] += count
        return dict(spent.most_common())

    @abstractmethod
    def _cycles_by_address(self, cycles: int) -> dict[int, int]: ...

    @abstractmethod
    def peek(self, address: int, length: int = 1) -> bytes:
        """Read memory as the processor sees it, without side effects."""

    @abstractmethod
    def poke(self, address: int, data: bytes) -> None:
        """Write memory as the processor would."""

    @abstractmethod
    def watch_writes(self, ranges: Iterable[range]) -> None:
        """From now on record the guest's stores to these ranges, and to no others."""

    @abstractmethod
    def writes(self) -> list[Write]:
        """Return the first `MAX_WRITES` watched stores since the last call."""

    @abstractmethod
    def joystick(self, x: float = 0.0, y: float = 0.0, *, fire: bool = False) -> None:
        """Hold the first joystick: `x` from -1 (left) to 1, `y` from -1 (down) to 1."""

    @abstractmethod
    def sound(self) -> list[Channel]:
        """Return the sound chip's three tone channels, in its own order, then its noise."""

    @abstractmethod
    def disc(self) -> bytes:
        """Return the image in drive 0 as the guest has left it."""

    @abstractmethod
    def insert_disc(self, image: bytes, drive: int = 0) -> None:
        """Put a copy of a single-sided image in drive 0 or 1, in place of any disc there."""

    @abstractmethod
    def _set_key(self, row: int, column: int, down: bool) -> None:
        """Close or open one switch of the keyboard matrix."""

    @abstractmethod
    def _set_break(self, down: bool) -> None:
        """Hold or release the reset line."""

    @abstractmethod
    def _teletext_memory(self) -> bytes:
        """Return the bytes on display in MODE 7, and none in any other mode."""

    @abstractmethod
    def _raw_picture(self) -> Image.Image:
        """Return the last whole picture, as `screenshot` describes it."""

    def run_to(self, address: int, limit: int = 30 * SECOND) -> int:
        """Run until the processor next arrives at `address`, and return the cycle count."""
        hits = self.trace([address], limit, max_hits=1)
        if not hits:
            raise NotReachedError(
                f"the program did not reach &{address:04X} in {limit:,} cycles; {self._where()}"
            )
        return hits[0].cycle

    def run_to_text(self, text: str, limit: int = 30 * SECOND) -> int:
        """Run until `text` is on the MODE 7 screen, and return the cycle count."""
        end = self.cycles + limit
        while text not in self.screen_text():
            if self.cycles >= end:
                raise NotReachedError(
                    f"{text!r} did not appear in {limit:,} cycles; {self._where()}"
                )
            self.run(2 * FIELD)
        return self.cycles

    def byte(self, address: int) -> int:
        """Read one byte."""
        return self.peek(address)[0]

    def word(self, address: int) -> int:
        """Read two bytes, the low one first."""
        return int.from_bytes(self.peek(address, 2), "little")

    def key_down(self, *names: str) -> None:
        """Hold keys down. Names are those on the caps: "A", ";", "SPACE", "F7", "BREAK"."""
        for name in names:
            self._switch(name, True)

    def key_up(self, *names: str) -> None:
        """Let keys go."""
        for name in names:
            self._switch(name, False)

    def _switch(self, name: str, down: bool) -> None:
        if name.upper() != keys.BREAK:
            self._set_key(*keys.position(name), down)
        else:
            self._set_break(down)

    def press(self, *names: str, hold: int = KEY_HOLD) -> None:
        """Hold keys together for `hold` cycles, then run as long again without them.

        Keys that go with BREAK are held for a second after it, as SHIFT has to be.
        """
        self.key_down(*names)
        self.run(hold)
        if keys.BREAK in map(str.upper, names):
            self.key_up(keys.BREAK)
            self.run(_AFTER_BREAK)
        self.key_up(*names)
        self.run(hold)

    def type(self, text: str, hold: int = KEY_HOLD) -> None:
        """Press the keys for each character in turn. CAPS LOCK decides the case of letters."""
        for character in text:
            self.press(*keys.keys_for(character), hold=hold)

    def screen_text(self) -> str:
        """Return the lines of the MODE 7 screen, or "" in any other mode."""
        return picture.teletext_text(self._teletext_memory())

    def screenshot(self, *, raw: bool = False) -> Image.Image:
        """Return the last whole picture in RGB, shaped as on a television: 768 by 576.

        A `raw` picture is the displayed area alone, in exact colours. It has 16 pixels to the
        microsecond (640 across any standard mode, so four to a MODE 5 pixel) and a row for each
        scan line, or two in MODE 7.
        """
        image = self._raw_picture()
        return image if raw else picture.on_television(image)

    def _where(self) -> str:
        text = self.screen_text().strip()
        return f"it is at &{self.pc:04X}" + (f", and the screen says:\n{text}" if text else "")
