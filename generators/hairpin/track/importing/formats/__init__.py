"""One reader for each format. Each gives a `Drawing`; `detect.read_drawing` picks the reader."""

from hairpin.track.importing import FORMATS

KNOWN_FORMATS = f"Import a map, a log or a drawing: {FORMATS}."
