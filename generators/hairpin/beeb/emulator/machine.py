"""An emulated BBC Micro.

A machine runs only inside a call that says so, and for a number of 2 MHz cycles, so a script
gives the same result on every run, however busy the host is.
"""

import base64
import os
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, overload

from PIL import Image

from hairpin.beeb.assembler.loadable import programs_json
from hairpin.beeb.emulator import keys, picture
from hairpin.beeb.emulator.labels import NO_LABEL
from hairpin.beeb.emulator.names import Address, Names
from hairpin.beeb.symbol_files import PathName, routines_among, symbols_from
from hairpin.errors import HairpinError

SECOND = 2_000_000
FIELD = SECOND // 50
KEY_HOLD = 5 * FIELD
MAX_WRITES = 1000
"""A write watch keeps this many records between calls of `Machine.writes`."""

SILENT = 15

_AFTER_BREAK = SECOND  # The OS and the filing system look at SHIFT and CTRL within this time
_FLAGS = (0x01, 0x02, 0x04, 0x08, 0x40, 0x80)  # In the order of `Registers`
_IN_ROM = 0x10000  # The driver adds this to a profile's addresses in the machine's own ROMs

_T = TypeVar("_T")

Labels = Mapping[str, int] | Iterable[str] | PathName
"""Labels with their addresses, names that the machine knows, or the path of a label file."""

Ask = Callable[..., Any]
"""Sends a command and its arguments to `jsbeeb_driver.mjs`, and returns the reply."""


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


class Registers(NamedTuple):
    """The processor between two instructions. `p` holds the flags as PHP would push them."""

    a: int
    x: int
    y: int
    s: int
    pc: int
    p: int
    carry: bool
    zero: bool
    interrupt_disable: bool
    decimal: bool
    overflow: bool
    negative: bool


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


