"""The circuit from above."""

import cmath
import math
from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple

from hairpin.canvas import Canvas
from hairpin.track.course.geometry import Course
from hairpin.track.picture import palette

_LABEL_SIZE = 17
_LONGEST_LABEL = 28
_NARROWEST_ROAD = 13.0
_WORTH_TURNING = 1.2
"""North stays up unless turning the map makes it this much larger."""


class Box(NamedTuple):
    """A rectangle of pixels."""

    centre: complex
    width: float
    height: float

    def holds(self, point: complex, margin: float = 0) -> bool:
        offset = point - self.centre
        return (
            abs(offset.real) < self.width / 2 + margin
            and abs(offset.imag) < self.height / 2 + margin
        )

    def meets(self, other: "Box") -> bool:
        grown = Box(self.centre, self.width + other.width, self.height + other.height)
        return grown.holds(other.centre)


def stroke_in_colours(
    canvas: Canvas, points: Sequence[complex], colours: Sequence[str], width: float
) -> None:
    """A line with a colour for each step from one point to the next."""
    for colour, run in groupby(range(len(colours)), key=colours.__getitem__):
        steps = list(run)
        canvas.stroke(points[steps[0] : steps[-1] + 2], colour, width)


class Map:
    """Draws on a course, which is scaled and perhaps turned to fill a box."""

    def __init__(self, canvas: Canvas, box: Box, course: Course, count: int) -> None:
        self._canvas, self._box, self._course = canvas, box, course
        self._run = course.length / count
        # Stop just short of the end: on an open lap, the end itself would wrap to the start.
        distances = [self._run * index for index in range(count)] + [course.length * 0.999999]
        ground = [complex(pose.x, -pose.z) for pose in map(course.pose, distances)]
        inner = Box(box.centre, box.width - 260, box.height - 130)
        upright = _framing(ground, inner, 0)
        turned = max((_framing(ground, inner, d) for d in range(-90, 90, 5)), key=_magnification)
        is_better = _magnification(turned) > _WORTH_TURNING * _magnification(upright)
        self._factor, self._shift = turned if is_better else upright
        self._centre = [point * self._factor + self._shift for point in ground]
        self._widths = [course.width(distance) for distance in distances]
        self._usual_width = sorted(self._widths)[len(distances) // 2]
        self._road_width = max(_NARROWEST_ROAD, self._usual_width * abs(self._factor))
        self._labels: list[Box] = []

    def project(self, point: Sequence[float]) -> complex:
        """The pixel for an x and a z."""
        return complex(point[0], -point[1]) * self._factor + self._shift

    def beside(self, distance: float, share: float) -> complex:
        """The pixel that is `share` of the way to the right edge of the road as it is drawn."""
        pixels = self._road_width * self._course.width(distance) / self._usual_width
        offset = share * pixels / 2 / abs(self._factor)
        return self.project(self._course.pose(distance).beside(offset))

    def draw_road(self) -> None:
        for colour, border in ((palette.ROAD_EDGE, 2.5), (palette.ROAD, 0)):
            first = 0
            for width, run in groupby(self._widths):
                end = first + len(list(run))
                pixels = self._road_width * width / self._usual_width + border
                self._canvas.stroke(self._centre[max(0, first - 1) : end + 1], colour, pixels)
                first = end

    def draw_kerbs(self, kerbs: Sequence[bool], side: int) -> None:
        """`side` is 1 for the right and -1 for the left."""
        share = side * (1 + 3 / self._road_width)
        for segment, distance in enumerate(self._course.stations(len(kerbs))):
            if kerbs[segment]:
                ends = [self.beside(distance, share), self.beside(distance + self._run, share)]
                self._canvas.stroke(ends, palette.KERB if segment & 2 else palette.TEXT, 3)

    def draw_racing_line(self, offsets: Sequence[float], colours: Sequence[str]) -> None:
        points = [
            self.beside(distance, 0.85 * offset / (self._course.width(distance) / 2))
            for distance, offset in zip(self._course.stations(len(offsets)), offsets, strict=True)
        ]
        stroke_in_colours(self._canvas, [*points, points[0]], colours, 5)

    def draw_loop(self, points: Sequence[Sequence[float]], colour: str) -> None:
        """A thin closed line, less any of it that strays out of the box."""
        pixels = map(self.project, [*points, points[0]])
        for is_inside, run in groupby(pixels, key=self._box.holds):
            if is_inside:
                self._canvas.stroke(list(run), colour, 1)

    def draw_start(self) -> None:
        """A chequered line, and an arrow beside it for the direction."""
        line = self._course.start_line
        middle = self.beside(line, 0)
        across = self.beside(line, 1) - middle
        across /= abs(across)
        ahead = across * -1j
        square = (self._road_width + 14) / 6
        for row, column in product((-1, 0), range(-3, 3)):
            corner = middle + (ahead * row + across * column) * square
            steps = (0, ahead, ahead + across, across)
            colour = palette.TEXT if (row + column) % 2 else "#000000"
            self._canvas.fill([corner + step * square for step in steps], colour)
        tail = max(
            (middle + side * across * (self._road_width / 2 + 20) for side in (-1, 1)),
            key=lambda tail: min(abs(tail + 30 * ahead - point) for point in self._centre),
        )
        self._arrow(tail, tail + 56 * ahead, palette.TEXT)
        self._labels += [Box(tail + along * ahead, 20, 20) for along in (0, 18, 36, 54)]
        self._label(middle, "Start", palette.TEXT)

    def draw_names(self) -> None:
        """Each name once, at the middle of the run of sections that share it."""
        course = self._course
        sections = course.track.sections
        for name, run in groupby(range(len(sections)), key=lambda index: sections[index].name):
            if name:
                indices = list(run)
                middle = (course.starts[indices[0]] + course.starts[indices[-1] + 1]) / 2
                self._label(self.beside(middle, 0), name, palette.FAINT)

    def draw_mark(self, point: Sequence[float], text: str) -> None:
        """Ring a place, and say why."""
        at = self.project(point)
        if self._box.holds(at):
            ring = [at + cmath.rect(17, math.tau * step / 32) for step in range(33)]
            self._canvas.stroke(ring, palette.ALERT, 2.5)
            self._labels.append(Box(at, 34, 34))
            self._label(at, text, palette.ALERT)

    def draw_gap(self, text: str) -> None:
        """Join the two ends of an open lap."""
        self._canvas.stroke([self._centre[-1], self._centre[0]], palette.ALERT, 2)
        self.draw_mark(self._course.joints[-1], text)

    def draw_scale(self, at: complex) -> None:
        """A compass needle, and to its right a bar of a round number of metres."""
        north = -1j * self._factor / abs(self._factor)
        self._arrow(at - 14 * north, at + 14 * north, palette.FAINT)
        self._canvas.text(at + 27 * north, "N", palette.FAINT, 15, "middle")
        metres = round_step(70 / abs(self._factor))
        end = at + 50 + metres * abs(self._factor)
        self._canvas.stroke([at + 50 - 5j, at + 50, end, end - 5j], palette.FAINT, 1.5)
        self._canvas.text(end + 10, f"{metres:,g} m", palette.FAINT, 15)

    def _arrow(self, tail: complex, tip: complex, colour: str) -> None:
        along = (tip - tail) / abs(tip - tail)
        self._canvas.stroke([tail, tip - 10 * along], colour, 2.5)
        self._canvas.fill([tip, tip - along * (13 + 6j), tip - along * (13 - 6j)], colour)

    def _label(self, at: complex, text: str, colour: str) -> None:
        """Put text in the nearest place that is clear of the road and of other labels."""
        text = shortened(text, _LONGEST_LABEL)
        width, height = 0.58 * _LABEL_SIZE * len(text), 1.3 * _LABEL_SIZE
        margin = self._road_width / 2 + 5
        nearby = [point for point in self._centre[::2] if abs(point - at) < width + 160]
        others = [label for label in self._labels if not label.holds(at)]
        for reach in (margin + 5, margin + 16, margin + 36, margin + 64):
            clear = []
            for step in range(16):
                way = cmath.rect(1, math.tau * step / 16)
                square = way / max(abs(way.real), abs(way.imag))
                centre = at + way * reach + complex(square.real * width, square.imag * height) / 2
                box = Box(centre, width, height)
                if (
                    all(self._box.holds(centre + end * width / 2, -12) for end in (-1, 1))
                    and not any(box.meets(other) for other in self._labels)
                    and not any(other.holds(at + way * reach * 0.7) for other in others)
                    and not any(box.holds(point, margin) for point in nearby)
                ):
                    room = min((abs(at + way * 40 - point) for point in nearby), default=0)
                    clear.append((room, step, way, box))
            if clear:
                *_, way, box = max(clear)
                self._canvas.stroke([at + way * (margin - 3), at + way * reach], colour, 1)
                self._canvas.text(box.centre, text, colour, _LABEL_SIZE, "middle")
                self._labels.append(box)
                return


def shortened(text: str, most: int) -> str:
    """Text cut down to `most` characters."""
    return text if len(text) <= most else text[: most - 3].rstrip() + "..."


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20... (or a tenth of those, and so on) that is `least` or more."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)


def _magnification(framing: tuple[complex, complex]) -> float:
    return abs(framing[0])


def _framing(points: Sequence[complex], box: Box, degrees: float) -> tuple[complex, complex]:
    """The factor and the shift that turn points and fit them into a box."""
    rotation = cmath.rect(1, math.radians(degrees))
    turned = [point * rotation for point in points]
    low = complex(min(p.real for p in turned), min(p.imag for p in turned))
    high = complex(max(p.real for p in turned), max(p.imag for p in turned))
    size = high - low
    scale = min(box.width / max(size.real, 100), box.height / max(size.imag, 100))
    return rotation * scale, box.centre - (low + high) / 2 * scale
