"""The pictures' colours."""

BACKGROUND = "#10161d"
PANEL = "#18222c"
ROAD = "#39434e"
ROAD_EDGE = "#74808c"
TEXT = "#eef2f5"
FAINT = "#93a1ae"
KERB = "#e0403a"
SOURCE = "#ffffff"
ALERT = "#ff5fd2"

_SPEED_STOPS = ((255, 72, 60), (255, 160, 40), (250, 235, 90), (90, 220, 150), (70, 170, 255))
_SPEED_SHADES = 40


def speed_colour(share: float) -> str:
    """From red at 0, for the slowest, to blue at 1."""
    position = round(share * _SPEED_SHADES) / _SPEED_SHADES * (len(_SPEED_STOPS) - 1)
    stop = min(int(position), len(_SPEED_STOPS) - 2)
    mix = zip(_SPEED_STOPS[stop], _SPEED_STOPS[stop + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * (position - stop)):02x}" for a, b in mix)
