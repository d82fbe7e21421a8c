"""One reader for each format. Each gives a `Drawing`; `detect.read_drawing` picks the reader."""
