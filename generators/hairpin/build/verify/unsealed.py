"""Checking the discs of Hairpin 0.1.0, which have no seal, by what that release is known to make.

Nothing here may follow later changes to the game.
"""

import struct
import tomllib
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from hairpin.beeb.disc import Disc, DiscFile
from hairpin.build.record.manifest import TableRecord
from hairpin.build.verify.recorded import check_tables
from hairpin.build.verify.tracks import revs_track_fault
from hairpin.errors import HairpinError
from hairpin.game.track_checker import closure_fault
from hairpin.game.track_layout import Field, Part, Values, file_size, read_values
from hairpin.tables.locate import Report, examine
from hairpin.tables.registry import get_table
from hairpin.tables.table import Table

_RACE_ADDRESS = 0x1100
_TIMES = struct.Struct("<28sH2x")
_TIMES_MARK = b"Hairpin best laps, format 1\r"
_LAP = struct.Struct("<26xI2x")

_WORDS = ("sectionKink", "sectionTurn", "sectionBiasX", "sectionBiasZ")
_SIGNED = ("trackStartSlope", "trackClosing", "trackClosingZ", "trackClosingY")
_TRACK = (
    Part("slope", "", 256, (Field("trackSlopeChange", "", signed=True),)),
    Part("knot", "", 512, (Field("knotLine", ""), Field("knotSpeed", ""))),
    Part("section", "", 80, (Field("sectionSize", ""), *(Field(w, "", 2, True) for w in _WORDS))),
    Part(
        "header",
        "",
        1,
        (
            Field("trackStart", "", 9),
            Field("trackStartHeading", "", 2),
            *(Field(label, "", 2, True) for label in _SIGNED),
            Field("trackLength", "", 2),
            Field("trackSections", ""),
            Field("trackAcross", "", 2),
            Field("widthsAndMap", "", 9),
        ),
    ),
)
_SLOPE_SPAN, _SLOPE_STEP = 8, 32
_OR_EDITED = "so it is damaged, unless its maker edited the source"

_REVS_LOADER_END = b"RUN REVS2\r"
_HOOK_JUMP, _HOOK_JUMP_AT = b"\x4c\x00\x54", 0x722
_SINE_AT, _SINE_ENTRIES, _USUAL_SCALE = 0x228, 65, 120 * 64


def is_unsealed_game(disc: Disc) -> bool:
    times, race = disc.find("TIMES"), disc.find("RACE")
    has_race = race and race.load % 0x10000 == _RACE_ADDRESS
    return bool(has_race and times and times.data.startswith(_TIMES_MARK) and disc.find("MENU"))


def is_unsealed_revs(disc: Disc) -> bool:
    loader = disc.find("MENU")
    return bool(loader and b"by Hairpin" in loader.data and loader.data.endswith(_REVS_LOADER_END))


def check_unsealed_game(disc: Disc, report: Report) -> Report:
    facts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="ascii"))
    race = disc.file("RACE")
    known = max(facts["race"].values(), key=lambda variant: _tables_in(race.data, variant))
    records = [
        TableRecord(name, "RACE", at, size, crc, {}) for name, at, size, crc in known["tables"]
    ]
    rest = bytearray(race.data)
    for record in records:
        rest[record.offset : record.offset + record.length] = bytes(record.length)
    art_start, art_end, art_crc = known["art"]
    if zlib.crc32(rest) == known["rest"]:
        report = report.adding(checked=["the rest of RACE is as Hairpin 0.1.0 made it"])
    elif zlib.crc32(rest[art_start:art_end]) == art_crc:  # Almost any edit would have moved the art
        report = report.adding(problems=[f"the code of RACE is not that release's, {_OR_EDITED}"])
    else:
        records = [_found_anywhere(race.data, record) for record in records]
        why = "it is not the usual program, so it has its maker's own art or code, or is damaged"
        report = report.adding(unknown=[f"the rest of RACE, and where its tables belong: {why}"])
    report = _check_game_tracks(disc, facts["tracks"], check_tables(disc, records, report))
    others = [
        f.name for f in disc.files if f.name not in ("RACE", "TIMES") and "TRACK" not in f.name
    ]
    return report.adding(unknown=[f"{', '.join(others)}: that release kept no checksums"])


def _tables_in(race: bytes, variant: dict[str, Any]) -> int:
    """How many of a projection's tables there are, less those that there are not."""
    names = (name for name, *_ in variant["tables"] if not name.startswith("race"))
    return sum(1 if get_table(name).data in race else -1 for name in names)


def _found_anywhere(race: bytes, record: TableRecord) -> TableRecord:
    """The nearest whole copy; or failing that, the usual place."""
    for offset in sorted(range(len(race)), key=lambda offset: abs(offset - record.offset)):
        if zlib.crc32(race[offset : offset + record.length]) == record.crc:
            return record._replace(offset=offset)
    return record


