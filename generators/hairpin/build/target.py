"""What a kind of disc must say for itself, so that projects and commands can serve all alike.

A target is a frozen dataclass, and its fields are its options. A field made with `option` is at
once a key under `[options]`, a flag of `hairpin build`, an argument of `build_disc` and part of
the cache's key. Check combinations of options in `__post_init__`.

An unchanged build imports its target, so each imports what is heavy inside its methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from hairpin.beeb.disc import BootOption, Disc, DiscFile
from hairpin.beeb.disc.replacing import Carried
from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError

if TYPE_CHECKING:
    from hairpin.build.assemble import Program
    from hairpin.build.verify.subject import Recorded
    from hairpin.tables.locate import Report

T = TypeVar("T")
Compiled = TypeVar("Compiled")


class Option(NamedTuple):
    """How a user sets one of a target's fields."""

    kind: type
    """bool, int, str or Path. A Path is a source of the build."""
    help: str
    choices: Sequence[object] = ()
    metavar: str | None = None


def option(
    default: T, kind: type, help: str, *, choices: Sequence[T] = (), metavar: str | None = None
) -> T:
    """A field of a target that users can set."""
    return field(default=default, metadata={"option": Option(kind, help, choices, metavar)})


@dataclass(frozen=True)
class TrackSource:
    """A track or a circuit file, for a target to open."""

    path: Path
    text: bytes | None = None
    """A track's TOML, to use in place of the file, which need not be there."""
    answers: Mapping[str, object] = field(default_factory=dict)
    """What a project tells the importer, such as which loop is the lap."""
    folder: Path | None = None
    """That of the project which lists it, where any paths among the answers start."""

    @property
    def files(self) -> list[Path]:
        """All that opening it may read."""
        values = (each if isinstance(each, list) else [each] for each in self.answers.values())
        names = [name for each in values for name in each if isinstance(name, str)]
        named = [(self.folder or Path()) / name for name in names]
        return [self.path, *named] if self.text is None else []


@dataclass(frozen=True)
class Parts(Generic[Compiled]):
    """What a project gives a target to make a disc from."""

    tracks: Sequence[Compiled]
    title: str
    disc_tracks: int = 80
    programs: Sequence["Program"] = ()
    """The project's own, already assembled."""
    files: Sequence[DiscFile] = ()
    """The project's own that belong on the disc."""
    boot: str | None = None
    boot_option: BootOption | None = None


@dataclass(frozen=True)
class Layout:
    """A disc as a target laid it out."""

    disc: Disc
    programs: Sequence["Program"] = ()
    """Those that the target assembled, in order."""
    main: "Program | None" = None
    """The program that `symbols.json` describes."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """More for `--json`. Plain data, as an unchanged build reads it from the cache."""
    remarks: Sequence[str] = ()
    """The same for people, a line each."""
    saved_to: Sequence[str] = ()
    """The files that the game itself changes."""
    track_format: str = ""
    """A name that changes whenever the track files are laid out differently."""


@dataclass(frozen=True)
class Target(ABC, Generic[Compiled]):
    """One kind of disc."""

    name: ClassVar[str]
    default_title: ClassVar[str] = "HAIRPIN"
    default_output: ClassVar[Path] = Path("ssd", "hairpin.ssd")
    product: ClassVar[str] = "a disc"
    """What its output is called in messages and in the journal."""
    needs_tracks: ClassVar[bool] = True
    has_own_programs: ClassVar[bool] = True
    """Whether it brings programs, and so decides how the disc boots."""
    boot_option: ClassVar[BootOption | None] = None
    """The one that all its discs have, if there is one. A seal does not record it."""
    unfit_media: ClassVar[Mapping[str, str]] = {}
    """Why it cannot go on `ADFS` or on `tape`, if it cannot."""
    sealed_marks: ClassVar[tuple[bytes, ...]] = ()
    """Text that is only on its sealed discs, and so shows that a disc has lost its seal."""

    def __post_init__(self) -> None:
        for name, about in self.options().items():
            if about.choices and (value := getattr(self, name)) not in (*about.choices, None):
                remedy = f"Use {' or '.join(map(str, about.choices))}."
                raise HairpinError(f"no {name} is called {value!r}", remedy=remedy)

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Its options, by name."""
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @property
    def sources(self) -> list[Path]:
        """The files that its options name."""
        return [value for value in vars(self).values() if isinstance(value, Path)]

    def choose_tracks(self, named: Sequence[TrackSource]) -> Sequence[TrackSource]:
        """The tracks for the disc, given those that the user named."""
        return named

    def check_sources(self) -> None:
        """Refuse a bad file among `sources`, before any time goes on the tracks."""

    @classmethod
    def open_track(
        cls, source: TrackSource, progress: Callable[[str], None]
    ) -> tuple[Compiled, list[str]]:
        """Read, check and compile a track, and give its notices too.

        The result is cached whatever the options are, so it cannot depend on them.
        """
        raise HairpinError(f"target {cls.name} takes no tracks", file=source.path)

    @staticmethod
    def for_templates(track: Compiled) -> Any:
        """A track as the project's own templates see it. It has a `name`."""
        return track

    @classmethod
    def check_disc(cls, built: "Recorded", report: "Report") -> "Report":
        """Add what only this target can verify: its tracks, and the files that it saves to."""
        return report

    @abstractmethod
    def lay_out(self, parts: Parts[Compiled], settings: BuildSettings) -> Layout:
        """Assemble the target's programs, and place them and the parts on a disc."""

    def carry_over(self, new: Disc, old: Disc) -> Carried:
        """Copy what this target's game saved on the disc that is being replaced."""
        return Carried(new)


Targets = Mapping[str, type[Target[Any]]]
"""By name, with the default first."""


def all_options(targets: Targets) -> dict[str, Option]:
    """Every target's options. Asking may load them all."""
    return {name: about for kind in targets.values() for name, about in kind.options().items()}
