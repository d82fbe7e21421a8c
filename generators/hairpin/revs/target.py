"""The `revs` target: new tracks on a disc of the user's own Revs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from hairpin.disc import Disc, DiscFile
from hairpin.errors import HairpinError
from hairpin.render.settings import BuildSettings
from hairpin.target import Layout, Parts, Target, option

if TYPE_CHECKING:
    from hairpin.revs.compiler import RevsTrack
    from hairpin.track.engine.check import Survey

MAX_TRACKS = 20
"""As many as the menu has lines for."""


@dataclass(frozen=True)
class RevsTarget(Target["RevsTrack"]):
    """A loader, a file for each track, and the game."""

    name = "revs"
    product = "a disc of Revs tracks"
    default_title = "REVS TRACKS"
    default_output = Path("ssd", "revs-tracks.ssd")

    game: Path | None = option(None, Path, "your Revs disc; only read", metavar="SSD")

    def choose_tracks(self, named: Sequence[Path]) -> Sequence[Path]:
        if not named:
            raise HairpinError("a Revs disc needs a track", remedy="Name one in `tracks`.")
        if len(named) > MAX_TRACKS:
            raise HairpinError(
                f"a Revs disc holds at most {MAX_TRACKS} tracks, and {len(named)} were given",
                remedy="Share them between several discs.",
            )
        return named

    def check_sources(self) -> None:
        from hairpin.revs.release import find_game

        find_game(self._game_disc())

    @staticmethod
    def compile(found: "Survey") -> "tuple[Survey, RevsTrack | None]":
        from hairpin.revs.compiler import compile_survey_for_revs

        return compile_survey_for_revs(found)

    @staticmethod
    def for_templates(track: "RevsTrack") -> "RevsTrack":
        return track

    def lay_out(self, parts: Parts["RevsTrack"], settings: BuildSettings) -> Layout:
        from hairpin.revs.disc import lay_out_disc
        from hairpin.revs.release import find_game

        game = find_game(self._game_disc())
        disc, programs = lay_out_disc(parts.tracks, game, settings)
        return Layout(
            disc._replace(
                files=(*disc.files, *parts.files), title=parts.title, tracks=parts.disc_tracks
            ),
            programs,
            facts={
                "release": game.release,
                "tracks": [t.summary() | {"warnings": t.warnings} for t in parts.tracks],
            },
            remarks=[f"{track.name}: {track.describe()}" for track in parts.tracks],
        )

    def files_built(self, old: Disc, new: Disc) -> Sequence[DiscFile]:
        from hairpin.revs.layouts.track_file import LOAD_ADDRESS

        if old.title != self.default_title or not old.find("MENU"):
            return ()
        return [
            file
            for file in old.files
            if file.name in ("!BOOT", "MENU", "REVS2") or file.load & 0xFFFF == LOAD_ADDRESS
        ]

    def _game_disc(self) -> Path:
        if self.game is None:
            remedy = "Name it with --game, or with `game` under [options]."
            raise HairpinError("a Revs disc needs your own copy of the game", remedy=remedy)
        return self.game