def _check_game_tracks(disc: Disc, bundled: dict[str, int], report: Report) -> Report:
    """The best laps hold a fingerprint of each circuit's shape."""
    times = disc.file("TIMES").data
    count = _TIMES.unpack_from(times.ljust(_TIMES.size))[1]
    shapes = [shape for (shape,) in _LAP.iter_unpack(times[_TIMES.size : len(times) // 32 * 32])]
    problems, own = [], []
    for number, shape in enumerate(shapes[:count], 1):
        if (file := disc.find(name := f"TRACK{number:02}")) is None:
            problems.append(f"the file {name} is missing")
        elif fault := _track_fault(file.data, shape):
            problems.append(f"in the track {name}, {fault}")
        elif str(shape) not in bundled:
            own.append(name)
        elif zlib.crc32(file.data) != bundled[str(shape)]:
            problems.append(f"{name} has a bundled circuit's shape but not its bytes, {_OR_EDITED}")
    why = "that release kept no checksums, and they are not bundled circuits"
    return report.adding(
        problems=problems,
        checked=[f"{count} of {count} tracks close, and have the shapes that the best laps record"],
        unknown=[f"the racing lines, speeds and maps of {', '.join(own)}: {why}"] * bool(own),
    )


def _track_fault(data: bytes, shape: int) -> str | None:
    if len(data) != file_size(_TRACK):
        return f"there are {len(data):,} bytes, not {file_size(_TRACK):,}"
    values = read_values(_TRACK, data)
    if fault := closure_fault(values, _SLOPE_SPAN, _SLOPE_STEP):
        return fault
    if _fingerprint(values) != shape:
        return "the shape is not the one that the best laps record"
    knots = -(-values["trackLength"][0] // 4)
    used = {"slope": -(-values["trackLength"][0] // _SLOPE_SPAN), "knot": knots}
    used["section"] = values["trackSections"][0]
    if any(any(values[f.label][used.get(part.name, 1) :]) for part in _TRACK for f in part.fields):
        return "there are bytes beyond the end of the lap, where that release left zeros"
    is_drivable = all(0 < speed % 128 <= 100 for speed in values["knotSpeed"][:knots])
    return None if is_drivable else "there is a speed that no car can keep to"


def _fingerprint(values: Values) -> int:
    rows = zip(*(values[label] for label in ("sectionSize", *_WORDS)), strict=True)
    slopes = values["trackSlopeChange"][: -(-values["trackLength"][0] // _SLOPE_SPAN)]
    half_width = round(values["trackAcross"][0] * 240 / 256)
    shape = (half_width, list(rows)[: values["trackSections"][0]], tuple(slopes))
    return zlib.crc32(repr(shape).encode("ascii"))


def check_unsealed_revs(disc: Disc, report: Report) -> Report:
    names = list(_loaded_by(disc.file("MENU")))
    for name in names:
        if (file := disc.find(name)) is None:
            report = report.adding(problems=[f"the file {name} is missing"])
            continue
        if file.data[_HOOK_JUMP_AT:].startswith(_HOOK_JUMP):
            high = _SINE_AT + _SINE_ENTRIES
            sine = examine(name, file.data, _hook_sine(file.data), "split", _SINE_AT, high)
            report = report.adding(findings=[sine])
        if fault := revs_track_fault(file.data):
            report = report.adding(problems=[f"in the track {name}, {fault}"])
    return _check_revs_itself(report).adding(
        checked=[f"{len(names)} of {len(names)} tracks close, and pass Revs' own checksum"],
        unknown=["the loader: that release kept no checksums"],
    )


def _loaded_by(loader: DiscFile) -> Iterator[str]:
    for command in loader.data.split(b"LOAD ")[1:]:
        yield command.partition(b"\r")[0].decode("latin-1")


def _hook_sine(data: bytes) -> Table:
    """Each track has its own length of step: the one that explains the most entries."""
    unit = get_table("segmentSine", scale=1)
    stored = unit.decode(data[_SINE_AT:][: 2 * _SINE_ENTRIES])
    pairs = list(zip(stored, unit.exact, strict=True))[1:]
    least = max((value - 0.5) / sine for value, sine in pairs)
    most = min((value + 0.5) / sine for value, sine in pairs)
    scale = (least + most) / 2 if least <= most else median(value / sine for value, sine in pairs)
    return unit.with_parameters(scale=scale if 0.5 < scale / _USUAL_SCALE < 1.1 else _USUAL_SCALE)


def _check_revs_itself(report: Report) -> Report:
    from hairpin.revs.release import find_game

    try:
        find_game(report.path)
    except HairpinError as error:
        return report.adding(problems=[error.cause])
    return report.adding(checked=["Revs itself is as it was released"])
