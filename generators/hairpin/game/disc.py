"""Puts the game's disc together: front end, saved games, race programs, circuits and extra files.

Where all will not fit, it goes without the saved ghosts, then without the time trial, and at the
last packs what is left.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hairpin.beeb.disc import HOST, BootOption, Disc, DiscError, DiscFile, disc_image
from hairpin.beeb.disc.model import MAX_FILES, SECTOR_BYTES, name_key
from hairpin.build.assemble import Program
from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError
from hairpin.game import ghost_file, packing, records
from hairpin.game.features import TIME_TRIAL
from hairpin.game.menu import (
    MAX_CIRCUITS,
    Circuit,
    DiscPlan,
    blank_ghosts,
    blank_times,
    build_menu,
    describe_circuit,
)
from hairpin.game.track_source import build_tracks
from hairpin.track.engine.compiled import CompiledTrack

_SEAL_BYTES, _SEAL_BYTES_A_FILE = 128, 40
"""The most that the seal needs, once it has left out every table that it can."""


@dataclass(frozen=True)
class DiscOptions:
    """What can be chosen about a disc, besides its circuits."""

    title: str = "HAIRPIN"
    projection: str = "fast"
    demo: bool = False
    disc_tracks: int = 80
    extra_files: tuple[DiscFile, ...] = ()
    without: tuple[str, ...] = ()
    """Features to leave out of the race."""
    practice_at: int | None = None
    """A segment of the first circuit. The disc boots into practice there."""
    trial: bool = False
    """With `demo`, it boots into a time trial."""
    has_trial: bool = True
    """Whether circuits that can be raced have a time trial too."""

    @property
    def first_mode(self) -> str | None:
        """The session that the disc boots into, if it does not boot into the menu."""
        return "PRACTICE" if self.practice_at is not None else "DEMO" if self.demo else None


class GameDisc(NamedTuple):
    """A finished disc, with no best laps, and the programs on it."""

    disc: Disc
    race: Program
    """The race program that a demo disc boots into."""
    menu: Program
    tracks: tuple[Program, ...]
    """In the order given. On the disc, those for time trials only come last."""
    others: tuple[Program, ...] = ()
    """The other race programs."""
    is_packed: bool = False

    @property
    def image(self) -> bytes:
        return disc_image(self.disc)

    @property
    def programs(self) -> tuple[Program, ...]:
        return self.race, *self.others, self.menu, *self.tracks


class _Choice(NamedTuple):
    """What to put on a disc."""

    programs: tuple[Program, ...]
    has_ghosts: bool = False
    is_packed: bool = False


def build_game_disc(
    tracks: Sequence[CompiledTrack], options: DiscOptions, settings: BuildSettings
) -> GameDisc:
    """Build the game for these circuits. The same arguments always give the same image."""
    kinds = {track.is_trial_only for track in tracks}
    names = ["TRIAL"] * (False in kinds and options.trial)
    names += ["RACE"] * (False in kinds) + ["LONG"] * (True in kinds)
    _check_catalogue(len(tracks), len(options.extra_files), len(names))
    first, *others = (_race_program(name, options, settings) for name in names)
    has_trial = names[0] == "RACE" and options.has_trial
    trial = _time_trial(options, settings) if has_trial else None
    return assemble_disc(first, tracks, options, settings, others, trial)


def assemble_disc(
    race: Program,
    tracks: Sequence[CompiledTrack],
    options: DiscOptions,
    settings: BuildSettings,
    others: Sequence[Program] = (),
    trial: Program | None = None,
) -> GameDisc:
    """Build the rest of the disc round any race programs that keep to common/session.asm.

    `race` and `others` must go on it, and `trial` does if there is room.
    """
    order = sorted(range(len(tracks)), key=lambda index: tracks[index].is_trial_only)
    on_disc = [tracks[index] for index in order]
    circuits = [describe_circuit(track) for track in on_disc]
    track_programs = build_tracks(on_disc, settings)
    choices = list(_choices((race, *others), trial))
    for choice in choices:
        names = ["!BOOT", "MENU", records.FILE_NAME, *(_file(p).name for p in choice.programs)]
        names += [ghost_file.FILE_NAME] * choice.has_ghosts
        taken = {name_key(name) for name in names}
        if not choice.is_packed and (
            len(names) + len(tracks) + len(options.extra_files) > MAX_FILES
            or any(name_key(file.name) in taken for file in options.extra_files)
            or (choice.has_ghosts and not _ghosts_can_load(circuits))
        ):
            continue
        disc, menu, track_files = _lay_out(choice, circuits, track_programs, options, settings)
        if _spare_sectors(disc) >= 0:
            break
    _check_space(disc, track_files, options.extra_files)

    remedy = "to have it, use fewer circuits or extra files" + (
        ", or an 80-track disc" * (options.disc_tracks < 80)
    )
    if trial and trial not in choice.programs:
        settings.notify(f"the disc has no room for the time trial; {remedy}")
    elif choices[0].has_ghosts and not choice.has_ghosts:
        settings.notify(f"the disc has no room for the file that saves ghosts; {remedy}")
    in_order = tuple(track_programs[order.index(index)] for index in range(len(tracks)))
    return GameDisc(disc, race, menu, in_order, choice.programs[1:], choice.is_packed)


def _choices(needed: tuple[Program, ...], trial: Program | None) -> Iterator[_Choice]:
    """From the most complete to the smallest."""
    every = (*needed, trial) if trial else needed
    if any(program.symbols.get("HAS_GHOST") for program in every):
        yield _Choice(every, has_ghosts=True)
    if trial:
        yield _Choice(every)
    yield _Choice(needed)
    yield _Choice(needed, is_packed=True)


def _ghosts_can_load(circuits: Sequence[Circuit]) -> bool:
    return len(ghost_file.pack_ghosts(blank_ghosts(circuits))) < ghost_file.MOST_BYTES


def _lay_out(
    choice: _Choice,
    circuits: Sequence[Circuit],
    tracks: Sequence[Program],
    options: DiscOptions,
    settings: BuildSettings,
) -> tuple[Disc, Program, list[DiscFile]]:
    """The disc, which may be too full, its menu and its tracks' files."""
    programs = [_file(program) for program in choice.programs]
    track_files = [_file(track) for track in tracks]
    if choice.is_packed:
        programs = [packing.packed_program(file) for file in programs]
        track_files = [packing.packed_track(file) for file in track_files]
    pages = {f.name: f.load >> 8 & 0xFF if choice.is_packed else f.sectors for f in programs}
    plan = DiscPlan(
        pages, choice.is_packed, choice.has_ghosts, options.first_mode, programs[0].name
    )
    menu = settings.cached("menu", (circuits, plan), partial(build_menu, circuits, plan, settings))

    times = records.pack_times(blank_times(circuits))
    saved = [DiscFile(records.FILE_NAME, times, HOST | menu.symbols["timesBuffer"], HOST)]
    if choice.has_ghosts:
        data = ghost_file.pack_ghosts(blank_ghosts(circuits))
        saved += [DiscFile(ghost_file.FILE_NAME, data, HOST | menu.symbols["GHOSTS_BUFFER"], HOST)]
    front_end = (menu.files["!BOOT"], menu.files["MENU"])
    files = (*front_end, *saved, *programs, *track_files, *options.extra_files)
    return Disc(files, options.title, BootOption.RUN, options.disc_tracks), menu, track_files


