"""What to switch on: a model, the ROMs fitted to it, and the disc or tape that is in it."""

import base64
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hairpin.beeb.disc.images import kind_of, unwrapped
from hairpin.beeb.disc.model import SECTOR_BYTES, DiscError
from hairpin.beeb.disc.starting import tape_commands
from hairpin.beeb.disc.tape import read_tape
from hairpin.beeb.emulator import keys
from hairpin.beeb.emulator.image import image_name, read_image
from hairpin.beeb.emulator.models import DEFAULT_MODEL, MODELS
from hairpin.errors import HairpinError, UsageError
from hairpin.files import read_bytes

Source = bytes | str | os.PathLike[str]
"""An image, or its path."""

ROM_BYTES = 0x4000

JSBEEB_MODELS: dict[str, dict[str, Any]] = {
    "b": {"name": "B-DFS1.2"},
    "b-dfs090": {"name": "B-DFS0.9"},
    "b-1770": {"name": "B1770", "roms": ["os.rom", "BASIC.ROM", "b1770/dfs1770.rom"]},
    "b-adfs": {"name": "B1770"},
    "b-tube": {"name": "B-DFS1.2", "tube": True},
    "master": {"name": "Master", "isMaster": True},
}
_ADFS_KINDS = ("adf", "adl")
_ADFS_SECTORS = slice(0xFC, 0xFF)  # Where the free space map gives the disc's size
_ADFS_SIDE = 80 * 16


@dataclass(frozen=True)
class Setup:
    """A machine for jsbeeb, headless or in a page."""

    model: str = DEFAULT_MODEL
    image: bytes = b""
    kind: str | None = None
    """The image's usual suffix, with no dot. None leaves the machine empty."""
    roms: tuple[bytes, ...] = ()
    write_protect: bool = False

    @classmethod
    def of(
        cls,
        source: Source,
        model: str | None = None,
        roms: Iterable[Source] | Source = (),
        *,
        suffix: str = "",
    ) -> "Setup":
        """Read and check everything. `source` is a disc, a tape, or a ROM to fit first.

        `suffix` is that of the file that bytes came from, if it is known.
        """
        fitted = several(roms)
        image, kind = _medium(source, suffix)
        if kind is None:
            image, fitted = b"", [source, *fitted]
        model = model or ("master" if kind in _ADFS_KINDS else DEFAULT_MODEL)
        if model not in JSBEEB_MODELS:
            cause = f"jsbeeb has no {MODELS.get(model) or f'model {model!r}'}"
            raise UsageError(cause, remedy=f"Use one of: {', '.join(JSBEEB_MODELS)}.")
        if kind in _ADFS_KINDS and model != "master":
            raise UsageError(f"model {model} does not boot an ADFS disc", remedy="Use master.")
        return cls(model, image, kind, tuple(dict.fromkeys(map(_rom, fitted))))

    def to_json(self) -> dict[str, Any]:
        """The form that `js/beeb.js` reads."""
        typed = _tape_commands(self.image) if self.kind == "uef" else ""
        return {
            "model": {"isMaster": False, **JSBEEB_MODELS[self.model]},
            "image": base64.b64encode(self.image).decode(),
            "kind": self.kind,
            "roms": [base64.b64encode(rom).decode() for rom in self.roms],
            "writeProtect": self.write_protect,
            "typing": [[keys.position(key) for key in keys.keys_for(each)] for each in typed],
        }


def several(roms: Iterable[Source] | Source) -> list[Source]:
    """One path is not to be taken for its letters."""
    return [roms] if isinstance(roms, bytes | str | os.PathLike) else list(roms)


def _medium(source: Source, suffix: str) -> tuple[bytes, str | None]:
    """An image and its kind, which is None for a ROM."""
    path = None if isinstance(source, bytes) else Path(source)
    image = source if isinstance(source, bytes) else read_bytes(Path(source))
    suffix = path.suffix.lower() if path else suffix.lower()
    if suffix == ".rom" or (suffix in ("", ".bin") and _has_rom_header(image)):
        return image, None
    if suffix == ".bin":
        remedy = "Build it as a disc, with a name that ends in .ssd."
        raise HairpinError("a raw file that is no ROM cannot be started", file=path, remedy=remedy)
    try:
        image, inner = unwrapped(image, suffix)
        match kind_of(image):
            case "tape":
                _tape_commands(image)  # So that a saved state, which is a UEF too, is refused now
                return image, "uef"
            case "ADFS":
                return image, _adfs_kind(image, suffix)
    except DiscError as error:
        error.file = path
        raise
    image = read_image(path) if path and inner == suffix else image
    return image, image_name(image).partition(".")[2]


def _adfs_kind(image: bytes, suffix: str) -> str:
    sectors = int.from_bytes(image[_ADFS_SECTORS], "little")
    if len(image) % SECTOR_BYTES or not len(image) // SECTOR_BYTES <= sectors <= 2 * _ADFS_SIDE:
        raise DiscError("it is ADFS, but not the whole sectors of a floppy disc of up to 640K")
    if sectors > _ADFS_SIDE and suffix == ".adf":
        remedy = "If its tracks go from side to side in turn, as is usual, end its name in .adl."
        raise DiscError("it has two sides, and an .adf has one", remedy=remedy)
    return "adl" if sectors > _ADFS_SIDE else "adf"


def _tape_commands(image: bytes) -> str:
    return "".join(f"{line}\n" for line in tape_commands(read_tape(image).disc.files[0]))


def _rom(source: Source) -> bytes:
    path = None if isinstance(source, bytes) else Path(source)
    rom = source if isinstance(source, bytes) else read_bytes(Path(source))
    if not 0 < len(rom) <= ROM_BYTES:
        cause = f"a ROM has 1 to {ROM_BYTES:,} bytes, and this has {len(rom):,}"
        raise HairpinError(cause, file=path, remedy="Give each bank as a file of its own.")
    return rom


def _has_rom_header(image: bytes) -> bool:
    """The OS knows a ROM by its copyright string, which the eighth byte points to."""
    return 8 <= len(image) <= ROM_BYTES and image.startswith(b"\0(C)", image[7])
