"""The beebium back end: its server process, driven through its Python client."""

import contextlib
import importlib.util
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from hairpin.beeb.emulator.image import image_name
from hairpin.beeb.emulator.machine import (
    MAX_WRITES,
    SECOND,
    Channel,
    EmulatorError,
    EmulatorMissingError,
    Hit,
    Machine,
    Write,
)

_DFS_090 = ["--fdc", "acorn-8271", "--sideways", "slot=14:type=rom:image=acorn-dfs_0_90.rom"]

MODELS: dict[str, dict[str, Any]] = {
    "b": {"preset": "model-b-8271-disc"},
    "b-dfs090": {"extra_args": _DFS_090},
    "b-1770": {"preset": "model-b-disc"},
    "b-plus": {"variant": "model-b-plus"},
    "b-tube": {"preset": "model-b-disc-65c02-copro"},
}

NETWORK_NOTICE = (
    "beebium's server listens on every network interface, with no password, while it runs"
)

# Every run is bounded in cycles. These wall-clock limits only catch a server that has hung.
_START_SECONDS = 60
_RUN_SECONDS = 3600

_RAM_END = 0x8000

# The client reports a watchpoint's address and value only in words.
_STORE = re.compile(r"write watchpoint at \$(\w+) = \$(\w+)")


def check_installed() -> None:
    """Raise `EmulatorMissingError` unless beebium can run."""
    if importlib.util.find_spec("beebium") and importlib.util.find_spec("beebium.server"):
        return
    install = "pip install beebium==0.15.0 beebium-server==0.15.0"
    if sys.version_info < (3, 12):
        raise EmulatorMissingError(
            "beebium needs Python 3.12 or later",
            remedy=f"Install Hairpin under a newer Python, then run: {install}",
        )
    raise EmulatorMissingError("beebium is not installed", remedy=f"Run: {install}")


@contextlib.contextmanager
def power_on(image: bytes, model: str, write_protect: bool) -> Iterator[Machine]:
    """Give a machine stopped at its first instruction."""
    from beebium.client import Beebium
    from beebium.client.exceptions import BeebiumError
    from grpc import RpcError

    with tempfile.TemporaryDirectory(prefix="hairpin-") as folder:
        copy = Path(folder) / image_name(image)
        copy.write_bytes(image)
        try:
            with Beebium.launch(
                start_stopped=True,
                startup_timeout=_START_SECONDS,
                connection_timeout=_START_SECONDS,
                **MODELS[model],
            ) as bbc:
                bbc.system.set_speed_multiplier(0)
                bbc.disc.drive0.insert(copy, write_protect=write_protect)
                yield _Beebium(bbc, copy)
        except (BeebiumError, RpcError) as error:
            raise EmulatorError(f"beebium failed: {error}") from error