class Machine:
    """A stopped BBC Micro, which `boot` makes.

    Wherever it takes an address, it takes a symbol, a local label or a source line too. As a
    place to stop or to count cycles, a label holds only while its own code is there.
    """

    def __init__(self, ask: Ask, names: Names) -> None:
        self._ask = ask
        self._names = names
        self._is_described = False

    def _describe(self) -> None:
        """Tell the driver about the programs, which costs time, so not until it needs to know."""
        if not self._is_described:
            self._ask("describe", programs=programs_json(self._names.programs))
            self._is_described = True

    def address(self, where: Address) -> int:
        """The number that a name stands for. If programs differ, the one in memory decides."""
        points = self._names.find(where)
        if len({point.address for point in points}) > 1:
            self._describe()
            ranked, there = self._ask("inMemory", spans=[point.span for point in points])
            return min(points, key=lambda p: (p.span not in there, ranked.index(p.program))).address
        return points[0].address

    # Running

    @property
    def cycles(self) -> int:
        """Cycles since power-on."""
        return int(self._ask("state")["cycles"])

    @property
    def registers(self) -> Registers:
        values = self._ask("state")["registers"]
        return Registers._make((*values, *(bool(values[-1] & flag) for flag in _FLAGS)))

    @property
    def pc(self) -> int:
        """The program counter."""
        return self.registers.pc

    def run(self, cycles: int) -> None:
        """Run for this many cycles, or the few more that finish an instruction."""
        self._ask("run", cycles=int(cycles))

    def step(self) -> Registers:
        """Run one instruction. If an interrupt is then due, that leaves `pc` at its handler."""
        self.run(1)
        return self.registers

    def trace(
        self,
        addresses: Iterable[Address] | Address,
        cycles: int,
        *,
        peek: Sequence[Address] | Address = (),
        max_hits: int | None = None,
    ) -> list[Hit]:
        """Run, noting each arrival at `addresses` and the bytes then at the addresses `peek`.

        Stops after `cycles`, or on the hit that makes `max_hits`. No arrival is lost or
        reported twice between one call and the next.
        """
        points = [point for where in _several(addresses) for point in self._names.stops(where)]
        if any(point.span is not None for point in points):
            self._describe()
        watched = [self.address(where) for where in _several(peek)]
        hits = self._ask("trace", points=points, cycles=int(cycles), peek=watched, maxHits=max_hits)
        return [Hit(address, cycle, bytes(memory)) for address, cycle, memory in hits]

    def run_to(self, address: Address, limit: int = 30 * SECOND) -> int:
        """Run until the processor next arrives at `address`, and return the cycle count."""
        hits = self.trace([address], limit, max_hits=1)
        if not hits:
            wanted = address if isinstance(address, str) else f"&{address:04X}"
            raise NotReachedError(
                f"the program did not reach {wanted} in {limit:,} cycles; {self._where()}"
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

    @overload
    def profile(self, cycles: int) -> dict[int, int]: ...
    @overload
    def profile(self, cycles: int, labels: Labels) -> dict[str, int]: ...
    @overload
    def profile(self, cycles: int, *, by: Literal["routine", "line"]) -> dict[str, int]: ...
    def profile(
        self,
        cycles: int,
        labels: Labels | None = None,
        *,
        by: str | None = None,
    ) -> dict[int, int] | dict[str, int]:
        """Run, and return the cycles spent in the instruction at each address.

        Given `labels`, return the cycles spent from each label up to the next, the most first.
        `by` does the same for the build's own routines, or for its lines.
        """
        if by not in (None, "routine", "line"):
            raise HairpinError(f"cannot profile by {by!r}", remedy='Use "routine" or "line".')
        named: Mapping[str, int] | None
        if isinstance(labels, str | os.PathLike):
            named = routines_among(symbols_from(labels))
        elif labels is None or isinstance(labels, Mapping):
            named = labels
        else:
            named = {name: self.address(name) for name in labels}
        self._describe()
        at, spans, elsewhere = map(dict[int, int], self._ask("profile", cycles=int(cycles)))
        if named is None and by is None:
            return at
        in_ram = {address: count for address, count in elsewhere.items() if address < _IN_ROM}
        if by == "line":
            spent = self._names.by_line(spans)
            spent[NO_LABEL] += sum(in_ram.values())
        else:
            spent = self._names.by_label(spans, in_ram, named)
        for address in elsewhere.keys() - in_ram.keys():
            rom = "(paged ROM)" if address < _IN_ROM + 0xC000 else "(operating system)"
            spent[rom] += elsewhere[address]
        return dict((+spent).most_common())

    # Memory

    def peek(self, address: Address, length: int = 1) -> bytes:
        """Read memory as the processor sees it, without side effects."""
        return base64.b64decode(self._ask("peek", address=self.address(address), length=length))

    def poke(self, address: Address, data: Iterable[int] | int) -> None:
        """Write bytes, or one byte, as the processor would."""
        data = bytes(iter(data) if isinstance(data, Iterable) else [data])
        self._ask("poke", address=self.address(address), data=base64.b64encode(data).decode())

    def byte(self, address: Address) -> int:
        """Read one byte."""
        return self.peek(address)[0]

    def word(self, address: Address) -> int:
        """Read two bytes, the low one first."""
        return int.from_bytes(self.peek(address, 2), "little")

    def watch_writes(self, ranges: Iterable[range | Address] | Address) -> None:
        """From now on record the guest's stores to these ranges or bytes, and to no others."""
        spans = [
            (each.start, each.stop)
            if isinstance(each, range)
            else (at := self.address(each), at + 1)
            for each in _several(ranges)
        ]
        self._ask("watch", ranges=spans, most=MAX_WRITES)

    def writes(self) -> list[Write]:
        """Return the first `MAX_WRITES` watched stores since the last call."""
        return [Write(*record) for record in self._ask("writes")]

    # The keyboard and the joystick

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
            self._ask("key", position=keys.position(name), down=down)
        else:
            self._ask("reset", down=down)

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

    def joystick(self, x: float = 0.0, y: float = 0.0, *, fire: bool = False) -> None:
        """Hold the first joystick: `x` from -1 (left) to 1, `y` from -1 (down) to 1."""
        # The converter reads highest with the stick to the left, and up.
        channels = [min(max(round(0x8000 * (1 + axis)), 0), 0xFFFF) for axis in (-x, y)]
        self._ask("joystick", channels=channels, fire=fire)

    # Discs, sound and the screen

    def disc(self) -> bytes:
        """Return the image in drive 0 as the guest has left it."""
        return base64.b64decode(self._ask("disc"))

    def insert_disc(self, image: bytes, drive: int = 0) -> None:
        """Put a copy of a single-sided DFS image in drive 0 or 1, in place of any disc there."""
        self._ask("insert", image=base64.b64encode(image).decode(), kind="ssd", drive=drive)

    def sound(self) -> list[Channel]:
        """Return the sound chip's three tone channels, in its own order, then its noise."""
        return [Channel(*channel) for channel in self._ask("sound")]

    def screen_text(self) -> str:
        """Return the lines of the MODE 7 screen, or "" in any other mode."""
        return picture.teletext_text(base64.b64decode(self._ask("teletext")))

    def screenshot(self, *, raw: bool = False) -> Image.Image:
        """Return the last whole picture in RGB, shaped as on a television: 768 by 576.

        A `raw` picture is the displayed area alone, in exact colours. It has 16 pixels to the
        microsecond (640 across any standard mode, so four to a MODE 5 pixel) and a row for each
        scan line, or two in MODE 7.
        """
        reply = self._ask("picture")
        pixels = zlib.decompress(base64.b64decode(reply["pixels"]))
        screen = Image.frombytes("RGBA", tuple(reply["size"]), pixels)
        image = screen.crop(screen.getbbox() or (0, 0, 640, 512)).convert("RGB")
        if not reply["woven"]:
            image = image.resize((image.width, (image.height + 1) // 2), Image.Resampling.NEAREST)
        return image if raw else picture.on_television(image)

    def _where(self) -> str:
        text = self.screen_text().strip()
        return f"it is at &{self.pc:04X}" + (f", and the screen says:\n{text}" if text else "")


def _several(given: Iterable[_T] | Address) -> Iterable[_T | Address]:
    """One name is not to be taken for its letters."""
    return [given] if isinstance(given, int | str) else given
