"""Reading a disc image that is about to go into an emulator."""

import contextlib
from pathlib import Path

from hairpin.beeb.disc import DiscError, parse_image
from hairpin.errors import HairpinError
from hairpin.files import read_bytes

_CATALOGUE_BYTES = 512
_LARGEST = 80 * 10 * 256
_FILE_COUNT = 0x105  # holds eight times the number of files


def read_image(path: Path) -> bytes:
    """Return a DFS image. Only what no emulator could boot is refused.

    A double-sided one is padded to its full length, by which `image_name` knows it.
    """
    image = read_bytes(path)
    sides = 2 if path.suffix.lower() == ".dsd" else 1
    if not _CATALOGUE_BYTES <= len(image) <= sides * _LARGEST:
        problem = f"it has {len(image):,} bytes, not {_CATALOGUE_BYTES} to {sides * _LARGEST:,}"
    elif image[_FILE_COUNT] % 8:
        problem = "it has no catalogue"
    else:
        return image.ljust(2 * _LARGEST, b"\0") if sides == 2 else image
    raise HairpinError(
        f"not a {('single', 'double')[sides - 1]}-sided DFS disc image: {problem}",
        file=path,
        remedy="Name an .ssd or .dsd file, such as one that `hairpin build` made.",
    )


def image_name(image: bytes) -> str:
    """A name that tells an emulator how many sides an image has."""
    if len(image) == _LARGEST:  # Either one side of 80 tracks, or two of 40
        with contextlib.suppress(DiscError):
            if [side.tracks for side in parse_image(image, double_sided=True)] == [40, 40]:
                return "disc.dsd"
    return "disc.dsd" if len(image) > _LARGEST else "disc.ssd"
