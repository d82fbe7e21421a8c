"""From a map, drawing or log of a real circuit to a track. `importer.import_track` does it all."""

SUFFIXES = frozenset(
    {".csv", ".geojson", ".gpx", ".json", ".kml", ".kmz", ".osm", ".svg", ".tsv", ".txt", ".xml"}
)
"""How the names of importable files end, in lower case."""
