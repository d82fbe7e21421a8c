"""The filters that read a project's files: `screen` for pictures, and `zx0` for anything."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import SupportsInt

from hairpin.build.source.filters import as_bytes
from hairpin.errors import HairpinError
from hairpin.files import read_bytes


def asset_filters(find: Callable[[str], Path | None]) -> dict[str, Callable[..., object]]:
    """The filters, given how to find a file by the name that INCBIN would use."""

    def found(name: str) -> Path:
        if (path := find(str(name))) is None:
            remedy = "Name it from asm/, or from the project's folder."
            raise HairpinError(f"there is no {name}", remedy=remedy)
        return path

    def screen(
        name: str,
        mode: int,
        palette: Sequence[int | str] | str | None = None,
        layout: str = "screen",
    ) -> bytes:
        from hairpin.build.assets.bitmaps import screen_bytes

        return screen_bytes(found(name), mode, palette, layout)

    def zx0(data: str | Iterable[SupportsInt], best: bool = False) -> bytes:
        from hairpin.build.assets.compression import compress

        return compress(
            read_bytes(found(data)) if isinstance(data, str) else as_bytes(data), best=best
        )

    return {"screen": screen, "zx0": zx0}
