"""What the game can take. Lengths are in world units or segments unless they say otherwise."""

MIN_SEGMENTS = 300
"""A race from pole position hangs the game on a lap of 286 or fewer."""
MAX_LAP_METRES = 9421
"""Along the centre line. A longer lap leaves too few sections for its corners and its hills."""
MAX_SECTION_SEGMENTS = 207
"""Starting 224 or more segments into a section corrupts the road."""
SECTION_SIGNS = 2
"""A section names its first sign, and once that is behind the game shows the next and no more."""
MIN_WIDTH = 248
MAX_WIDTH = 476
"""The hook's across vector is a fraction of a step, so just under four steps is its widest."""
MAX_RISE = 100
"""Height gained over one segment: a gradient of 10.4%."""
MAX_RISE_CHANGE = 12
"""From one segment to the next. The game's own circuits have no sharper crest or dip."""
MIN_RIGHT_EDGE_METRES = 11.0
"""The tightest radius of the right edge in a right bend. Every segment there is a corner."""
MIN_LEFT_EDGE_METRES = 9.0
"""The tightest radius of the left edge in a left bend."""

PLAIN_SECTIONS = 26
PLAIN_VECTORS = 256
PLAIN_RISE = 24
"""2.5%, about Silverstone's steepest. At 41, the unpatched game has drawn grass for a road that
runs into a dip."""
PLAIN_HEIGHTS = 8191
"""Without the hook, other cars vanish outside heights of 0 to this."""
LOWEST_HEIGHT = 128

NOTABLE_RMS_METRES = 0.4
"""A refit that is further than this from the author's line earns a warning."""
NOTABLE_HEIGHT_METRES = 1.0
"""So does a hill that is this much higher or lower than the author's."""
MAX_ERROR_METRES = 25.0
"""A refit that strays further than this anywhere is no longer the same circuit."""
