"""Keeping best laps, their ghosts and the season from one build of the game's disc to the next."""

import zlib
from collections.abc import Sequence

from hairpin.beeb.disc import Disc, DiscError, disc_image, parse_image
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
from hairpin.game.shared_figures import NO_TIME


def keep_saved_games(image: bytes, previous: bytes) -> tuple[bytes, list[str]]:
    """Copy what the game saved from the image that a build is about to replace into the new one.

    Returns the new image, and a notice for each thing that the game will no longer show.
    """
    try:
        old_disc = parse_image(previous)[0]
    except DiscError:
        return image, []
    disc = parse_image(image)[0]
    old, new = read_times(old_disc), read_times(disc)
    if old is None:
        if new is None or old_disc.find(FILE_NAME) is None:
            return image, []
        return image, [f"the old disc's {FILE_NAME} is damaged, so no best laps were kept"]
    if new is None:
        saved = [f"the best lap of {lap}" for lap in _fastest(old).values()]
        saved += [_describe(season) for season, _ in _seasons(old) if season.rounds_raced]
        return image, [f"{each} is lost: the new disc is not the game" for each in saved]

    new, lap_notices = _keep_laps(new, old)
    new, season_notices = _keep_seasons(new, old)
    kept, ghost_notices = _keep_ghosts(_with_data(disc, FILE_NAME, pack_times(new)), new, old_disc)
    return image if kept == disc else disc_image(kept), lap_notices + ghost_notices + season_notices


def _with_data(disc: Disc, name: str, data: bytes) -> Disc:
    files = (file._replace(data=data) if file.name == name else file for file in disc.files)
    return disc._replace(files=tuple(files))


def _keep_ghosts(disc: Disc, times: Times, old_disc: Disc) -> tuple[Disc, list[str]]:
    """A ghost goes where its lap does, as far as there is room."""
    old = read_ghosts(old_disc)
    if old is None:
        damaged = f"the old disc's {ghost_file.FILE_NAME} is damaged, so no ghosts were kept"
        return disc, [damaged] if old_disc.find(ghost_file.FILE_NAME) and read_ghosts(disc) else []
    laps = _fastest(times)
    ghosts = {slot.fingerprint: slot for slot in old if any(slot.data) and slot.fingerprint in laps}
    blanks = read_ghosts(disc)
    slots = [ghosts.get(blank.fingerprint, blank) for blank in blanks or ()]
    if blanks is not None:
        disc = _with_data(disc, ghost_file.FILE_NAME, pack_ghosts(slots))

    notices = []
    for ghost in [ghost for ghost in ghosts.values() if ghost not in slots]:
        data = pack_ghosts([*slots, ghost])
        fuller = _with_data(disc, ghost_file.FILE_NAME, data)
        if blanks is not None and len(data) < ghost_file.MOST_BYTES and fuller.free_sectors >= 0:
            disc = fuller
            slots.append(ghost)
        else:
            lap = laps[ghost.fingerprint]
            notices.append(f"the ghost of {lap} is lost: the disc has no room for it")
    return disc, notices


def _keep_laps(new: Times, old: Times) -> tuple[Times, list[str]]:
    laps = _fastest(old)
    circuits = tuple(
        laps.get(circuit.fingerprint, circuit)._replace(name=circuit.name)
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
    ] + [
        f"the best lap of {lap} is lost: the disc has no room for more old laps"
        for lap in absent[room:]
    ]
    return new._replace(circuits=circuits, set_aside=tuple(absent[:room])), notices


def _fastest(times: Times) -> dict[int, BestLap]:
    """The best lap for each shape that has one, in their first order."""
    fastest: dict[int, BestLap] = {}
    for lap in times.circuits + times.set_aside:
        rival = fastest.get(lap.fingerprint)
        if lap.hundredths < (rival.hundredths if rival else NO_TIME):
            fastest[lap.fingerprint] = lap
    return fastest


def _keep_seasons(new: Times, old: Times) -> tuple[Times, list[str]]:
    """A season goes on if the disc still starts with the rounds raced, and has one to come."""
    notices, playing = [], False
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
            notices.append(
                f"{_describe(season)}, set aside earlier, is lost: the disc has room for one such"
            )
        else:
            new = new._replace(old_season=(season, was))
            if season is old.season:
                notices.append(
                    f"{_describe(season)} is set aside, as the circuits have changed; it stays on "
                    "the disc, and goes on when those that it has raced come first and more follow"
                )
    return new, notices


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
