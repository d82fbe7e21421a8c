"""The `hairpin` target: a disc of our own game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from hairpin.beeb.disc import BootOption, Disc
from hairpin.beeb.disc.replacing import Carried
from hairpin.build.settings import BuildSettings
from hairpin.build.target import Layout, Parts, TrackSource, option
from hairpin.errors import UsageError
from hairpin.game.features import FEATURES, TIME_TRIAL, switches
from hairpin.locations import bundled_tracks
from hairpin.track.target import TrackTarget

if TYPE_CHECKING:
    from hairpin.build.verify.subject import Recorded
    from hairpin.tables.locate import Report
    from hairpin.track.engine.compiled import CompiledTrack
    from hairpin.track.engine.compiler import Compilation
    from hairpin.track.survey import Survey

PROJECTIONS = ("fast", "classic")


@dataclass(frozen=True)
class GameTarget(TrackTarget["Compilation"]):
    """The menus, the race, the best laps and a file for each track."""

    name = "hairpin"
    boot_option = BootOption.RUN
    unfit_media: ClassVar[Mapping[str, str]] = {
        "tape": "the game cannot go on tape: it loads the race and the menus again for every "
        "session, and saves its laps in place"
    }
    sealed_marks = (b"Hairpin best laps, format 2", b"Hairpin ghosts")

    projection: str = option("fast", str, "default: fast", choices=PROJECTIONS)
    demo: bool = option(False, bool, "boot into a race that the autopilot drives")
    trial: bool = option(False, bool, "with --demo, boot into a time trial instead")
    practice_at: str | float | None = option(
        None,
        str,
        "boot into practice at metres from the line, or a section's name",
        metavar="WHERE",
    )
    without: str | Sequence[str] = option(
        "", str, f"leave out any of: {', '.join((*FEATURES, TIME_TRIAL))}", metavar="NAME,NAME"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        switches(self._absent)
        if self.trial and not self.demo:
            remedy = "Add --demo. Every disc has the time trial in its menu, if there is room."
            raise UsageError("--trial says what a demo disc boots into", remedy=remedy)
        if self.trial and TIME_TRIAL in self._left_out:
            raise UsageError("a disc cannot boot into a time trial that it is without")
        if self.demo and self.practice_at is not None:
            remedy = "Leave out one of them; --no-demo overrides hairpin.toml."
            raise UsageError("a disc cannot boot into both a demo and practice", remedy=remedy)

    @property
    def _absent(self) -> tuple[str, ...]:
        """The features that the race goes without."""
        return tuple(name for name in self._left_out if name != TIME_TRIAL)

    @property
    def _left_out(self) -> tuple[str, ...]:
        names = self.without if isinstance(self.without, str) else ",".join(self.without)
        return tuple(sorted(names.lower().replace(",", " ").split()))

    def _segment(self, tracks: Sequence["Compilation"]) -> int | None:
        if self.practice_at is None:
            return None
        from hairpin.track.course.places import locate, segment_at

        if len(tracks) != 1:
            raise UsageError(
                f"--practice-at needs one track, and this disc has {len(tracks)}",
                remedy="Name the track: hairpin build TRACK --practice-at WHERE.",
            )
        road = tracks[0].road
        return segment_at(road.course, road.count, locate(road.course, str(self.practice_at)))

    @staticmethod
    def compile(found: "Survey") -> "tuple[Survey, Compilation | None]":
        from hairpin.track.engine.compiler import compile_survey

        return compile_survey(found)

    @staticmethod
    def for_templates(track: "Compilation") -> "CompiledTrack":
        return track.compiled

    def choose_tracks(self, named: Sequence[TrackSource]) -> Sequence[TrackSource]:
        return named or [TrackSource(path) for path in bundled_tracks()]

    @classmethod
    def check_disc(cls, built: "Recorded", report: "Report") -> "Report":
        from hairpin.game.disc_checker import check_game_disc

        return check_game_disc(built, report)

    def lay_out(self, parts: Parts["Compilation"], settings: BuildSettings) -> Layout:
        from hairpin.game import ghost_file, packing, records, track_layout
        from hairpin.game.disc import DiscOptions, build_game_disc

        options = DiscOptions(
            title=parts.title,
            disc_tracks=parts.disc_tracks,
            extra_files=tuple(parts.files),
            projection=self.projection,
            demo=self.demo,
            trial=self.trial,
            has_trial=TIME_TRIAL not in self._left_out,
            without=self._absent,
            practice_at=self._segment(parts.tracks),
        )
        game = build_game_disc([track.compiled for track in parts.tracks], options, settings)
        return Layout(
            game.disc,
            game.programs,
            main=game.race,
            saved_to=[records.FILE_NAME, ghost_file.FILE_NAME],
            track_format=track_layout.format_name() + packing.PACKED * game.is_packed,
        )

    def carry_over(self, new: Disc, old: Disc) -> Carried:
        from hairpin.game.carry_over import keep_saved_games

        return keep_saved_games(new, old)
