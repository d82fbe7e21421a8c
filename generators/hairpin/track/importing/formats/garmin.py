"""Garmin's two formats, which most sports watches and cycle computers write: TCX and FIT."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from typing import Any

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Fix, Landmark, Line, Units, as_points
from hairpin.track.importing.formats.columns import SEMICIRCLE
from hairpin.track.importing.formats.xml_nodes import Node, read_nodes

_FIT_MESSAGES = {"record", "gps_metadata", "course", "course_point"}


def read_tcx(text: str) -> Drawing:
    """Each activity or course is a line, whose laps are joined. Course points are landmarks."""
    drawing = Drawing(Units.DEGREES)
    fixes: list[Fix] = []
    wanted = {"trackpoint", "coursepoint", "activity", "course"}
    for node in read_nodes(text, wanted, drawing.mark_cut_off):
        if node.tag not in ("trackpoint", "coursepoint"):
            points = as_points(fixes, Units.DEGREES)
            drawing.add(Line(points, node.text_of("name"), is_driven=node.tag != "course"))
            fixes = []
        elif fix := _tcx_fix(node):
            if node.tag == "trackpoint":
                fixes.append(fix)
            elif name := node.text_of("name"):
                drawing.landmarks.append(Landmark(name, *fix[:2]))
    return drawing


def _tcx_fix(point: Node) -> Fix | None:
    """None until the receiver has found its satellites."""
    position = next(point.descendants("position"), point)
    x, z = position.text_of("longitudedegrees"), position.text_of("latitudedegrees")
    if not (x and z):
        return None
    height = point.number(point.text_of("altitudemeters") or "nan", "the altitude")
    return point.number(x, "the longitude"), point.number(z, "the latitude"), height


def is_fit(data: bytes) -> bool:
    """Whether these bytes start with a FIT header."""
    return data[8:12] == b".FIT" and data[0] < ord(" ")


def read_fit(data: bytes) -> Drawing:
    """An activity or a course. A camera's own fixes are used if there are more of them."""
    limits.refuse_beyond(len(data), limits.MAX_FIT_BYTES, "bytes")
    drawing = Drawing(Units.DEGREES)
    fixes: dict[str, list[Fix]] = {"record": [], "gps_metadata": []}
    is_course = False
    for kind, fields in _fit_messages(data, drawing):
        x, z, name = (fields.get(key) for key in ("position_long", "position_lat", "name"))
        height = fields.get("enhanced_altitude", fields.get("altitude"))
        if kind == "course":
            drawing.name, is_course = str(name or ""), True
        elif isinstance(x, int) and isinstance(z, int):
            height = height if isinstance(height, int | float) else math.nan
            if kind in fixes:
                fixes[kind].append((x * SEMICIRCLE, z * SEMICIRCLE, height))
            elif name:
                drawing.landmarks.append(Landmark(str(name), x * SEMICIRCLE, z * SEMICIRCLE))
    points = as_points(max(fixes.values(), key=len), Units.DEGREES)
    drawing.add(Line(points, is_driven=not is_course))
    return drawing


def _fit_messages(data: bytes, drawing: Drawing) -> Iterator[tuple[str, dict[str, Any]]]:
    import fitdecode

    frames = fitdecode.FitReader(
        io.BytesIO(data),
        processor=None,
        check_crc=fitdecode.CrcCheck.RAISE,
        error_handling=fitdecode.ErrorHandling.IGNORE,
    )
    try:
        with frames, warnings.catch_warnings(action="ignore"):
            for frame in frames:
                if isinstance(frame, fitdecode.FitDataMessage) and frame.name in _FIT_MESSAGES:
                    known = (field for field in frame.fields if field.value is not None)
                    yield frame.name, {field.name: field.value for field in known}
    except fitdecode.FitEOFError:
        drawing.mark_cut_off()
    except fitdecode.FitCRCError:
        drawing.notes.append("its checksum is wrong, so some of its positions may be too")
    except (
        fitdecode.FitError,
        struct.error,
        AssertionError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:  # The library meets damage in all these ways
        raise HairpinError(
            f"it is a damaged FIT file ({error})", remedy="Export it again, or as GPX."
        ) from error
