"""Booting a disc with no window, for a screenshot or a GIF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from hairpin.beeb.emulator.boot import boot
from hairpin.beeb.emulator.recording import KeyPress, Player, gif_bytes, png_bytes
from hairpin.beeb.emulator.setup import Setup
from hairpin.errors import UsageError
from hairpin.outputs.kinds import RECORDING, SCREENSHOT
from hairpin.outputs.rule import Kind, Output, write_outputs


@dataclass(frozen=True)
class Capture:
    """What to take, and when. Times are cycles; the screenshot is of the GIF's first moment."""

    screenshot: Path | None
    gif: Path | None
    start: int
    length: int
    presses: Sequence[KeyPress] = ()
    raw: bool = False
    force: bool = False


def capture(
    setup: Setup,
    wanted: Capture,
    progress: Callable[[int, int], None],
) -> list[Path]:
    """Boot a copy of a disc, write the pictures asked for, and return their paths."""
    screenshot = _output(wanted.screenshot, ".png", SCREENSHOT, wanted.force)
    gif = _output(wanted.gif, ".gif", RECORDING, wanted.force)
    end = wanted.start + (wanted.length if wanted.gif else 0)
    files = {}
    with boot(setup) as machine:
        player = Player(machine, wanted.presses, lambda cycle: progress(cycle, end))
        player.run_until(wanted.start)
        if screenshot:
            files[screenshot] = png_bytes(machine.screenshot(raw=wanted.raw))
        if gif:
            files[gif] = gif_bytes(player.film(wanted.length))
    write_outputs(files)
    return [output.path for output in files]


def _output(path: Path | None, suffix: str, kind: Kind, force: bool) -> Output | None:
    if path is None:
        return None
    if path.suffix.lower() != suffix:  # so never the disc itself
        raise UsageError(
            f"this would be a {suffix[1:].upper()} picture",
            file=path,
            remedy=f"Give it a name that ends in {suffix}.",
        )
    output = Output(path, kind, force)
    output.check()
    return output