def _file(program: Program) -> DiscFile:
    """The one that it saves, to be loaded in the host."""
    file = next(iter(program.files.values()))
    return file._replace(load=HOST | file.load, exec=HOST | file.load)


def _race_program(name: str, options: DiscOptions, settings: BuildSettings) -> Program:
    def build() -> Program:
        from hairpin.game.race import build_race  # Slow to import, and usually cached

        return build_race(
            options.projection,
            settings,
            program=name,
            without=options.without,
            practice_at=options.practice_at,
        )

    key = (options.projection, options.without, options.practice_at)
    return settings.cached(name.lower(), key, build)


def _time_trial(options: DiscOptions, settings: BuildSettings) -> Program:
    """A project's own source may suit the race alone."""
    advice = f"to build a disc with no time trial, add --without {TIME_TRIAL}"
    try:
        trial = _race_program("TRIAL", options, settings)
        if "TRIAL" not in trial.files:
            raise HairpinError("the time trial's program saves no file called TRIAL")
    except HairpinError as error:
        error.add_note(f"only the time trial fails; {advice}")
        raise
    return trial


def _check_catalogue(circuits: int, extras: int, programs: int) -> None:
    if circuits == 0:
        raise DiscError("the game needs at least one circuit", remedy="Name a track file.")
    room = MAX_CIRCUITS - (programs - 1)
    if circuits + extras <= room:
        return
    beside = f" and {_count(extras, 'extra file')}" if extras else ""
    raise DiscError(
        f"no room for {_count(circuits, 'circuit')}{beside}: a disc holds {MAX_FILES} files, "
        f"which leaves {room} once the game has its own",
        remedy=f"Leave out {circuits + extras - room}, or make two discs.",
    )


def _spare_sectors(disc: Disc) -> int:
    """Once the seal is on; negative if it is too full."""
    return disc.free_sectors + (_SEAL_BYTES + _SEAL_BYTES_A_FILE * len(disc.files)) // -SECTOR_BYTES


def _check_space(disc: Disc, tracks: Sequence[DiscFile], extras: Sequence[DiscFile]) -> None:
    over = -_spare_sectors(disc)
    if over <= 0:
        return
    choices = []
    if (extra_room := sum(file.sectors for file in extras) - over) >= 0:
        choices.append(f"keep the extra files within {extra_room * SECTOR_BYTES:,} bytes")
    for count in range(len(tracks) - 1, 0, -1):
        if sum(file.sectors for file in tracks[count:]) >= over:
            choices.append(f"keep only the first {_count(count, 'circuit')}")
            break
    if _spare_sectors(disc._replace(tracks=80)) >= 0:
        choices.append("make an 80-track disc")
    remedy = ", or ".join(choices) or "leave out both circuits and extra files"
    raise DiscError(
        f"the files are {over * SECTOR_BYTES:,} bytes too big for a disc of {disc.tracks} tracks",
        remedy=f"To fit, {remedy}.",
    )


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
