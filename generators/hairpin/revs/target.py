"""The `revs` target: new tracks for Revs, with the user's own copy of the game or without it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from hairpin.beeb.disc import BootOption
from hairpin.build.settings import BuildSettings
from hairpin.build.target import Layout, Parts, TrackSource, option
from hairpin.errors import HairpinError, UsageError
from hairpin.revs.menu import DEFAULT_TITLE, MAX_TRACKS
from hairpin.track.target import TrackTarget

if TYPE_CHECKING:
    from hairpin.build.verify.subject import Recorded
    from hairpin.revs.compiler import RevsTrack
    from hairpin.revs.release import Game
    from hairpin.tables.locate import Report
    from hairpin.track.survey import Survey


@dataclass(frozen=True)
class RevsTarget(TrackTarget["RevsTrack"]):
    """A loader, a file for each track, and the game unless the disc is for sharing."""

    name = "revs"
    boot_option = BootOption.EXEC
    unfit_media: ClassVar[Mapping[str, str]] = {
        "ADFS": "Revs tracks cannot go on ADFS: the game is a DFS release, and loads over "
        "the memory that ADFS uses on a Model B",
        "tape": "Revs tracks cannot go on tape: their menu loads files by name, in any order",
    }
    product = "a disc of Revs tracks"
    default_title = DEFAULT_TITLE
    default_output = Path("ssd", "revs-tracks.ssd")

    game: Path | None = option(None, Path, "your Revs disc; only read", metavar="SSD")
    tracks_only: bool = option(False, bool, "leave the game off the disc, so that you can share it")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tracks_only and self.game:
            raise UsageError(
                "a disc of tracks only does not use your game",
                remedy="Give --tracks-only or --game, but not both.",
            )

    def choose_tracks(self, named: Sequence[TrackSource]) -> Sequence[TrackSource]:
        if not named:
            raise HairpinError("a Revs disc needs a track", remedy="Name one in `tracks`.")
        if len(named) > MAX_TRACKS:
            raise HairpinError(
                f"a Revs disc holds at most {MAX_TRACKS} tracks, and {len(named)} were given",
                remedy="Share them between several discs.",
            )
        return named

    def check_sources(self) -> None:
        self._find_game()

    @staticmethod
    def compile(found: "Survey") -> "tuple[Survey, RevsTrack | None]":
        from hairpin.revs.compiler import compile_survey_for_revs

        return compile_survey_for_revs(found)

    @classmethod
    def check_disc(cls, built: "Recorded", report: "Report") -> "Report":
        from hairpin.build.verify.tracks import check_tracks
        from hairpin.revs.track_checker import track_fault

        return check_tracks(built, report, track_fault)

    def lay_out(self, parts: Parts["RevsTrack"], settings: BuildSettings) -> Layout:
        from hairpin.revs.disc import lay_out_disc

        game = self._find_game()
        disc, programs = lay_out_disc(parts.tracks, game, settings)
        return Layout(
            disc._replace(
                files=(*disc.files, *parts.files), title=parts.title, tracks=parts.disc_tracks
            ),
            programs,
            facts={
                "release": game.release if game else None,
                "tracks": [t.summary() | {"warnings": t.warnings} for t in parts.tracks],
            },
            remarks=[f"{track.name}: {track.describe()}" for track in parts.tracks],
        )

    def _find_game(self) -> "Game | None":
        from hairpin.revs.release import find_game

        if self.game is None and not self.tracks_only:
            raise UsageError(
                "a Revs disc needs your own copy of the game",
                remedy="Name it with --game, or with `game` under [options]. For a disc to share, "
                "use --tracks-only.",
            )
        return find_game(self.game) if self.game else None
