"""Reading all that is sound in a TIMES or a GHOSTS file, however damaged the rest is."""

from collections.abc import Collection, Mapping

from hairpin.beeb.disc import Disc, DiscFile
from hairpin.game import ghost_file, records
from hairpin.game.ghost_file import GhostSlot, pack_ghosts, read_ghosts
from hairpin.game.records import BestLap, Season, Times, pack_entries, pack_times, read_times

_COUNT_AT = records.SIGNATURE_AT - 2
_HEADER_BYTES = records.SIGNATURE_AT + 2
_CLASSES = 3
_SIZES = (records.FORMAT_1_SIZE, records.FILE_SIZE)


def salvage_times(disc: Disc, shapes: Collection[int]) -> tuple[Times, bool]:
    """What a disc's TIMES holds, and whether it is whole. `shapes` are known fingerprints."""
    file = disc.find(records.FILE_NAME)
    data, times = file.data if file else b"", read_times(disc)
    if times and data[_COUNT_AT:_HEADER_BYTES] == pack_entries(times)[_COUNT_AT:_HEADER_BYTES]:
        sound = _with_sound_seasons(times)
        return sound, sound == times
    blank = pack_times(Times(()))
    if len(data) < records.FORMAT_1_SIZE:
        data = data[: len(data) - len(data) % records.ENTRY_SIZE]
    elif len(data) < records.FILE_SIZE:
        data = data[: records.SEASON_AT]
    mended = (blank[:_COUNT_AT] + data[_COUNT_AT:] + blank[max(len(data), _COUNT_AT) :])[
        : len(blank)
    ]
    read = read_times(Disc((DiscFile(records.FILE_NAME, mended),))) or Times(())
    # Anything else of that name would give laps too, though none that looks right
    is_times = data[:8] == blank[:8] or any(lap.fingerprint in shapes for lap in read.circuits)

    def sound_laps(laps: tuple[BestLap, ...]) -> tuple[BestLap, ...]:
        named = (lap for lap in laps if lap.fingerprint in shapes or "?" not in lap.name)
        return tuple(lap for lap in named if lap.hundredths)

    if not is_times and not (len(data) in _SIZES and data.count(0) > len(data) // 2):
        return Times(()), False
    read = _with_sound_seasons(_recounted(read, mended))
    return read._replace(
        circuits=sound_laps(read.circuits), set_aside=sound_laps(read.set_aside)
    ), False


def _recounted(times: Times, data: bytes) -> Times:
    """If the header's count of circuits is wrong, its signature still tells how many there are."""
    laps, signature = times.circuits + times.set_aside, slice(records.SIGNATURE_AT, _HEADER_BYTES)
    for count in range(1, len(laps) + 1):
        if pack_entries(Times(laps[:count]))[signature] == data[signature]:
            return times._replace(circuits=laps[:count], set_aside=laps[count:])
    return times


def _with_sound_seasons(times: Times) -> Times:
    """The game would refuse to save over one that is not."""
    season, old = times.season, times.old_season
    rounds = sum(not circuit.is_trial_only for circuit in times.circuits)
    is_sound = season.rounds_raced <= rounds and season.racing_class < _CLASSES
    return times._replace(
        season=season if is_sound else Season(),
        old_season=old if old and old[0].racing_class < _CLASSES else None,
    )


def salvage_ghosts(disc: Disc, sizes: Mapping[int, int | None]) -> tuple[list[GhostSlot], bool]:
    """The slots of a disc's GHOSTS, and whether it is whole.

    `sizes` has each fingerprint that is worth looking for, with its ghost's length if known.
    """
    file, slots = disc.find(ghost_file.FILE_NAME), read_ghosts(disc)
    if file is None:
        return [], True
    if slots is not None and all(sizes.get(s.fingerprint) in (None, len(s.data)) for s in slots):
        return slots, True
    slots = []
    for shape, size in sizes.items():
        header = pack_ghosts([GhostSlot(shape, b"")])[-ghost_file.SLOT_HEADER :]
        if (at := file.data.find(header[:-2])) >= 0:
            start = at + len(header)
            size = size or int.from_bytes(file.data[start - 2 : start], "little")
            if start + size <= len(file.data):
                slots.append(GhostSlot(shape, file.data[start : start + size]))
    return slots, False
