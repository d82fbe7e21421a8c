"""The TIMES file, in which the game saves best laps and the season.

It starts with a header and then entries, all of ENTRY_SIZE bytes. The disc's circuits come first,
in order. After them come laps from earlier builds whose circuits have been edited or left out,
which the game does not touch. Format 1 ends there. Format 2 adds one sector: each entry's
initials, the season, and a season set aside, which the game does not touch either. While
none is set aside, its first byte is 0, and the next hold the places in the season's last round.

A lap is known by its circuit's fingerprint and its time, so more about it can be kept in another
file with no change to this one.
"""

import re
import struct
import zlib
from typing import NamedTuple

from hairpin.beeb.disc import Disc
from hairpin.game.drivers import NAMES
from hairpin.game.shared_figures import NO_TIME

FILE_NAME = "TIMES"
FORMAT_1_SIZE = 2048
FILE_SIZE = FORMAT_1_SIZE + 256
NAME_LENGTH = 26
INITIALS_LENGTH = 3
EXACT_LAPS = 54000
"""On a circuit for time trials only, a time counts hundredths up to this, and tenths beyond."""

_MAGIC_1, _MAGIC = (b"Hairpin best laps, format %d\r" % number for number in (1, 2))
_HEADER = struct.Struct(f"<{len(_MAGIC)}sHH")  # Magic, count of circuits, signature
_ENTRY = struct.Struct(f"<{NAME_LENGTH}sIH")
_SEASON = struct.Struct(f"<BB{len(NAMES)}sHH")
_CALENDAR = struct.Struct("<III")
_TRIAL_ONLY = 0x80

ENTRY_SIZE = _ENTRY.size
TIME_AT = ENTRY_SIZE - 2
FORMAT_AT = _MAGIC.index(b"2")
SIGNATURE_AT = _HEADER.size - 2
MAX_ENTRIES = FORMAT_1_SIZE // ENTRY_SIZE - 1
INITIALS_AT = FORMAT_1_SIZE
SEASON_AT = INITIALS_AT + MAX_ENTRIES * INITIALS_LENGTH
SEASON_SIZE = _SEASON.size
OLD_SEASON_AT = SEASON_AT + SEASON_SIZE

_TO_TELETEXT = bytes.maketrans(b"#", b"_")  # Teletext shows ASCII's # as a pound sign
_FROM_TELETEXT = bytes.maketrans(b"_", b"#")

_FORMER_SHAPES = {0x2EE49AB1: 0x02704AD0}
"""Our Laguna Seca has a steeper Corkscrew than release 0.1.0's, and keeps that one's laps."""


def fingerprint(shape: object) -> int:
    """What a circuit's laps are filed under."""
    checksum = zlib.crc32(repr(shape).encode("ascii"))
    return _FORMER_SHAPES.get(checksum, checksum)


class BestLap(NamedTuple):
    """A circuit, and the fastest that anyone has gone round it."""

    name: str
    fingerprint: int
    """Of the circuit's shape: a lap stays valid if only the name changes."""
    hundredths: int = NO_TIME
    initials: str = ""
    is_trial_only: bool = False
    """The top bit of the name's first letter, which teletext ignores."""

    def __str__(self) -> str:
        tenths = max(self.hundredths - EXACT_LAPS, 0) if self.is_trial_only else 0
        minutes, rest = divmod(self.hundredths + 9 * tenths, 6000)
        return f"{minutes}:{rest / 100:05.2f} at {self.name}"


class Season(NamedTuple):
    """A championship, whose rounds are the disc's circuits that can be raced, in order."""

    rounds_raced: int = 0
    racing_class: int = 0
    points: bytes = bytes(len(NAMES))
    """By car."""
    qualifying_time: int = NO_TIME
    """The player's, for the next round."""
    grid_seed: int = 0
    last_places: bytes = bytes(len(NAMES))
    """By car, in the last round, which part drivers who are level. Zeros if they are not known."""


