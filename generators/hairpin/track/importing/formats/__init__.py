"""One reader for each format. Each gives a `Drawing`; `detect.read_drawing` picks the reader."""

KNOWN_FORMATS = (
    "Import a map (GeoJSON, OpenStreetMap, KML), a log (GPX, TCX, FIT, VBO, NMEA, CSV) or an SVG "
    "drawing."
)
