"""Choosing a file's reader by what is in it, since names are often wrong."""

import json
from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.track.importers import limits
from hairpin.track.importers.drawing import Drawing
from hairpin.track.importers.formats.geojson import read_json
from hairpin.track.importers.formats.gpx import read_gpx
from hairpin.track.importers.formats.kml import read_kml, unzip_kmz
from hairpin.track.importers.formats.osm import read_osm
from hairpin.track.importers.formats.svg import read_svg
from hairpin.track.importers.formats.table import read_table
from hairpin.track.importers.formats.xml_nodes import root_tag

_XML_READERS = {"gpx": read_gpx, "kml": read_kml, "osm": read_osm, "svg": read_svg}
_TABLE_SUFFIXES = {".csv", ".tsv", ".txt"}
_STRUCTURED_SUFFIXES = {".geojson", ".gpx", ".json", ".kml", ".kmz", ".osm", ".svg", ".xml"}
_KNOWN = "Import a GeoJSON, OSM XML, GPX, KML, KMZ, CSV or SVG file."


def read_drawing(path: Path, columns: tuple[str, ...] = ()) -> Drawing:
    """Read any importable file. `columns` stands in for a table's headings."""
    if path.is_file():
        limits.refuse_beyond(path.stat().st_size, limits.MAX_BYTES, "bytes")
    data = read_bytes(path)
    suffix = path.suffix.lower()
    if data.startswith(b"PK\x03\x04"):
        data = unzip_kmz(data)
    opening = data[:4096].decode(json.detect_encoding(data), errors="replace").lstrip()
    if not opening and len(data) <= 4096:
        raise HairpinError("it is empty", remedy=_KNOWN)
    if "\0" in opening:
        raise HairpinError("it is not a text file", remedy=_KNOWN)
    if opening.startswith("<"):
        root = root_tag(data)
        if root not in _XML_READERS:
            raise HairpinError(f"it is XML of an unknown kind, <{root[:40]}>", remedy=_KNOWN)
        return _XML_READERS[root](data)
    if opening.startswith("{") or (opening.startswith("[") and suffix not in _TABLE_SUFFIXES):
        return read_json(data)
    if suffix in _STRUCTURED_SUFFIXES:
        raise HairpinError(
            f"it starts with {opening[:30]!r}, as no {suffix} file does",
            line=1,
            remedy="Remove whatever comes before the data, or export it again.",
        )
    return read_table(data, columns)
