"""From a map, drawing or log of a real circuit to a track. `importer.import_track` does it all."""

import re
from pathlib import Path

from hairpin.files import decode_text

SUFFIXES = frozenset(
    {".csv", ".fit", ".geojson", ".gpx", ".gz", ".json", ".kml", ".kmz", ".nmea", ".osm", ".svg"}
    | {".svgz", ".tcx", ".tsv", ".txt", ".vbo", ".xml", ".zip"}
)
"""How the names of importable files usually end, in lower case."""

FORMATS = "GPX, TCX, FIT, VBO, NMEA, GeoJSON, OSM, KML, CSV or SVG"
"""What can be imported, for help and messages."""

_TRACK_FILE = re.compile(r"""(?im)(^|\r)[ \t]*(\[\[?[ \t"']*section|["']?section["' \t]*=)""")
_LARGEST_TRACK_FILE = 1_000_000


def bare_name(path: Path) -> str:
    """A file's name without its suffix, or without both if it is like `lap.gpx.gz`."""
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def is_circuit_file(path: Path) -> bool:
    """Whether a file is one to import, rather than a track's TOML.

    The importer goes by contents, so a file with an unusual name is one unless it has sections.
    """
    suffix = path.suffix.lower()
    if suffix == ".toml" or suffix in SUFFIXES:
        return suffix != ".toml"
    try:
        if not path.is_file():
            return False
        if path.stat().st_size > _LARGEST_TRACK_FILE:
            return True
        return not _TRACK_FILE.search(decode_text(path.read_bytes()).text)
    except OSError:
        return False  # Reading it as a track says why it cannot be read
