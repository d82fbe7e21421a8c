"""The whole picture: title, figures, map, key and height profile."""

import math
from collections.abc import Sequence

from hairpin.canvas import Canvas
from hairpin.track.course.gap import measure_gap
from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiler import Compilation
from hairpin.track.engine.report import deviation_from, format_hills, format_lap_time, summarise
from hairpin.track.model import Track
from hairpin.track.picture import palette
from hairpin.track.picture.map import Box, Map, round_step, shortened, stroke_in_colours
from hairpin.track.racing.car import MPH

_WIDTH, _HEIGHT = 1400, 1050
_MARGIN = 48
_MAP = Box(700 + 450j, _WIDTH, 680)
_KEY_LEVEL = 812j
_PROFILE = Box(724 + 918j, 1256, 130)
_SKETCH_POINTS = 1000


def draw_track(
    compilation: Compilation, target_line: Sequence[Sequence[float]] | None = None
) -> Canvas:
    """A sound track. `target_line` is another target's centre line, to draw and measure too."""
    road, summary = compilation.road, summarise(compilation)
    track = road.course.track
    canvas = _titled(
        track,
        f"{summary.length_m / 1000:.2f} km   /   {summary.direction}   /   "
        f"{format_hills(summary.height_range_m)}   /   "
        f"estimated lap {format_lap_time(summary.lap_time_s)}",
    )
    slowest, fastest = min(compilation.speeds), max(compilation.speeds)
    spread = max(fastest - slowest, 1.0)
    colours = [palette.speed_colour((speed - slowest) / spread) for speed in compilation.speeds]

    plan = Map(canvas, _MAP, road.course, road.count)
    plan.draw_road()
    plan.draw_kerbs(compilation.compiled.left_kerbs, -1)
    plan.draw_kerbs(compilation.compiled.right_kerbs, 1)
    plan.draw_racing_line(compilation.line.offsets, colours)
    source = track.source.points if track.source else ()
    line = target_line or road.centre_line()
    if source:
        _overlay(canvas, plan, "source", source, source, line)
    elif target_line:
        _overlay(canvas, plan, "centre line as built", line, road.centre_line(), line)
    plan.draw_start()
    plan.draw_names()
    plan.draw_scale(_MARGIN + 20 + _KEY_LEVEL)
    _speed_key(canvas, slowest / MPH, (slowest + spread) / MPH)
    heights = [point[2] for point in line]
    colours = [colours[i * len(colours) // len(heights)] for i in range(len(heights))]
    _profile(canvas, [*heights, heights[0]], colours, road.course.length)
    return canvas


def draw_sketch(track: Track) -> Canvas:
    """A track that cannot be raced yet, as it is written, with any gap marked."""
    course = Course(track)
    canvas = _titled(track, f"{course.length / 1000:.2f} km   /   not ready to race")
    plan = Map(canvas, _MAP, course, _SKETCH_POINTS)
    plan.draw_road()
    gap = measure_gap(track)
    if not gap._replace(height=0).is_rounding:
        plan.draw_gap(f"gap {gap.metres:,.0f} m, {abs(gap.degrees):.0f} degrees")
    plan.draw_start()
    plan.draw_names()
    plan.draw_scale(_MARGIN + 20 + _KEY_LEVEL)
    heights = [course.height(course.length * i / _SKETCH_POINTS) for i in range(_SKETCH_POINTS)]
    _profile(canvas, heights, [palette.FAINT] * (len(heights) - 1), course.length)
    return canvas


def _titled(track: Track, figures: str) -> Canvas:
    canvas = Canvas(_WIDTH, _HEIGHT, palette.BACKGROUND)
    canvas.text(_MARGIN + 50j, shortened(track.name, 48), palette.TEXT, 42)
    canvas.text(_MARGIN + 96j, figures, palette.FAINT, 19)
    foot = (_HEIGHT - 20) * 1j
    canvas.text(_MARGIN + foot, shortened(track.credit, 150), palette.FAINT, 13)
    canvas.text(_WIDTH - _MARGIN + foot, "Hairpin, for the BBC Micro", palette.FAINT, 13, "end")
    return canvas


def _overlay(
    canvas: Canvas,
    plan: Map,
    name: str,
    drawn: Sequence[Sequence[float]],
    reference: Sequence[Sequence[float]],
    line: Sequence[Sequence[float]],
) -> None:
    deviation = deviation_from(reference, line)
    plan.draw_loop(drawn, palette.SOURCE)
    plan.draw_mark(deviation.worst_at, f"worst error {deviation.worst:.1f} m")
    at = 480 + _KEY_LEVEL
    canvas.stroke([at, at + 36], palette.SOURCE, 1)
    canvas.text(
        at + 46,
        f"{name}: {deviation.rms:.2f} m RMS, {deviation.worst:.1f} m at worst",
        palette.FAINT,
        15,
    )


def _speed_key(canvas: Canvas, slowest: float, fastest: float) -> None:
    end = _WIDTH - _MARGIN - 80 + _KEY_LEVEL
    steps = 40
    points = [end - 6 * (steps - step) for step in range(steps + 1)]
    stroke_in_colours(canvas, points, [palette.speed_colour(i / steps) for i in range(steps)], 8)
    canvas.text(points[0] - 14, f"{slowest:.0f} mph", palette.FAINT, 15, "end")
    canvas.text(end + 14, f"{fastest:.0f} mph", palette.FAINT, 15)


def _profile(canvas: Canvas, heights: list[float], colours: list[str], length: float) -> None:
    span = max(max(heights) - min(heights), 10)
    low = min(heights) - span / 8
    step = round_step(span / 4)
    corner = _PROFILE.centre + complex(-_PROFILE.width, _PROFILE.height) / 2

    def pixel(share: float, height: float) -> complex:
        rise = (height - low) / (1.2 * span)
        return corner + complex(share * _PROFILE.width, -rise * _PROFILE.height)

    points = [pixel(i / (len(heights) - 1), height) for i, height in enumerate(heights)]
    canvas.fill([corner, *points, corner + _PROFILE.width], palette.PANEL)
    for level in range(math.ceil(low / step), math.floor((low + 1.2 * span) / step) + 1):
        left, right = pixel(0, level * step), pixel(1, level * step)
        canvas.stroke([left, right], palette.ROAD, 1)
        canvas.text(left - 10, f"{level * step:,g} m", palette.FAINT, 14, "end")
    spacing = round_step(length / 10)
    for tick in range(int(length / spacing) + 1):
        at = pixel(tick * spacing / length, low)
        canvas.stroke([at, at + 6j], palette.FAINT, 1)
        canvas.text(at + 18j, f"{tick * spacing / 1000:g} km", palette.FAINT, 14, "middle")
    stroke_in_colours(canvas, points, colours, 3.5)
