"""The jsbeeb back end: a Node process running `jsbeeb_driver.mjs`."""

import base64
import contextlib
import json
import subprocess
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from PIL import Image

from hairpin.beeb.emulator import jsbeeb_install
from hairpin.beeb.emulator.image import image_name
from hairpin.beeb.emulator.machine import MAX_WRITES, Channel, EmulatorError, Hit, Machine, Write
from hairpin.errors import UsageError

MODELS: dict[str, dict[str, Any]] = {
    "b": {"name": "B-DFS1.2"},
    "b-dfs090": {"name": "B-DFS0.9"},
    "b-1770": {"name": "B1770", "roms": ["os.rom", "BASIC.ROM", "b1770/dfs1770.rom"]},
    "b-adfs": {"name": "B1770"},
    "b-tube": {"name": "B-DFS1.2", "tube": True},
    "master": {"name": "Master"},
}


class Fitting(NamedTuple):
    """Extra hardware, for Hairpin's own tests: a Node module whose `fit` is given `options`."""

    module: Path
    options: dict[str, Any]


@contextlib.contextmanager
def power_on(
    image: bytes, model: str, write_protect: bool, fitting: Fitting | None = None
) -> Iterator[Machine]:
    """Give a machine stopped at its first instruction."""
    if model not in MODELS:
        raise UsageError(
            f"jsbeeb has no model {model!r}", remedy=f"Use one of: {', '.join(MODELS)}."
        )
    driver = Path(__file__).with_name("jsbeeb_driver.mjs")
    command = [jsbeeb_install.node_program("node"), str(driver), str(jsbeeb_install.package())]
    with tempfile.TemporaryFile() as log:
        node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        try:
            machine = _Jsbeeb(node, log, image, model, write_protect)
            if fitting:
                machine._ask("fit", module=fitting.module.as_uri(), options=fitting.options)
            yield machine
        finally:
            node.kill()
            node.communicate()


class _Jsbeeb(Machine):
    def __init__(
        self,
        node: "subprocess.Popen[bytes]",
        log: IO[bytes],
        image: bytes,
        model: str,
        write_protect: bool,
    ) -> None:
        self._node = node
        self._log = log
        self._ask(
            "start",
            image=_encode(image),
            file=image_name(image),
            writeProtect=write_protect,
            **MODELS[model],
        )

    def _ask(self, command: str, **arguments: object) -> Any:
        assert self._node.stdin and self._node.stdout
        with contextlib.suppress(OSError):  # a dead process shows up as a missing reply
            self._node.stdin.write(json.dumps({"command": command, **arguments}).encode() + b"\n")
            self._node.stdin.flush()
        line = self._node.stdout.readline()
        if not line.endswith(b"\n"):
            self._node.wait()
            self._log.seek(0)
            said = self._log.read().decode("utf-8", "replace").strip()
            raise EmulatorError(f"jsbeeb stopped unexpectedly (it needs Node.js 20+)\n{said}")
        reply = json.loads(line)
        if "error" in reply:
            raise EmulatorError(f"jsbeeb failed: {reply['error']}")
        return reply["result"]

    @property
    def cycles(self) -> int:
        return int(self._ask("state")["cycles"])

    @property
    def pc(self) -> int:
        return int(self._ask("state")["pc"])

    def run(self, cycles: int) -> None:
        self._ask("run", cycles=int(cycles))

    def trace(
        self,
        addresses: Iterable[int],
        cycles: int,
        *,
        peek: Sequence[int] = (),
        max_hits: int | None = None,
    ) -> list[Hit]:
        hits = self._ask(
            "trace",
            addresses=list(addresses),
            cycles=int(cycles),
            peek=list(peek),
            maxHits=max_hits,
        )
        return [Hit(address, cycle, bytes(memory)) for address, cycle, memory in hits]

    def _cycles_by_address(self, cycles: int) -> dict[int, int]:
        return dict(self._ask("profile", cycles=int(cycles)))

    def peek(self, address: int, length: int = 1) -> bytes:
        return base64.b64decode(self._ask("peek", address=address, length=length))

    def poke(self, address: int, data: bytes) -> None:
        self._ask("poke", address=address, data=_encode(data))

    def watch_writes(self, ranges: Iterable[range]) -> None:
        self._ask("watch", ranges=[(span.start, span.stop) for span in ranges], most=MAX_WRITES)

    def writes(self) -> list[Write]:
        return [Write(*record) for record in self._ask("writes")]

    def joystick(self, x: float = 0.0, y: float = 0.0, *, fire: bool = False) -> None:
        # The converter reads highest with the stick to the left, and up.
        channels = [min(max(round(0x8000 * (1 + axis)), 0), 0xFFFF) for axis in (-x, y)]
        self._ask("joystick", channels=channels, fire=fire)

    def sound(self) -> list[Channel]:
        return [Channel(*channel) for channel in self._ask("sound")]

    def disc(self) -> bytes:
        return base64.b64decode(self._ask("disc"))

    def insert_disc(self, image: bytes, drive: int = 0) -> None:
        self._ask("insert", image=_encode(image), drive=drive)

    def _set_key(self, row: int, column: int, down: bool) -> None:
        self._ask("key", row=row, column=column, down=down)

    def _set_break(self, down: bool) -> None:
        self._ask("reset", down=down)

    def _teletext_memory(self) -> bytes:
        return base64.b64decode(self._ask("teletext"))

    def _raw_picture(self) -> Image.Image:
        reply = self._ask("picture")
        pixels = zlib.decompress(base64.b64decode(reply["pixels"]))
        screen = Image.frombytes("RGBA", tuple(reply["size"]), pixels)
        shown = screen.crop(screen.getbbox() or (0, 0, 640, 512)).convert("RGB")
        if reply["woven"]:
            return shown
        return shown.resize((shown.width, (shown.height + 1) // 2), Image.Resampling.NEAREST)


def _encode(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")
