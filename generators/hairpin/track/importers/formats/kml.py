"""KML, and its zipped form KMZ: paths and tracks are lines, and pins are landmarks."""

import io
import math
import re
import zipfile
import zlib

from hairpin.errors import HairpinError
from hairpin.track.fit.polyline import Floats
from hairpin.track.importers import limits
from hairpin.track.importers.drawing import (
    HEIGHT,
    Drawing,
    Landmark,
    Line,
    Rank,
    Units,
    as_points,
)
from hairpin.track.importers.formats.tags import is_pit_name
from hairpin.track.importers.formats.xml_nodes import Node, read_nodes


def unzip_kmz(data: bytes) -> bytes:
    """The main KML file of an archive."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(".kml") and "__MACOSX" not in member.filename
            ]
            if not members:
                raise HairpinError(
                    "it is a zip archive with no KML file in it",
                    remedy="Unzip it, or save a spreadsheet as CSV.",
                )
            member = min(members, key=lambda member: member.filename.lower() != "doc.kml")
            limits.refuse_beyond(member.file_size, limits.MAX_BYTES, "bytes once unzipped")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("a KMZ must use the usual compression, deflate")
            with archive.open(member) as file:
                return file.read(member.file_size + 1)  # Never more than it owns up to
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise HairpinError(
            f"it cannot be unzipped ({error})", remedy="Export it again, or as plain KML."
        ) from error


def read_kml(data: bytes) -> Drawing:
    """A polygon is used only if no path makes a loop."""
    drawing = Drawing(Units.DEGREES)
    for node in read_nodes(data, {"placemark"}):
        if node.tag == "placemark":
            _read_placemark(node, drawing)
        else:
            document = next(node.descendants("document"), node)
            drawing.name = document.text_of("name")
            author = next(document.descendants("author"), None)
            drawing.credit = author.text_of("name") if author else ""
    return drawing


def _read_placemark(placemark: Node, drawing: Drawing) -> None:
    name = placemark.text_of("name")
    for shape in placemark.descendants("point", "linestring", "linearring", "track"):
        points = _points(shape)
        if shape.text_of("altitudemode").lower() == "relativetoground":
            points[:, HEIGHT] = math.nan
        if shape.tag != "point":
            rank = Rank.POSSIBLE if shape.tag == "linearring" else Rank.TRACK
            drawing.add(Line(points, name, rank, is_pit_lane=is_pit_name(name)))
        elif name and len(points):
            drawing.landmarks.append(Landmark(name, *points[0, :HEIGHT]))


def _points(shape: Node) -> Floats:
    rows = []
    for node in shape.descendants("coordinates", "coord"):
        most = 3 * limits.MAX_POINTS
        size = len(node.text.replace(",", " ").split(maxsplit=most))
        limits.refuse_beyond(size / 3, limits.MAX_POINTS, "points", node.line)
        for words in _tuples(node):
            if not 2 <= len(words) <= 3:
                raise HairpinError(
                    f"{','.join(words)[:60]!r} is not longitude,latitude or with a height added",
                    line=node.line,
                    remedy="Write decimal points, commas within a place and spaces between places.",
                )
            numbers = [node.number(word, "a coordinate") for word in words]
            rows.append([*numbers, math.nan][:3])
    return as_points(rows, Units.DEGREES, shape.line)


def _tuples(node: Node) -> list[list[str]]:
    text = re.sub(" ?, ?", ",", " ".join(node.text.split()))
    places = [place.rstrip(",").split(",") for place in text.split()]
    if "." not in text or all(2 <= len(place) <= 3 for place in places):
        return places
    # Some files put only spaces, or only commas, between all their numbers.
    words = [word for place in places for word in place]
    opening = [node.number(word, "a coordinate") for word in words[:12]]
    size = 2 if len(words) > 3 and max(opening[::2]) - min(opening[::2]) < 0.5 else 3
    regrouped = [words[first : first + size] for first in range(0, len(words), size)]
    is_uniform = len({len(place) for place in places}) == 1
    return regrouped if is_uniform and len(words) % size == 0 else places
