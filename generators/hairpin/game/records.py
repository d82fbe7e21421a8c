"""The TIMES file, in which the game saves best laps, and keeping them from build to build.

The file is a header and then entries, all of ENTRY_SIZE bytes. The disc's circuits come first,
in order. After them come laps from earlier builds whose circuits have been edited or left out,
which the game does not touch, and which count again if their circuit comes back.
"""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from hairpin.disc import Disc, DiscError, disc_image, parse_image

FILE_NAME = "TIMES"
FILE_SIZE = 2048
NAME_LENGTH = 26
NO_TIME = 0xFFFF

_MAGIC = b"Hairpin best laps, format 1\r"
_HEADER = struct.Struct(f"<{len(_MAGIC)}sHH")  # Magic, count of circuits, signature
_ENTRY = struct.Struct(f"<{NAME_LENGTH}sIH")

ENTRY_SIZE = _ENTRY.size
TIME_AT = ENTRY_SIZE - 2
SIGNATURE_AT = _HEADER.size - 2
MAX_ENTRIES = FILE_SIZE // ENTRY_SIZE - 1

_TO_TELETEXT = bytes.maketrans(b"#", b"_")  # Teletext shows ASCII's # as a pound sign
_FROM_TELETEXT = bytes.maketrans(b"_", b"#")


class BestLap(NamedTuple):
    """A circuit, and the fastest that the player has gone round it."""

    name: str
    fingerprint: int
    """Of the circuit's shape: a lap stays valid if only the name changes."""
    hundredths: int = NO_TIME

    def __str__(self) -> str:
        minutes, rest = divmod(self.hundredths, 6000)
        return f"{minutes}:{rest / 100:05.2f} at {self.name}"


class Times(NamedTuple):
    """What a TIMES file holds."""

    circuits: tuple[BestLap, ...]
    set_aside: tuple[BestLap, ...] = ()


def teletext(name: str, width: int) -> bytes:
    """A circuit's name as MODE 7 needs it, padded with spaces."""
    return name.ljust(width).encode("ascii").translate(_TO_TELETEXT)


def pack_entries(times: Times) -> bytes:
    """The part of a TIMES file that is in use; zeros fill the rest."""
    shapes = b"".join(lap.fingerprint.to_bytes(4, "little") for lap in times.circuits)
    signature = zlib.crc32(shapes) % 0xFFFF + 1  # The game takes 0 to mean no disc
    return _HEADER.pack(_MAGIC, len(times.circuits), signature) + b"".join(
        _ENTRY.pack(teletext(name, NAME_LENGTH), *rest)
        for name, *rest in times.circuits + times.set_aside
    )


def pack_times(times: Times) -> bytes:
    """A whole TIMES file."""
    return pack_entries(times).ljust(FILE_SIZE, b"\0")


def read_times(disc: Disc) -> Times | None:
    """The best laps on a disc, or None if it has no sound TIMES file."""
    file = disc.find(FILE_NAME)
    if file is None or len(file.data) != FILE_SIZE or not file.data.startswith(_MAGIC):
        return None
    _, count, _ = _HEADER.unpack_from(file.data)
    laps = [
        BestLap(_readable(name), fingerprint, hundredths)
        for name, fingerprint, hundredths in _ENTRY.iter_unpack(file.data[_HEADER.size :])
        if any(name)
    ]
    return Times(tuple(laps[:count]), tuple(laps[count:]))


def _readable(name: bytes) -> str:
    letters = name.translate(_FROM_TELETEXT).decode("latin-1")
    return "".join(c if " " <= c <= "~" else "?" for c in letters).rstrip()


def keep_best_laps(image: bytes, previous: bytes) -> tuple[bytes, list[str]]:
    """Copy the best laps from the image that a build is about to replace into the new one.

    Returns the new image, and a notice for each lap that the game will no longer show.
    """
    try:
        old_disc = parse_image(previous)[0]
    except DiscError:
        return image, []
    old = read_times(old_disc)
    disc = parse_image(image)[0]
    new = read_times(disc)
    if old is None:
        damaged = new is not None and old_disc.find(FILE_NAME) is not None
        return image, [
            f"the old disc's {FILE_NAME} is damaged, so no best laps were kept"
        ] * damaged

    laps = _fastest(old.circuits + old.set_aside)
    if not laps:
        return image, []
    if new is None:
        return image, [_lost(lap, "the new disc is not the game") for lap in laps.values()]

    circuits = tuple(
        circuit._replace(hundredths=laps.get(circuit.fingerprint, circuit).hundredths)
        for circuit in new.circuits
    )
    present = {circuit.fingerprint for circuit in circuits}
    absent = [lap for lap in laps.values() if lap.fingerprint not in present]
    room = MAX_ENTRIES - len(circuits)
    notices = [
        f"the best lap of {lap} is set aside, as that circuit has changed or gone; "
        "it stays on the disc, and counts again if the circuit returns"
        for lap in absent[:room]
        if lap in old.circuits
    ] + [_lost(lap, "the disc has no room for more old laps") for lap in absent[room:]]

    data = pack_times(Times(circuits, tuple(absent[:room])))
    files = (file._replace(data=data) if file.name == FILE_NAME else file for file in disc.files)
    return disc_image(disc._replace(files=tuple(files))), notices


def _fastest(laps: Sequence[BestLap]) -> dict[int, BestLap]:
    """The best lap for each shape that has one, in their first order."""
    fastest: dict[int, BestLap] = {}
    for lap in laps:
        rival = fastest.get(lap.fingerprint)
        if lap.hundredths < (rival.hundredths if rival else NO_TIME):
            fastest[lap.fingerprint] = lap
    return fastest


def _lost(lap: BestLap, reason: str) -> str:
    return f"the best lap of {lap} is lost: {reason}"
