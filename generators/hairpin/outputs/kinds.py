"""What the commands write, and how to know each without the journal.

Each must go on knowing the files that 0.1.0 wrote. A track file cannot be known by its
contents, since nothing in it shows whether it has been edited.
"""

import io
import math
import re
from typing import TYPE_CHECKING

from hairpin.outputs.rule import Kind

if TYPE_CHECKING:
    from PIL import Image

_SVG = b'<svg xmlns="http://www.w3.org/2000/svg" '
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_BARE_CENTRE_LINE = re.compile(rb"x_m,z_m,height_m\n(?:(?:-?\d+\.\d{3},){2}-?\d+\.\d{3}\n){2,}")
_TABLE_SOURCE = re.compile(
    rb"(?:\\.*\n)+\\  Generator: \w+ \(hairpin tables show.*\n(?:\\.*\n)+"
    rb"(?:\n\.\w+\n(?: EQU[BW] [\d, ]+\\ \d+\n)+){1,2}"
)


def _picture(data: bytes, file_format: str) -> "Image.Image | None":
    """A picture, unless it has the notes that a paint program or a camera adds."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data), formats=[file_format])
        is_bare = image.info.keys() <= {"version", "background", "loop", "duration", "extension"}
        return image.convert("RGB") if is_bare and image.width <= 2048 else None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None


def _is_poster(data: bytes) -> bool:
    if data.startswith(_SVG + b'width="1400" height="1050" viewBox="0 0 1400 1050" font-family='):
        return True
    image = _picture(data, "PNG")
    return bool(image and image.size == (1400, 1050) and image.getpixel((0, 0)) == (16, 22, 29))


def _is_plot(data: bytes) -> bool:
    if data.startswith(_SVG) and b">Error: entry less exact value</text>" in data:
        return True
    image = _picture(data, "PNG")
    colours = image.getcolors(4096) if image and image.size == (800, 560) else None
    return any(colour == (31, 95, 168) for _, colour in colours or ())


def _is_sheet(data: bytes) -> bool:
    image = _picture(data, "PNG")
    is_grid = image and image.width == 1960 and (image.height - 44) % 344 == 0
    return bool(image and is_grid and image.getpixel((0, 0)) == _WHITE)


def _has_bbc_colours(image: "Image.Image") -> bool:
    """Each channel is on or off, or has one of the shades that an emulator gives teletext."""
    levels = {level % 256 for level, count in enumerate(image.histogram()) if count}
    colours = [colour for _, colour in image.getcolors() or ()]
    return image.width >= 512 and len(levels) <= 5 and len(colours) > 1 and _BLACK in colours


def _is_screenshot(data: bytes) -> bool:
    image = _picture(data, "PNG")
    if image and image.size == (768, 576):
        return image.getpixel((0, 0)) == _BLACK
    return bool(image and _has_bbc_colours(image))


def _is_recording(data: bytes) -> bool:
    image = _picture(data, "GIF")
    return bool(image and _has_bbc_colours(image))


def _is_table_text(data: bytes) -> bool:
    return data.startswith(b"index,value,exact,error\n") or bool(_TABLE_SOURCE.fullmatch(data))


def _is_centre_line(data: bytes) -> bool:
    """A survey may have the same three columns, but not a point for each 4.6 m segment."""
    if data.startswith(b"x_m,z_m,height_m,heading_deg,section,line_m,"):
        return True
    if not _BARE_CENTRE_LINE.fullmatch(data):
        return False
    points = [[float(cell) for cell in row.split(b",")[:2]] for row in data.split()[1:]]
    steps = sorted(map(math.dist, points, points[1:]))
    return 4.4 < steps[len(steps) // 2] < 4.8


NEW_TRACK = Kind("a starter track")
GENERATED_TRACK = Kind("a generated track")
IMPORTED_TRACK = Kind("an imported track")
EXTRACTED_TRACK = Kind("a track from Revs")
TRANSFORMED_TRACK = Kind("a transformed track")
DRIVERS_VIEW = Kind("a driver's view")
TRACK_PICTURE = Kind("a track's picture", _is_poster)
CENTRE_LINE = Kind("a centre line", _is_centre_line)
TABLE = Kind("a table", _is_table_text)
TABLE_PLOT = Kind("a table's plot", _is_plot)
PROVING_SHEET = Kind("a sheet of screenshots", _is_sheet)
SCREENSHOT = Kind("a screenshot", _is_screenshot)
RECORDING = Kind("a recording", _is_recording)
DISASSEMBLY = Kind("a disassembly")
EXTRACTED_FILE = Kind("a file from a disc")
SAVED_TRACK = Kind("a track")
RAW_FILE = Kind("a built program")
