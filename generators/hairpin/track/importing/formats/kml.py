"""KML, and its zipped form KMZ: paths and tracks are lines, and pins are landmarks."""

import math
import re
from urllib.parse import unquote

from hairpin.errors import HairpinError
from hairpin.files import decode_text
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import (
    HEIGHT,
    Drawing,
    Landmark,
    Line,
    Rank,
    Units,
    as_points,
)
from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.formats.archives import Unpacked
from hairpin.track.importing.formats.xml_nodes import Node, read_nodes
from hairpin.track.importing.vocabulary import is_pit_name


def read_kml(text: str, file: Unpacked) -> Drawing:
    """A polygon is used only if no path makes a loop. Links to files beside it are followed."""
    drawing = Drawing(Units.DEGREES)
    links = [(file, link) for link in _read_document(text, drawing)]
    seen, size = {file.name}, len(text)
    for count, (holder, link) in enumerate(links, 1):  # Which grows as linked files are read
        limits.refuse_beyond(count, limits.MAX_LINKS, "links")
        linked = holder.linked(unquote(link).replace("\\", "/"))
        if linked is None:
            drawing.lack(
                f"it links to {link[:200]!r}, which is not in its own folder or archive",
                "If the circuit is there, fetch that file and import it.",
            )
        elif linked.name not in seen or linked.fetch is not holder.fetch:
            seen.add(linked.name)
            size += len(linked.data)
            limits.refuse_beyond(size, limits.MAX_BYTES, "bytes with the files that it links to")
            try:
                further = _read_document(decode_text(linked.data).text, drawing)
            except HairpinError as error:
                cause = f"in {link[:200]!r}, which it links to, {error.cause}"
                raise HairpinError(cause, remedy=error.remedy) from error
            links += [(linked, link) for link in further]
    return drawing


def _read_document(text: str, drawing: Drawing) -> list[str]:
    """Add a file's placemarks to the drawing, and give its links."""
    links = []
    for node in read_nodes(text, {"placemark", "networklink"}, drawing.mark_cut_off):
        if node.tag == "placemark":
            _read_placemark(node, drawing)
        elif node.tag == "networklink":
            links += [link.text for link in node.descendants("href")]
        else:
            document = next(node.descendants("document"), node)
            author = next(document.descendants("author"), None)
            drawing.name = drawing.name or document.text_of("name")
            drawing.credit = drawing.credit or (author.text_of("name") if author else "")
    return links


def _read_placemark(placemark: Node, drawing: Drawing) -> None:
    name = placemark.text_of("name")
    # A log's tracks are joined, as a GPX track's segments are.
    logs = list(placemark.descendants("multitrack")) or placemark.descendants("track")
    for shape in (*placemark.descendants("point", "linestring", "linearring"), *logs):
        points = _points(shape)
        if shape.text_of("altitudemode").lower() == "relativetoground":
            points[:, HEIGHT] = math.nan
        if shape.tag != "point":
            rank = Rank.POSSIBLE if shape.tag == "linearring" else Rank.TRACK
            is_driven = shape.tag.endswith("track")
            drawing.add(
                Line(points, name, rank, is_pit_lane=is_pit_name(name), is_driven=is_driven)
            )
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
