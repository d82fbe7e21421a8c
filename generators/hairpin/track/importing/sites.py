"""Laying a drawing out flat in metres. Places far apart on the globe get a map each."""

from dataclasses import dataclass, replace

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.cleaning import without_strays
from hairpin.track.importing.drawing import HEIGHT, Drawing, Landmark, Line, Units
from hairpin.track.importing.fit.polyline import Floats, as_complex, distances_along
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.rounding import find_rounding

_SITE_DEGREES = 0.3
_FAR_ORIGIN = 100_000
"""Metres beyond which a survey's own origin is given up for its first point."""
_RESIZING = (0.31, 30)
"""A scale in this range makes the circuit smaller or larger. Beyond it, it changes the unit."""


@dataclass(frozen=True)
class LocalGrid:
    """How a file's coordinates become metres east and north."""

    units: Units
    origin: tuple[float, float] = (0.0, 0.0)
    """In the file's own coordinates."""
    scale: float = 1.0
    is_mirrored: bool = False

    def flatten(self, points: Floats) -> Floats:
        """Convert rows of x and z, or of x, z and height."""
        flat = points.copy()
        if self.units is Units.DEGREES:
            from pymap3d import geodetic2enu

            longitude, latitude = self.origin
            east, north, _ = geodetic2enu(points[:, 1], points[:, 0], 0, latitude, longitude, 0)
            flat[:, 0], flat[:, 1] = east, north
        else:
            flat[:, :HEIGHT] = (points[:, :HEIGHT] - self.origin) * self.scale
        if self.units is Units.METRES:
            flat[:, HEIGHT:] *= self.scale
        if self.is_mirrored:
            flat[:, 1] *= -1
        return flat

    def in_degrees(self, points: Floats) -> Floats:
        """Longitudes and latitudes, from rows of x and z on a grid whose units are degrees."""
        from pymap3d import enu2geodetic

        north = points[:, 1] * (-1 if self.is_mirrored else 1)
        latitude, longitude, _ = enu2geodetic(points[:, 0], north, 0, *self.origin[::-1], 0)
        return np.column_stack([longitude, latitude])


@dataclass(frozen=True)
class Site:
    """The lines and landmarks of one place, in metres."""

    frame: LocalGrid
    lines: list[Line]
    landmarks: list[Landmark]
    grid: float = 0.0
    """The metres that its coordinates are rounded to, if that is enough to matter."""


def lay_out(drawing: Drawing, options: ImportOptions) -> list[Site]:
    """A drawing with no scale gets a rough one from the lap's length, enough to find loops by."""
    lines = [without_strays(line, drawing) for line in drawing.lines]
    lines = [line for line in lines if len(line.points) > 1]
    if not lines:
        raise HairpinError(
            "; ".join(["it has no lines", *drawing.notes]),
            remedy="Export the circuit as a track, route, path or way, with its points.",
        )
    mirror = bool(drawing.is_mirrored if options.mirror is None else options.mirror)
    x, z = map(float, lines[0].points[0, :HEIGHT])
    if drawing.units is Units.DEGREES:
        return _sites_on_the_globe(lines, drawing.landmarks, mirror)
    if drawing.units is Units.METRES:
        # Laps are found by distances in true metres, so a change of unit cannot wait.
        unit = 1.0 if _RESIZING[0] < options.scale < _RESIZING[1] else options.scale
        origin = (x, z) if max(abs(x), abs(z)) * unit > _FAR_ORIGIN else (0.0, 0.0)
        frame = LocalGrid(Units.METRES, origin, unit, mirror)
    elif options.length is None:
        raise HairpinError(
            "a drawing has no scale",
            remedy="Give the lap's length in metres: hairpin track import FILE --length 3900.",
        )
    else:
        frame = LocalGrid(Units.UNKNOWN, (x, z), _rough_scale(lines, options.length), mirror)
    return [_site(frame, lines, drawing.landmarks)]


def _rough_scale(lines: list[Line], lap_length: float) -> float:
    best = min(line.rank for line in lines)
    likely = [line.points for line in lines if line.rank == best]
    longest = max(distances_along(points)[-1] for points in likely)
    across = np.hypot(*np.ptp(np.vstack(likely)[:, :HEIGHT], axis=0))
    # If the lap is in pieces, the size of the whole is a better guide than the longest of them.
    return lap_length / max(float(longest), 2 * float(across), 1e-9)


def _sites_on_the_globe(lines: list[Line], landmarks: list[Landmark], mirror: bool) -> list[Site]:
    sites: list[Site] = []
    marks = np.array([complex(mark.x, mark.z) for mark in landmarks])
    starts = np.array([as_complex(line.points[:1])[0] for line in lines])
    waiting = np.ones(len(lines), dtype=bool)
    while waiting.any():
        limits.refuse_beyond(len(sites) + 1, limits.MAX_SITES, "separate places")
        centre = starts[waiting.argmax()]
        here, marked = (
            np.hypot(((places - centre).real + 180) % 360 - 180, (places - centre).imag)
            < _SITE_DEGREES
            for places in (starts, marks)
        )
        sites.append(
            _site(
                LocalGrid(
                    Units.DEGREES, (float(centre.real), float(centre.imag)), is_mirrored=mirror
                ),
                [lines[index] for index in np.flatnonzero(here & waiting)],
                [landmarks[index] for index in np.flatnonzero(marked)],
            )
        )
        waiting &= ~here
    return sites


def _site(frame: LocalGrid, lines: list[Line], landmarks: list[Landmark]) -> Site:
    ends = np.cumsum([len(line.points) for line in lines])
    points = np.vstack([line.points for line in lines])
    runs = np.split(frame.flatten(points), ends[:-1])
    metres = sum(distances_along(run)[-1] for run in runs)
    limits.refuse_beyond(metres / 1000, limits.MAX_METRES // 1000, "kilometres of line")
    if landmarks:
        places = frame.flatten(np.array([(mark.x, mark.z) for mark in landmarks]))
        landmarks = [
            replace(mark, x=x, z=z) for mark, (x, z) in zip(landmarks, places, strict=True)
        ]
    flat = [replace(line, points=run) for line, run in zip(lines, runs, strict=True)]
    return Site(frame, flat, landmarks, find_rounding(points, frame.units, frame.scale))
