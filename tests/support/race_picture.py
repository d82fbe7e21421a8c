"""What the view should show, worked out in floating point from the track and the camera.

Pixels count from the left of the view and lines from its bottom.
"""

import math
from itertools import pairwise

import numpy as np

from hairpin.game.models.fixed_point import signed_word
from hairpin.track.units import HEIGHT_UNITS_PER_METRE, UNITS_PER_METRE
from support.race import bearing, wrapped

WIDTH, LINES = 160, 78
CAR_METRES = 1.65, 0.8
SEGMENTS_AHEAD = 32
STEPS = 8


class Scene:
    """`turn` is added to the camera's heading, in pixels, to make a picture that is wrong."""

    def __init__(self, state, road, turn=0):
        self._road, self._state = road, state
        self._heading = state.heading + 64 * turn
        self._eye = road.height(state.place()) + state.symbols["EYE_HEIGHT"]
        pitch = state.peek("cameraPitch", size=2, signed=True) / 256
        self._horizon = state.symbols["HORIZON_LINE"] - pitch

    def project(self, place, line):
        """The pixel and line of a point on the road, and its distance in metres."""
        offset = wrapped(self._road.point(place, line) - self._state.camera)
        distance = max(abs(offset) / UNITS_PER_METRE, 0.01)
        rise = (self._road.height(place) - self._eye) / HEIGHT_UNITS_PER_METRE
        yaw = signed_word(bearing(offset) - self._heading) / 256
        return 80 + 4 * yaw, self._horizon + 256 * rise / distance, distance

    def edges(self):
        """Where the left and right edges first cross each line; NaN if they never do."""
        way = -1 if self._state["backwards"] else 1
        places = self._state.place() + way * np.arange(-STEPS, SEGMENTS_AHEAD * STEPS) / STEPS
        found = np.full((2, LINES), np.nan)
        for crossings, edge in zip(found, (256, 0)[::way], strict=True):
            points = [self.project(place, edge) for place in places]
            for (x0, y0, _), (x1, y1, _) in pairwise(points):
                for line in range(max(math.ceil(y0), 0), min(math.ceil(y1), LINES)):
                    if np.isnan(crossings[line]) and abs(x0 - 80) < 256:
                        crossings[line] = x0 + (x1 - x0) * (line - y0) / (y1 - y0)
        return found

    def road(self):
        """For each line: whether it has both edges, and which of its pixels are between them."""
        left, right = self.edges()[:, :, None]
        pixels = np.arange(WIDTH) + 0.5
        return ~np.isnan(left + right)[:, 0], (left < pixels) & (pixels < right)

    def car(self, car):
        """A rival's middle pixel, bottom line, width and height."""
        x, y, distance = self.project(
            self._state.place(car), self._state.peek("carRacingLine", car)
        )
        width, height = CAR_METRES
        return x, y, 1024 / math.tau * width / distance, 256 * height / distance

    def wrong_pixels(self, view, across=2, up=1):
        """Count where `view` has road for grass or grass for road, beyond a margin."""
        known, road = self.road()
        padded = np.pad(road, ((up, up), (across, across)), mode="edge")
        nearby = np.lib.stride_tricks.sliding_window_view(padded, (2 * up + 1, 2 * across + 1))
        sure = np.convolve(~known, np.ones(2 * up + 1), "same") == 0
        is_grass, is_road = view[:LINES] == "G", view[:LINES] == "."
        wrong = nearby.all(axis=(2, 3)) & is_grass | ~nearby.any(axis=(2, 3)) & is_road
        return int(wrong[sure].sum())