class Calendar(NamedTuple):
    """Checksums of the circuits that a season has used, by which to know them on another disc."""

    raced_names: int
    raced_shapes: int
    next_shape: int
    """0 after the last round."""


class Times(NamedTuple):
    """What a TIMES file holds."""

    circuits: tuple[BestLap, ...]
    set_aside: tuple[BestLap, ...] = ()
    season: Season = Season()
    old_season: tuple[Season, Calendar] | None = None
    """One that was set aside because its circuits left the disc."""


def teletext(name: str, width: int) -> bytes:
    """A circuit's name as MODE 7 needs it, padded with spaces."""
    return name.ljust(width).encode("ascii").translate(_TO_TELETEXT)


def pack_entries(times: Times) -> bytes:
    """The header, and the entries that are in use."""
    shapes = b"".join(lap.fingerprint.to_bytes(4, "little") for lap in times.circuits)
    signature = zlib.crc32(shapes) % 0xFFFF + 1  # The game takes 0 to mean no disc
    data = _HEADER.pack(_MAGIC, len(times.circuits), signature)
    for lap in times.circuits + times.set_aside:
        name = bytearray(teletext(lap.name, NAME_LENGTH))
        name[0] |= _TRIAL_ONLY * lap.is_trial_only
        data += _ENTRY.pack(name, lap.fingerprint, lap.hundredths)
    return data


def pack_times(times: Times) -> bytes:
    """A whole TIMES file."""
    data = pack_entries(times).ljust(INITIALS_AT, b"\0")
    for lap in times.circuits + times.set_aside:
        data += lap.initials.encode("ascii").ljust(INITIALS_LENGTH, b"\0")
    data = data.ljust(SEASON_AT, b"\0") + _SEASON.pack(*times.season[:-1])
    if times.old_season:
        season, calendar = times.old_season
        data += _SEASON.pack(*season[:-1]) + _CALENDAR.pack(*calendar)
    else:
        data += b"\0" + times.season.last_places
    return data.ljust(FILE_SIZE, b"\0")


def read_times(disc: Disc) -> Times | None:
    """What the game has saved on a disc, in either format, or None if it has no sound TIMES."""
    file = disc.find(FILE_NAME)
    if file is None:
        return None
    data = file.data
    if len(data) == FORMAT_1_SIZE and data.startswith(_MAGIC_1):
        data += pack_times(Times(()))[FORMAT_1_SIZE:]
    elif len(data) != FILE_SIZE or not data.startswith(_MAGIC):
        return None

    _, count, _ = _HEADER.unpack_from(data)
    entries = _ENTRY.iter_unpack(data[_HEADER.size : INITIALS_AT])
    initials = struct.iter_unpack(f"{INITIALS_LENGTH}s", data[INITIALS_AT:SEASON_AT])
    laps = [
        BestLap(_readable(name), shape, time, _capitals(letters), bool(name[0] & _TRIAL_ONLY))
        for (name, shape, time), (letters,) in zip(entries, initials, strict=True)
        if any(name)
    ]
    season, old_season = (
        Season(*_SEASON.unpack_from(data, at)) for at in (SEASON_AT, OLD_SEASON_AT)
    )
    if not old_season.rounds_raced:
        season = season._replace(last_places=data[OLD_SEASON_AT + 1 :][: len(NAMES)])
    calendar = Calendar(*_CALENDAR.unpack_from(data, OLD_SEASON_AT + SEASON_SIZE))
    return Times(
        tuple(laps[:count]),
        tuple(laps[count:]),
        season,
        (old_season, calendar) if old_season.rounds_raced else None,
    )


def _capitals(letters: bytes) -> str:
    return re.sub(b"[^A-Z]", b"", letters).decode("ascii")


def _readable(name: bytes) -> str:
    letters = (
        bytes(letter & ~_TRIAL_ONLY for letter in name).translate(_FROM_TELETEXT).decode("latin-1")
    )
    return "".join(c if " " <= c <= "~" else "?" for c in letters).rstrip()
