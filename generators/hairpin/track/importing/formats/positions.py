"""Turning a table's columns of numbers into a line, in the units that they must be in."""

import math
from collections.abc import Callable

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importing.drawing import Drawing, Line, Units, as_points
from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.formats.columns import ARC_MINUTE, DEGREES_AND_MINUTES, SEMICIRCLE

_NARROWEST, _THINNEST = 16.0, 20
"""No lap is under this many metres across while it is this many times as long."""
_WIDEST_IN_DEGREES = 0.2
_WIDEST_IN_RADIANS = 0.001
"""Across 6 km of the Earth. As degrees it would be 110 m, off the coast of Africa."""


def in_degrees(
    values: dict[str, Floats], unit: float | None, advice: Callable[[str], str], drawing: Drawing
) -> None:
    """Convert the "lat" and "lon" columns. `advice` gives the flag that would name a unit."""
    lat, lon = values["lat"], values["lon"]
    sizes = np.abs(lat[np.isfinite(lat) & (lat != 0)])
    usual = float(np.median(sizes)) if len(sizes) else 0.0
    if unit is None and usual > 90:
        choices = {"ddmm": "5230.6 for 52°30.6'", "minutes": "minutes of arc"}
        if usual > 9000:
            choices = {"e7": "ten-millionths of a degree", "e6": "millionths"}
            choices["semicircles"] = "Garmin's semicircles"
        first, *others = choices
        raise HairpinError(
            f"its latitudes are near {usual:,.0f}, so they are not degrees",
            remedy=f"Name their unit. For {choices[first]}, add {advice(first)}; in place of "
            f"{first}, write {' or '.join(f'{name} for {choices[name]}' for name in others)}.",
        )
    is_tiny = max(spread(lat[lat != 0]), spread(lon[lat != 0])) < _WIDEST_IN_RADIANS
    if unit is None and is_tiny and 0 < usual < math.pi / 2:
        drawing.notes.append("its latitudes and longitudes were taken for radians")
        unit = 180 / math.pi
    if unit == ARC_MINUTE:
        drawing.notes.append("east was taken as positive; if west is, as on a VBOX, add --mirror")
    for role in ("lat", "lon"):
        if unit == DEGREES_AND_MINUTES:
            minutes = np.fmod(values[role], 100)
            values[role] = (values[role] - minutes) / 100 + minutes / 60
        else:
            values[role] = values[role] * (unit or 1.0)


def implied_unit(heading: str, lat: Floats, has_hemispheres: bool) -> float | None:
    """The unit of a latitude that is too large for degrees, where a convention settles it."""
    sizes = np.abs(lat[np.isfinite(lat)])
    if not len(sizes) or np.median(sizes) <= 90:
        return None
    if heading.lower().endswith("position_lat"):
        return SEMICIRCLE  # A FIT file's own name for the column
    is_nmea = has_hemispheres and sizes.max() < 9000 and (sizes % 100 < 60).all()
    return DEGREES_AND_MINUTES if is_nmea else None


def turn_upright(values: dict[str, Floats]) -> bool:
    """If "y" is the height, as in most simulators, swap it with "z" and say that it was."""
    if "z" not in values:
        return False
    is_y_up = spread(values["y"]) < spread(values["z"]) / 2 < spread(values["x"]) * 10
    if is_y_up:
        values["y"], values["z"] = values["z"], values["y"]
    return is_y_up


def add_line(
    values: dict[str, Floats], lines: list[int], is_driven: bool, drawing: Drawing
) -> None:
    """`values` are in metres and degrees, and `lines` says where in the file each row is."""
    x, z = (values[role] for role in (("lon", "lat") if "lat" in values else ("x", "y")))
    half = np.isnan(x) != np.isnan(z)
    if half.any():
        line = lines[half.argmax()]
        raise HairpinError("this row has half a position", line=line, remedy="Mend or remove it.")
    known = ~np.isnan(x)
    if not known.any():
        raise HairpinError("it has headings, but no rows of coordinates")
    heights = values.get("height", values.get("z", np.full(len(x), math.nan)))
    if "lat" in values:
        drawing.units = Units.DEGREES
        wrong = (np.abs(x) > 360) | (np.abs(z) > 90)
        if wrong.any():
            first = wrong.argmax()
            as_points((x[first], z[first], 0), Units.DEGREES, lines[first])
    else:
        x, z = _settle_units(x, z, drawing)
        if drawing.units is Units.METRES and spread(z) < min(_NARROWEST, spread(x) / _THINNEST):
            raise HairpinError(
                f"its y varies by only {spread(z):.0f} m, so it seems to be the height",
                remedy="Export all three of x, y and z.",
            )
    widths = values.get("width", values.get("left", x * math.nan) + values.get("right", math.nan))
    widths = widths[known]
    given = widths[np.isfinite(widths)]
    drawing.add(
        Line(
            as_points(np.column_stack([x, z, heights])[known], drawing.units),
            is_driven=is_driven,
            width=float(np.median(given)) if len(given) else None,
            widths=widths if len(given) else None,
        )
    )


def spread(values: Floats) -> float:
    """From the least to the greatest of those that are known."""
    finite = values[np.isfinite(values)]
    return float(np.ptp(finite)) if len(finite) else 0.0


def could_be_degrees(x: Floats, z: Floats) -> bool:
    """Whether these are too close together to be a circuit's metres."""
    return max(spread(x), spread(z)) <= _WIDEST_IN_DEGREES and np.nanmax(np.abs([x, z])) <= 180


def _settle_units(x: Floats, z: Floats, drawing: Drawing) -> tuple[Floats, Floats]:
    """Tell metres from degrees in columns that are headed x and y, or not headed at all."""
    is_headed = drawing.units is Units.METRES
    if not could_be_degrees(x, z):
        drawing.units = Units.METRES
        if not is_headed:
            drawing.notes.append(
                "it has no headings, so its first two columns were taken for metres east and "
                "north (--columns says otherwise)"
            )
        return x, z
    drawing.units = Units.DEGREES
    if np.nanmax(np.abs(z)) > 90:
        return z, x
    if not is_headed and np.nanmax(np.abs(x)) <= 90:
        raise HairpinError(
            "it holds degrees, but has no headings to say whether latitude comes first",
            remedy="Add --columns lat,lon or --columns lon,lat.",
        )
    drawing.notes.append("x and y were taken for longitude and latitude")
    return x, z
