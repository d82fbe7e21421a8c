"""Reading a disc image that is about to go into an emulator."""

from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.files import read_bytes

_CATALOGUE_BYTES = 512
_LARGEST = 80 * 10 * 256
_FILE_COUNT = 0x105  # holds eight times the number of files


def read_image(path: Path) -> bytes:
    """Return a single-sided DFS image. Only what no emulator could boot is refused."""
    image = read_bytes(path)
    if not _CATALOGUE_BYTES <= len(image) <= _LARGEST:
        problem = f"it has {len(image):,} bytes, not {_CATALOGUE_BYTES} to {_LARGEST:,}"
    elif image[_FILE_COUNT] % 8:
        problem = "it has no catalogue"
    else:
        return image
    raise HairpinError(
        f"not a single-sided DFS disc image: {problem}",
        file=path,
        remedy="Name an .ssd file, such as one that `hairpin build` made.",
    )
