"""Writing a track as a tidy file that a person can go on editing."""

import textwrap
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import cast

from hairpin.outputs.kinds import SAVED_TRACK
from hairpin.outputs.rule import Kind, Output
from hairpin.text import printable
from hairpin.track.model import FORMAT, Origin, Section, Source, Track

_SOURCE_COMMENT = (
    "# What this track was imported from, for pictures and terrain tiles. It is safe to delete."
)


def rounded(track: Track) -> Track:
    """Round to centimetres and thousandths of a degree, without the errors adding up."""
    sections = []
    heading_error = height_error = 0.0
    for section in track.sections:
        angle = section.angle
        radius = section.radius
        if section.is_bend:
            angle = round(section.angle + heading_error, 3)
            if angle * section.angle <= 0:
                angle = section.angle
            heading_error += section.angle - angle
            radius = round(radius * section.angle / angle, 2)
        climbs = []
        for climb in section.climbs:
            climbs.append(round(climb + height_error, 2) if climb else 0.0)
            height_error += climb - climbs[-1]
        sections.append(
            replace(
                section,
                straight=round(section.straight, 2) or section.straight,
                angle=angle,
                radius=radius,
                climbs=tuple(climbs) if any(climbs) else (),
                heights=tuple(round(height, 2) for height in section.heights),
            )
        )
    x, z, height, heading = asdict(track.origin).values()
    return replace(
        track,
        sections=tuple(sections),
        width=round(track.width, 2),
        start_line=None if track.start_line is None else round(track.start_line, 2),
        origin=Origin(round(x, 2), round(z, 2), round(height, 2), round(heading % 360, 3)),
    )


def format_track(track: Track, comment: str = "") -> str:
    """The file's text, headed by `comment`. It reads back as the same track."""
    tables = table_values(track)
    blocks = [_comment(comment), format_pairs(tables[""])]
    if track.origin != Origin():
        blocks.append("[origin]\n" + format_pairs(tables["origin"]))
    if tables["revs"]:
        blocks.append("[revs]\n" + format_pairs(tables["revs"]))
    blocks += [
        "[[section]]\n" + format_pairs(section_values(section)) for section in track.sections
    ]
    if track.source:
        blocks.append(f"{_SOURCE_COMMENT}\n[source]\n{format_pairs(tables['source'])}")
    return "\n".join(block for block in blocks if block)


def table_values(track: Track) -> dict[str, dict[str, object]]:
    """The keys of each table but the sections, with "" for the top of the file."""
    top = {
        "format": FORMAT,
        "name": track.name,
        "credit": track.credit or None,
        "width": track.width,
        "start_line": track.start_line,
        "lap_time": track.lap_time,
        "scenery": track.scenery,
    }
    source = track.source or Source()
    laps = {"degrees": _Points(source.degrees), "points": _Points(source.points)}
    return {
        "": _given(top),
        "origin": asdict(track.origin),
        "revs": _given(asdict(track.revs)),
        "source": _given({"file": source.file or None, **laps}),
    }


def save_track(
    track: Track, path: Path, *, comment: str = "", force: bool = False, kind: Kind = SAVED_TRACK
) -> None:
    """Write a track file. One that has been edited is replaced only with `force`."""
    Output(path, kind, force).write(format_track(track, comment).encode(errors="replace"))


def section_values(section: Section) -> dict[str, object]:
    """A section's keys, as the file has them."""

    def unless_auto(key: str, value: object) -> object:
        return "auto" if key in section.auto else value

    values: dict[str, object] = {"name": section.name or None}
    if section.is_bend:
        values["right" if section.angle > 0 else "left"] = unless_auto("angle", abs(section.angle))
        values["radius"] = unless_auto("radius", section.radius)
    else:
        values["straight"] = unless_auto("straight", section.straight)
    values["width"] = section.width
    values["height"] = section.heights
    values["climb"] = unless_auto("climb", section.climbs)
    signs = section.overrides.signs
    listed = None if signs is None else [asdict(sign) for sign in signs]
    return _given(values | asdict(section.overrides) | {"signs": listed})


class _Points(tuple[tuple[float, float], ...]):
    """A long list of x and z, which is written many to a line."""


def _given(values: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value not in (None, ())}


def format_pairs(values: Mapping[str, object]) -> str:
    """A line of TOML for each key that has a value."""
    return "".join(f"{key} = {format_value(value)}\n" for key, value in _given(values).items())


def format_value(value: object) -> str:
    """A value as TOML. A tuple of one is written as its item alone."""
    if isinstance(value, _Points):
        pairs = " ".join(f"[{format_value(x)},{format_value(z)}]," for x, z in value)
        return f"[\n{textwrap.fill(pairs, 100, initial_indent='  ', subsequent_indent='  ')}\n]"
    if isinstance(value, tuple):
        return (
            format_value(value[0])
            if len(value) == 1
            else f"[{', '.join(map(format_value, value))}]"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(format_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(format_pairs(value).splitlines())} }}"
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")
    import tomlkit  # Slow to import, and a build that reads a track has no use for it

    return str(tomlkit.item(cast(str, value)).as_string())


def _comment(text: str) -> str:
    lines = []
    for paragraph in text.splitlines():
        lines += textwrap.wrap(printable(paragraph), 98) or [""]
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)