class _Beebium(Machine):
    emulator = "beebium"

    def __init__(self, bbc: Any, disc: Path) -> None:
        self._bbc = bbc
        self._debugger = bbc.debugger
        self._disc = disc
        self._watching = False
        self._writes: list[Write] = []
        self._last_hit_cycle = -1

    @property
    def cycles(self) -> int:
        return int(self._debugger.cycle_count)

    @property
    def pc(self) -> int:
        return int(self._bbc.cpu.pc)

    def run(self, cycles: int) -> None:
        if self._watching:  # stepping is twice as fast, but passes through watchpoints
            self.trace((), cycles)
            return
        for done in range(0, int(cycles), SECOND):
            self._debugger.step_cycles(min(SECOND, int(cycles) - done))

    def trace(
        self,
        addresses: Iterable[int],
        cycles: int,
        *,
        peek: Sequence[int] = (),
        max_hits: int | None = None,
    ) -> list[Hit]:
        traced = set(addresses)
        state = self._debugger.get_state()
        end = state.cycle_count + int(cycles)
        for address in traced:
            self._debugger.add_breakpoint(address)
        self._debugger.add_breakpoint(0, end_address=0x10000, condition=f"cycles >= {end}")
        hits: list[Hit] = []
        while True:
            now = state.cycle_count
            is_new = state.at_instruction_boundary and now != self._last_hit_cycle
            if is_new and (pc := self.pc) in traced:
                self._last_hit_cycle = now
                hits.append(Hit(pc, now, bytes(map(self.byte, peek))))
            if now >= end or len(hits) == max_hits:
                break
            state = self._debugger.run_and_wait_for_stop(timeout=_RUN_SECONDS).state
            if store := _STORE.match(state.halt_reason):
                self._note_write(int(store[1], 16), int(store[2], 16), state.cycle_count)
        self._debugger.clear_breakpoints()
        return hits

    def _note_write(self, address: int, value: int, cycle: int) -> None:
        if address < _RAM_END:  # INC and the like store the old value first, and stop it there
            value = self.byte(address)
        if len(self._writes) < MAX_WRITES:
            self._writes.append(Write(address, value, self.pc, cycle))

    def peek(self, address: int, length: int = 1) -> bytes:
        return bytes(self._bbc.memory.address.peek.read(address, length))

    def poke(self, address: int, data: bytes) -> None:
        self._bbc.memory.address.bus.write(address, bytes(data))

    def watch_writes(self, ranges: Iterable[range]) -> None:
        self._debugger.clear_watchpoints()
        self._watching = False
        for span in filter(None, ranges):
            self._debugger.add_watchpoint(span.start, span.stop, "write")
            self._watching = True

    def writes(self) -> list[Write]:
        found, self._writes = self._writes, []
        return found

    def sound(self) -> list[Channel]:
        state = self._bbc.sound.state()
        tones = [Channel(tone.frequency_divider, tone.volume) for tone in map(state.tone, range(3))]
        noise = state.noise
        return [*tones, Channel(noise.noise_rate | noise.white_noise << 2, noise.volume)]

    def disc(self) -> bytes:
        # The server puts off writing the file until the drive has been idle, or is emptied.
        drive = self._bbc.disc.drive0
        protected = drive.status.write_protected
        drive.eject(immediate=True)
        image = self._disc.read_bytes()
        drive.insert(self._disc, write_protect=protected)
        return image

    def insert_disc(self, image: bytes, drive: int = 0) -> None:
        slot = (self._bbc.disc.drive0, self._bbc.disc.drive1)[drive]
        copy = self._disc.with_name("drive1.ssd") if drive else self._disc
        if copy.exists():
            slot.eject(immediate=True)
        copy.write_bytes(image)
        slot.insert(copy)

    def _set_key(self, row: int, column: int, down: bool) -> None:
        keyboard = self._bbc.keyboard
        (keyboard.matrix_down if down else keyboard.matrix_up)(row, column)

    def _set_break(self, down: bool) -> None:
        keyboard = self._bbc.keyboard
        (keyboard.break_down if down else keyboard.break_up)()

    def _teletext_memory(self) -> bytes:
        screen = self._bbc.video.screen_region()
        if not screen.teletext:
            return b""
        memory = self._bbc.memory.region(screen.region).peek
        return b"".join(bytes(memory[start:end]) for start, end in screen.ranges())

    def _raw_picture(self) -> Image.Image:
        frame = self._bbc.video.capture_frame()
        size = (frame.width, frame.height)
        lines = Image.frombytes("RGB", size, frame.pixels, "raw", "BGRX")
        # Each band of the screen comes with its own number of pixels to the line.
        bands = [(band.start_line, band.end_line, band.pixel_width) for band in frame.regions]
        picture = Image.new("RGB", (frame.display_width, frame.height))
        for top, bottom, width in bands or [(0, frame.height, frame.width)]:
            band = lines.crop((0, top, width, bottom))
            stretched = band.resize((picture.width, band.height), Image.Resampling.NEAREST)
            picture.paste(stretched, (0, top))
        return picture
