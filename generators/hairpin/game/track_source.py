"""A compiled track as commented 6502 source, assembled into the file that the race reads."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from hairpin.build.assemble import Program, build_program
from hairpin.build.settings import BuildSettings
from hairpin.game import track_layout
from hairpin.game.roadside import scenery_for, scenery_values, stretch_span
from hairpin.game.track_data import track_values
from hairpin.game.track_layout import Field, Part, Values, layout_for
from hairpin.track.engine.compiled import WIDTH_SPAN, CompiledTrack
from hairpin.track.file.names import source_names
from hairpin.track.units import SEGMENT_METRES, UNITS_PER_METRE


class _Row(NamedTuple):
    values: list[str]
    """As source."""
    metres: int | None
    place_names: list[str]
    """The author's sections that start in it."""


def build_tracks(tracks: Sequence[CompiledTrack], settings: BuildSettings) -> list[Program]:
    """A disc's tracks, which save TRACK01 and so on. Only those that changed are assembled."""
    names = source_names(track.file.stem if track.file else track.name for track in tracks)
    programs = []
    for number, (name, track) in enumerate(zip(names, tracks, strict=True), 1):
        file_name = f"TRACK{number:02}"
        build = partial(build_track, track, name, file_name, settings)
        programs.append(settings.cached(f"tracks-{name}", (track, file_name), build))
    return programs


def build_track(
    track: CompiledTrack, name: str, file_name: str, settings: BuildSettings
) -> Program:
    """Render a track to `tracks/NAME.asm` in the build folder, and assemble it."""
    values = track_values(track) | scenery_values(track, scenery_for(track, settings.overrides))
    context = {
        "track": track,
        "file_name": file_name,
        "layout": track_layout,
        "parts": [
            (part, list(_rows(track, part, values))) for part in layout_for(track.is_trial_only)
        ],
        "segment_metres": SEGMENT_METRES,
        "units_per_metre": UNITS_PER_METRE,
    }
    return build_program("race/track.asm", context, settings, written_as=f"tracks/{name}.asm")


def _rows(track: CompiledTrack, part: Part, values: Values) -> Iterator[_Row]:
    if part.span:
        starts = list(range(0, track.length, part.span))
    elif part.name == "section":
        starts = list(accumulate((section.size for section in track.sections), initial=0))
    elif part.name == "stretch":
        starts = [0, *(stretch_span(track) * (last + 1) for last in values["trackStretchLast"])]
    elif part.name == "width":
        widths = track.half_widths
        changes = [post for post in range(1, len(widths)) if widths[post] != widths[post - 1]]
        starts = [0, *(WIDTH_SPAN * post for post in changes), track.length]
    else:
        starts = []
    ends = [*starts[1:], track.length]
    for index, row in enumerate(zip(*(values[field.label] for field in part.fields), strict=True)):
        start, end = (starts[index], ends[index]) if starts else (0, 0)
        yield _Row(
            [_as_source(field, value) for field, value in zip(part.fields, row, strict=True)],
            round(start * SEGMENT_METRES) if starts else None,
            [name for first, name in track.place_names if start <= first < end],
        )


def _as_source(field: Field, value: int) -> str:
    flags = [(name, bits) for name, bits in field.flags if value & bits]
    plain = value - sum(bits for _, bits in flags)
    return " + ".join([f"{plain:{2 * field.size + 2}}", *(name for name, _ in flags)])
