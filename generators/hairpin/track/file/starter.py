"""The commented track that `hairpin track new` writes."""

from hairpin.track.file.writer import format_value

_STARTER = """\
# A Hairpin track: straights and bends in driving order, in metres and degrees.
#   hairpin track check FILE    lists any problems, and the lengths chosen for "auto"
#   hairpin track show FILE     draws it
#   hairpin build FILE          makes a disc

format = 1
name = {name}
width = 13          # from 6 to 19.5
# start_line = 200  # metres along the lap; the grid stands on the 102 m before it

# The bends must add up to 360 degrees, counting left against right. Make any one angle and any
# two straights that are not parallel "auto", and the lap closes by itself as you edit the rest.

[[section]]
name = "Pit straight"
straight = "auto"

[[section]]
name = "First bend"
right = 110         # degrees; or left
radius = 55

[[section]]
straight = 200
climb = 8           # metres gained; negative goes downhill

[[section]]
name = "Hairpin"
right = 160
radius = 24
# The racing line, speeds, kerbs and boards are computed. Any section can overrule them:
# line = 3          # metres right of centre at the middle; or [entry, middle, exit]
# speed_mph = 45
# braking = 90      # metres before the section
# kerbs = "both"    # "left", "right", "both" or "none"
# boards = false

[[section]]
straight = 60

[[section]]
name = "The Dip"
left = 100
radius = 60
climb = -5

[[section]]
straight = "auto"
climb = "auto"      # whatever brings the lap back to its starting height

[[section]]
name = "Long Right"
right = 80
radius = 90

[[section]]
straight = 60

[[section]]
name = "Last bend"
right = "auto"
radius = 45
"""


def starter_text(name: str) -> str:
    """A small circuit whose comments teach the file format."""
    return _STARTER.format(name=format_value(name))
