"""Booting a disc with no window, for a screenshot or a GIF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from hairpin.emulator.beebium import NETWORK_NOTICE
from hairpin.emulator.boot import boot, choose_emulator
from hairpin.emulator.image import read_image
from hairpin.emulator.recording import KeyPress, Player, gif_bytes, png_bytes
from hairpin.errors import UsageError
from hairpin.files import write_atomically


@dataclass(frozen=True)
class Capture:
    """What to take, and when. Times are cycles; the screenshot is of the GIF's first moment."""

    screenshot: Path | None
    gif: Path | None
    start: int
    length: int
    presses: Sequence[KeyPress] = ()
    raw: bool = False


def capture(
    disc: Path,
    wanted: Capture,
    model: str,
    emulator: str | None,
    notify: Callable[[str], None],
    progress: Callable[[int, int], None],
) -> list[Path]:
    """Boot a copy of a disc, write the pictures asked for, and return their paths."""
    for path, suffix in ((wanted.screenshot, ".png"), (wanted.gif, ".gif")):
        if path is not None and path.suffix.lower() != suffix:  # so never the disc itself
            raise UsageError(
                f"this would be a {suffix[1:].upper()} picture",
                file=path,
                remedy=f"Give it a name that ends in {suffix}.",
            )
    image = read_image(disc)
    emulator = choose_emulator(model, emulator)
    if emulator == "beebium":
        notify(NETWORK_NOTICE)
    end = wanted.start + (wanted.length if wanted.gif else 0)
    files = {}
    with boot(image, model, emulator=emulator) as machine:
        player = Player(machine, wanted.presses, lambda cycle: progress(cycle, end))
        player.run_until(wanted.start)
        if wanted.screenshot:
            files[wanted.screenshot] = png_bytes(machine.screenshot(raw=wanted.raw))
        if wanted.gif:
            files[wanted.gif] = gif_bytes(player.film(wanted.length))
    for path, data in files.items():
        write_atomically(path, data)
    return list(files)
