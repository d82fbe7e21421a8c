"""Terrain tiles: SRTM's .hgt, and GeoTIFF in degrees."""

import io
import math
import re
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.formats.archives import Unpacked
from hairpin.track.importing.rounding import METRES_PER_DEGREE

_TIFF = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_CORNER = re.compile(r"([NS])(\d\d)_?([EW])(\d\d\d)", re.IGNORECASE)
_HGT_VOID = -32768
_PIXEL_SCALE, _TIE_POINTS, _MATRIX, _GEO_KEYS, _NO_DATA = 33550, 33922, 34264, 34735, 42113
_MODEL_KEY, _GEOGRAPHIC = 1024, 2
_RASTER_KEY, _PIXEL_IS_POINT = 1025, 2
_VERTICAL_UNIT_KEY, _FEET = 4099, (9002, 9003)
_DRY_LAND = (-1_500, 30_000)
"""In metres or in feet. A height outside these is a void that the file does not declare."""
_FAULTS = (OSError, ValueError, TypeError, LookupError, ArithmeticError, RuntimeError, struct.error)
_IN_DEGREES = "Convert it: gdalwarp -t_srs EPSG:4326 IN.tif OUT.tif."


@dataclass(frozen=True, eq=False)
class Tile:
    """Heights on a grid of degrees."""

    heights: NDArray[Any]
    """Rows run along parallels."""
    first: tuple[float, float]
    """The longitude and latitude of the first height."""
    step: tuple[float, float]
    """The degrees from one column to the next, and from one row to the next."""
    void: float
    unit: float = 1.0

    @property
    def spacing(self) -> float:
        """The metres between its rows."""
        return abs(self.step[1]) * METRES_PER_DEGREE

    @property
    def extent(self) -> str:
        """What it covers, in words."""
        last = np.add(self.first, np.multiply(self.step, np.subtract(self.heights.shape[::-1], 1)))
        (west, east), (south, north) = np.sort([self.first, last], axis=0).T
        return f"latitudes {south:.3f} to {north:.3f} and longitudes {west:.3f} to {east:.3f}"

    def heights_at(self, places: Floats) -> Floats:
        """Metres at rows of longitude and latitude, or NaN off the tile and in its voids."""
        offsets = places[:, :2] - self.first
        offsets[:, 0] = (offsets[:, 0] + 1) % 360 - 1
        at, size = offsets / self.step, np.array(self.heights.shape[::-1])
        is_inside = ((at > -1) & (at < size)).all(axis=1)
        at = np.clip(at, 0, size - 1)
        corner = np.minimum(at.astype(int), size - 2)
        total = np.zeros(len(places))
        for shift in (0, 0), (0, 1), (1, 0), (1, 1):
            column, row = (corner + shift).T
            found = self.heights[row, column].astype(float)
            found[(found == self.void) | (found != np.clip(found, *_DRY_LAND))] = math.nan
            total += found * (1 - np.abs(at - corner - shift)).prod(axis=1)
        return np.where(is_inside, total * self.unit, math.nan)


def read_tile(file: Unpacked) -> Tile | None:
    """None if the file is not a terrain tile."""
    if file.data.startswith(_TIFF):
        return _read_geotiff(file.data)
    return _read_hgt(file) if file.name.lower().endswith(".hgt") else None


def _read_hgt(file: Unpacked) -> Tile:
    """A square degree with no header. Only its name says where it is."""
    side = math.isqrt(len(file.data) // 2)
    if side < 2 or 2 * side * side != len(file.data) or (side - 1) % 60:
        raise HairpinError(
            f"it has {len(file.data):,} bytes, which is not a whole SRTM tile",
            remedy="Download it again.",
        )
    if not (corner := _CORNER.search(file.name.rpartition("/")[2])):
        raise HairpinError(
            "an SRTM tile's name says where it is, and this one's does not",
            remedy="Give it back its name, such as N50E005.hgt.",
        )
    south = int(corner[2]) * (-1 if corner[1].upper() == "S" else 1)
    west = int(corner[4]) * (-1 if corner[3].upper() == "W" else 1)
    heights = np.frombuffer(file.data, ">i2").reshape(side, side)
    return Tile(heights, (west, south + 1), (1 / (side - 1), -1 / (side - 1)), _HGT_VOID)


def _read_geotiff(data: bytes) -> Tile:
    import tifffile

    tifffile.logger().disabled = True  # It would print its own account of any damage
    try:
        with tifffile.TiffFile(io.BytesIO(data)) as file:
            page = file.pages.first
            limits.refuse_beyond(
                max(page.size, math.prod(page.chunks)), limits.MAX_TILE_CELLS, "heights"
            )
            if page.ndim != 2 or page.bitspersample <= 8 or min(page.shape) < 2:
                raise HairpinError(
                    "it is a picture, and does not hold heights",
                    remedy="Download the elevation data, not a shaded or coloured view of it.",
                )
            heights = page.asarray()  # First, so that a file that is cut short is called damaged
            tags = {tag.code: tag.value for tag in page.tags}
            entries = np.reshape(tags.get(_GEO_KEYS, ()), (-1, 4))[1:]
            keys = {key: value for key, place, _, value in entries.tolist() if not place}
            first, step = _placing(tags, keys)
            void = float(str(tags.get(_NO_DATA, _HGT_VOID)).strip("\0 "))
            unit = 0.3048 if keys.get(_VERTICAL_UNIT_KEY) in _FEET else 1.0
            return Tile(heights, first, step, void, unit)
    except _FAULTS as error:
        raise HairpinError(
            f"it is a damaged TIFF ({error})", remedy="Download it again."
        ) from error


def _placing(
    tags: dict[int, Any], keys: dict[int, int]
) -> tuple[tuple[float, float], tuple[float, float]]:
    """The middle of the first pixel, and the size of each."""
    if _PIXEL_SCALE in tags and _TIE_POINTS in tags:
        across, down = tags[_PIXEL_SCALE][0], -tags[_PIXEL_SCALE][1]
        column, row, _, x, z = tags[_TIE_POINTS][:5]
        x, z = x - column * across, z - row * down
    elif _MATRIX in tags and not (tags[_MATRIX][1] or tags[_MATRIX][4]):
        across, x, down, z = (tags[_MATRIX][index] for index in (0, 3, 5, 7))
    else:
        raise HairpinError(
            "it does not say where on the Earth it is", remedy="Export it as a GeoTIFF."
        )
    is_global = abs(x) <= 361 and abs(z) <= 91 and 0 < across < 1 and 0 < abs(down) < 1
    if keys.get(_MODEL_KEY, _GEOGRAPHIC) != _GEOGRAPHIC or not is_global:
        raise HairpinError(
            "its grid is not in degrees of latitude and longitude", remedy=_IN_DEGREES
        )
    half = 0.0 if keys.get(_RASTER_KEY) == _PIXEL_IS_POINT else 0.5
    return (x + half * across, z + half * down), (across, down)
