"""What the commands write. Each replaces unasked only its own kind."""

from hairpin.outputs.rule import Kind

NEW_TRACK = Kind("a starter track")
GENERATED_TRACK = Kind("a generated track")
IMPORTED_TRACK = Kind("an imported track")
EXTRACTED_TRACK = Kind("a track from Revs")
TRANSFORMED_TRACK = Kind("a transformed track")
DRIVERS_VIEW = Kind("a driver's view")
TRACK_PICTURE = Kind("a track's picture")
CENTRE_LINE = Kind("a centre line")
TABLE = Kind("a table")
TABLE_PLOT = Kind("a table's plot")
PROVING_SHEET = Kind("a sheet of screenshots")
SCREENSHOT = Kind("a screenshot")
RECORDING = Kind("a recording")
DISASSEMBLY = Kind("a disassembly")
EXTRACTED_FILE = Kind("a file from a disc")
SAVED_TRACK = Kind("a track")
RAW_FILE = Kind("a built program")
