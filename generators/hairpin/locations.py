"""Where the bundled source, tracks and tables are, in a checkout or an installed wheel."""

import tomllib
from functools import cache
from pathlib import Path

PACKAGE_FOLDER = Path(__file__).resolve().parent

_PACKAGED = PACKAGE_FOLDER / "_data"
_ROOT = _PACKAGED if _PACKAGED.is_dir() else PACKAGE_FOLDER.parent.parent

ASM_FOLDER = _ROOT / "asm"
TRACKS_FOLDER = _ROOT / "tracks"
EXAMPLES_FOLDER = _ROOT / "examples"


@cache
def shared_figures() -> dict[str, int]:
    """The figures that Python and the bundled 6502 source both work with."""
    return tomllib.loads((ASM_FOLDER / "common/figures.toml").read_text(encoding="utf-8"))


TABLE_MODULES = ("hairpin.game.tables.screen", "hairpin.game.tables.tuning")
"""The modules that hand further tables to the registry, each as its `TABLES`."""


def bundled_tracks() -> list[Path]:
    """The bundled circuits, in the order of the disc's menu.

    Those named in `tracks/order.txt` come first, then the rest by name.
    """
    order = (TRACKS_FOLDER / "order.txt").read_text(encoding="utf-8").split()
    return sorted(
        TRACKS_FOLDER.glob("*.toml"),
        key=lambda path: (order.index(path.stem) if path.stem in order else len(order), path.stem),
    )
