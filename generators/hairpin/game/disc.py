"""Puts the game's disc together: front end, best laps, race program, circuits and extra files."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hairpin.disc import HOST, BootOption, Disc, DiscError, DiscFile, disc_image
from hairpin.disc.model import MAX_FILES, SECTOR_BYTES
from hairpin.game import records
from hairpin.game.menu import MAX_CIRCUITS, blank_times, build_menu, describe_circuit
from hairpin.game.track_source import build_tracks
from hairpin.render.program import Program
from hairpin.render.settings import BuildSettings
from hairpin.track.engine.compiled import CompiledTrack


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

    @property
    def first_mode(self) -> str | None:
        """The session that the disc boots into, if it does not boot into the menu."""
        return "PRACTICE" if self.practice_at is not None else "DEMO" if self.demo else None


class GameDisc(NamedTuple):
    """A finished image, with no best laps, and the programs on it."""

    image: bytes
    race: Program
    menu: Program
    tracks: tuple[Program, ...]

    @property
    def programs(self) -> tuple[Program, ...]:
        return self.race, self.menu, *self.tracks


def build_game_disc(
    tracks: Sequence[CompiledTrack], options: DiscOptions, settings: BuildSettings
) -> GameDisc:
    """Build the game for these circuits. The same arguments always give the same image."""
    _check_catalogue(len(tracks), len(options.extra_files))
    key = (options.projection, options.without, options.practice_at)
    race = settings.cached("race", key, lambda: _race(options, settings))
    return assemble_disc(race, tracks, options, settings)


def assemble_disc(
    race: Program, tracks: Sequence[CompiledTrack], options: DiscOptions, settings: BuildSettings
) -> GameDisc:
    """Build the rest of the disc round any race program that keeps to common/session.asm."""
    circuits = [describe_circuit(track) for track in tracks]
    menu = settings.cached(
        "menu",
        (circuits, options.first_mode),
        lambda: build_menu(circuits, options.first_mode, settings),
    )
    times = records.pack_times(blank_times(circuits))
    race_address = HOST | menu.symbols["RACE_ADDRESS"]
    game_files = [
        menu.files["!BOOT"],
        menu.files["MENU"],
        DiscFile(records.FILE_NAME, times, HOST | menu.symbols["timesBuffer"], HOST),
        race.files["RACE"]._replace(load=race_address, exec=race_address),
    ]
    track_programs = tuple(build_tracks(tracks, settings))
    track_files = [file for program in track_programs for file in program.files.values()]
    files = (*game_files, *track_files, *options.extra_files)
    disc = Disc(files, options.title, BootOption.RUN, options.disc_tracks)
    _check_space(disc, track_files, options.extra_files)
    return GameDisc(disc_image(disc), race, menu, track_programs)


def _race(options: DiscOptions, settings: BuildSettings) -> Program:
    from hairpin.game.race import build_race  # Slow to import, and usually cached

    return build_race(
        options.projection, settings, without=options.without, practice_at=options.practice_at
    )


def _check_catalogue(circuits: int, extras: int) -> None:
    if circuits == 0:
        raise DiscError("the game needs at least one circuit", remedy="Name a track file.")
    if circuits + extras <= MAX_CIRCUITS:
        return
    beside = f" and {_count(extras, 'extra file')}" if extras else ""
    raise DiscError(
        f"no room for {_count(circuits, 'circuit')}{beside}: a disc holds {MAX_FILES} files, "
        f"which leaves {MAX_CIRCUITS} once the game has its own",
        remedy=f"Leave out {circuits + extras - MAX_CIRCUITS}, or make two discs.",
    )


def _check_space(disc: Disc, tracks: Sequence[DiscFile], extras: Sequence[DiscFile]) -> None:
    over = -disc.free_sectors
    if over <= 0:
        return
    choices = []
    if (extra_room := sum(file.sectors for file in extras) - over) >= 0:
        choices.append(f"keep the extra files within {extra_room * SECTOR_BYTES:,} bytes")
    for count in range(len(tracks) - 1, 0, -1):
        if sum(file.sectors for file in tracks[count:]) >= over:
            choices.append(f"keep only the first {_count(count, 'circuit')}")
            break
    if disc._replace(tracks=80).free_sectors >= 0:
        choices.append("make an 80-track disc")
    remedy = ", or ".join(choices) or "leave out both circuits and extra files"
    raise DiscError(
        f"the files are {over * SECTOR_BYTES:,} bytes too big for a disc of {disc.tracks} tracks",
        remedy=f"To fit, {remedy}.",
    )


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
