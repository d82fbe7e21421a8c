"""Keeping best laps, their ghosts and the season from one build of the game's disc to the next."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hairpin.beeb.disc import Disc, DiscFile
from hairpin.beeb.disc.model import MAX_FILES
from hairpin.beeb.disc.replacing import Carried
from hairpin.game import ghost_file
from hairpin.game.ghost_file import pack_ghosts, read_ghosts
from hairpin.game.records import (
    FILE_NAME,
    MAX_ENTRIES,
    BestLap,
    Calendar,
    Season,
    Times,
    pack_times,
    read_times,
)
from hairpin.game.salvage import salvage_ghosts, salvage_times
from hairpin.game.shared_figures import NO_TIME


class _Said(NamedTuple):
    notices: list[str]
    losses: list[str]


def keep_saved_games(disc: Disc, old_disc: Disc) -> Carried:
    """Copy what the game saved on a disc to the one that is about to replace it.

    The new one may have laps already, as when it is rebuilt while it is being played.
    """
    new = read_times(disc)
    if new is None:
        return Carried(disc)
    old, is_sound = salvage_times(old_disc, {lap.fingerprint for lap in new.circuits})
    said = _Said([], [])
    if not is_sound and old_disc.find(FILE_NAME):
        said.losses.append(f"its {FILE_NAME} was damaged, and only what is sound is carried over")
    theirs, ours = _fastest(old), _fastest(new)
    beaten = {k for k, lap in ours.items() if k in theirs and lap.hundredths < theirs[k].hundredths}
    laps = ours | {shape: lap for shape, lap in theirs.items() if shape not in beaten}
    times = _keep_seasons(_keep_laps(new, laps, old, said), old, said)
    disc = _with_data(disc, FILE_NAME, pack_times(times))
    disc = _keep_ghosts(disc, _fastest(times), old_disc, beaten, said)
    return Carried(disc, (FILE_NAME, ghost_file.FILE_NAME), *said, is_game=is_sound)


def _with_data(disc: Disc, name: str, data: bytes) -> Disc:
    file = disc.find(name) or DiscFile(name, b"")
    files = [each._replace(data=data) if each is file else each for each in disc.files]
    return disc._replace(files=(*files, *[file._replace(data=data)] * (file not in disc.files)))


def _keep_ghosts(
    disc: Disc, laps: Mapping[int, BestLap], old_disc: Disc, beaten: Collection[int], said: _Said
) -> Disc:
    """A ghost goes where its lap does, as far as there is room, even on a disc that shows none."""
    name, slots = ghost_file.FILE_NAME, read_ghosts(disc)
    is_taken = slots is None and disc.find(name) is not None
    if is_taken and disc.file(name).data == getattr(old_disc.find(name), "data", None):
        return disc
    sizes = dict.fromkeys(laps) | {slot.fingerprint: len(slot.data) for slot in slots or ()}
    old, is_sound = salvage_ghosts(old_disc, sizes)
    if not is_sound:
        said.losses.append(f"its {name} was damaged, and only what is sound is carried over")
    ghosts = {s.fingerprint: s for s in old if any(s.data) and s.fingerprint not in beaten}
    if ghosts.keys() - laps.keys():
        said.losses.append("it has a ghost whose lap is gone")
    ghosts = {shape: ghost for shape, ghost in ghosts.items() if shape in laps}
    slots = [ghosts.pop(slot.fingerprint, slot) for slot in slots or ()]
    if slots:
        disc = _with_data(disc, name, pack_ghosts(slots))
    for ghost in ghosts.values():
        fuller = _with_data(disc, name, data := pack_ghosts([*slots, ghost]))
        fits = fuller.free_sectors >= 0 and len(fuller.files) <= MAX_FILES
        if fits and len(data) < ghost_file.MOST_BYTES and not is_taken:
            disc = fuller
            slots.append(ghost)
        else:
            said.losses.append(f"there is no room for the ghost of {laps[ghost.fingerprint]}")
    return disc


def _keep_laps(new: Times, laps: Mapping[int, BestLap], old: Times, said: _Said) -> Times:
    circuits = tuple(
        laps.get(circuit.fingerprint, circuit)._replace(name=circuit.name)
        for circuit in new.circuits
    )
    present = {circuit.fingerprint for circuit in circuits}
    absent = [lap for lap in laps.values() if lap.fingerprint not in present]
    room = MAX_ENTRIES - len(circuits)
    said.notices.extend(
        f"the best lap of {lap} is set aside, as that circuit has changed or gone; "
        "it stays on the disc, and counts again if the circuit returns"
        for lap in absent[:room]
        if lap in old.circuits
    )
    said.losses.extend(f"there is no room for the old lap of {lap}" for lap in absent[room:])
    return new._replace(
        circuits=circuits, set_aside=tuple(absent[:room]), season=Season(), old_season=None
    )


def _fastest(times: Times) -> dict[int, BestLap]:
    """The best lap for each shape that has one, in their first order."""
    fastest: dict[int, BestLap] = {}
    for lap in times.circuits + times.set_aside:
        rival = fastest.get(lap.fingerprint)
        if lap.hundredths < (rival.hundredths if rival else NO_TIME):
            fastest[lap.fingerprint] = lap
    return fastest


def _keep_seasons(new: Times, old: Times, said: _Said) -> Times:
    """A season goes on if the disc still starts with the rounds raced, and has one to come."""
    playing = False
    for season, was in _seasons(old):
        now = _calendar(new.circuits, season.rounds_raced)
        same_rounds = now.raced_names == was.raced_names or now.raced_shapes == was.raced_shapes
        cut_short = was.next_shape and not now.next_shape
        if same_rounds and not cut_short and not playing:
            playing = True
            same_round = now.next_shape == was.next_shape
            kept = season if same_round else season._replace(qualifying_time=NO_TIME)
            new = new._replace(season=kept)
        elif not season.rounds_raced:
            continue
        elif new.old_season:
            said.losses.append(f"there is no room for {_describe(season)}, set aside earlier")
        else:
            new = new._replace(old_season=(season, was))
            if season is old.season:
                said.notices.append(
                    f"{_describe(season)} is set aside, as the circuits have changed; it stays on "
                    "the disc, and goes on when those that it has raced come first and more follow"
                )
    return new


def _seasons(times: Times) -> list[tuple[Season, Calendar]]:
    """Those that have begun, with the one that has the better claim to go on first."""
    current = (times.season, _calendar(times.circuits, times.season.rounds_raced))
    others = [times.old_season] if times.old_season else []
    return [current, *others] if times.season.rounds_raced else [*others, current]


def _calendar(circuits: Sequence[BestLap], rounds: int) -> Calendar:
    """Either names or shapes will do, so that a circuit can be renamed or edited."""
    circuits = [circuit for circuit in circuits if not circuit.is_trial_only]
    raced = circuits[:rounds]
    return Calendar(
        zlib.crc32(ascii(sorted(lap.name for lap in raced)).encode()),
        zlib.crc32(ascii(sorted(lap.fingerprint for lap in raced)).encode()),
        circuits[rounds].fingerprint if rounds < len(circuits) else 0,
    )


def _describe(season: Season) -> str:
    return f"the season after round {season.rounds_raced}"
