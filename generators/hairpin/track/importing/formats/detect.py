"""Choosing a file's reader by what is in it, since names are often wrong."""

from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.files import decode_text, read_bytes
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing
from hairpin.track.importing.formats import KNOWN_FORMATS, archives, garmin, nmea, vbo
from hairpin.track.importing.formats.geojson import read_json
from hairpin.track.importing.formats.gpx import read_gpx
from hairpin.track.importing.formats.kml import read_kml
from hairpin.track.importing.formats.osm import read_osm
from hairpin.track.importing.formats.svg import read_svg
from hairpin.track.importing.formats.table import read_table
from hairpin.track.importing.formats.xml_nodes import root_tag

_XML_READERS = {
    "gpx": read_gpx,
    "osm": read_osm,
    "svg": read_svg,
    "trainingcenterdatabase": garmin.read_tcx,
}
_TABLE_SUFFIXES = {".csv", ".tsv", ".txt"}
_STRUCTURED_SUFFIXES = {".geojson", ".gpx", ".json", ".kml", ".kmz", ".osm", ".svg", ".tcx", ".xml"}
_OPENING = 65_536


def read_file(path: Path) -> archives.Unpacked:
    """What a file holds, once it is unzipped."""
    if path.is_file():
        limits.refuse_beyond(path.stat().st_size, limits.MAX_BYTES, "bytes")
    return archives.unpack(read_bytes(path, limits.MAX_BYTES), path)


def read_drawing(path: Path, columns: tuple[str, ...] = ()) -> Drawing:
    """Read any importable file. `columns` stands in for a table's headings."""
    return drawing_in(read_file(path), columns)


def drawing_in(contents: archives.Unpacked, columns: tuple[str, ...]) -> Drawing:
    """The same, of a file that has been read."""
    drawing = _read(contents, columns)
    if contents.is_cut_off and not drawing.is_cut_off:
        drawing.mark_cut_off()
    return drawing


def _read(contents: archives.Unpacked, columns: tuple[str, ...]) -> Drawing:
    if garmin.is_fit(contents.data):
        return garmin.read_fit(contents.data)
    # A logger that loses power leaves the rest of its file's space as zeros.
    text = decode_text(contents.data).text.rstrip("\0\x1a")
    opening = text[:_OPENING].lstrip()
    suffix = Path(contents.name).suffix.lower()
    if not opening and len(text) <= _OPENING:
        raise HairpinError("it is empty", remedy=KNOWN_FORMATS)
    if not opening.startswith(("<", "{")) and nmea.is_nmea(opening):
        return nmea.read_nmea(text)
    if "\0" in opening[:4096] or not any(" " <= each <= "~" for each in opening[:4096] or " "):
        raise HairpinError("it is not a text file", remedy=KNOWN_FORMATS)
    if opening.startswith("<"):
        root = root_tag(text)
        if root == "kml":
            return read_kml(text, contents)
        if root not in _XML_READERS:
            raise HairpinError(f"it is XML of an unknown kind, <{root[:40]}>", remedy=KNOWN_FORMATS)
        return _XML_READERS[root](text)
    if vbo.is_vbo(opening):
        return vbo.read_vbo(text)
    if opening.startswith("{") or (opening.startswith("[") and suffix not in _TABLE_SUFFIXES):
        return read_json(text)
    if suffix in _STRUCTURED_SUFFIXES:
        raise HairpinError(
            f"it starts with {opening[:30]!r}, as no {suffix} file does",
            line=1,
            remedy="Remove whatever comes before the data, or export it again.",
        )
    return read_table(text, columns)
