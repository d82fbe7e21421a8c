"""The `own` target: a disc of nothing but the project's programs and files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hairpin.beeb.disc import BootOption, Disc, DiscFile
from hairpin.beeb.disc.starting import is_basic, is_code
from hairpin.build.settings import BuildSettings
from hairpin.build.target import Layout, Parts, Target
from hairpin.errors import HairpinError

if TYPE_CHECKING:
    from hairpin.build.assemble import Program

_BOOT = "!BOOT"
_BASIC_AS_TEXT = re.compile(rb"( *\d+ *[!-~][\t -~]*(\r\n?|\n|\Z))+\s*")


@dataclass(frozen=True)
class OwnTarget(Target[Any]):
    """It adds nothing but a !BOOT."""

    name = "own"
    needs_tracks = False
    has_own_programs = False

    def lay_out(self, parts: Parts[Any], settings: BuildSettings) -> Layout:
        disc = Disc(tuple(parts.files), parts.title, tracks=parts.disc_tracks)
        booted = disc.find(parts.boot or _BOOT)
        if parts.boot and not booted:
            names = ", ".join(file.name for file in disc.files) or "no files"
            raise HairpinError(
                f"`boot` is {parts.boot}, but the disc holds {names}",
                remedy="Name a file that one of the `programs` saves, and that is not omitted.",
            )
        if not disc.files:
            remedy = "List some `programs` that SAVE, or add a [[file]]."
            raise HairpinError("there is nothing to put on the disc", remedy=remedy)
        if own := disc.find(_BOOT):
            option = _option_for(own) if parts.boot_option is None else parts.boot_option
        elif booted and parts.boot_option in (None, BootOption.EXEC, BootOption.OFF):
            launcher = _launcher(booted, parts.boot or "")
            disc = disc._replace(files=(launcher, *disc.files))
            option = BootOption.EXEC if parts.boot_option is None else parts.boot_option
        elif parts.boot_option:
            raise HairpinError(
                "that `boot_option` needs a !BOOT of the project's own",
                remedy="Have a program save one, or set `boot` and leave `boot_option` out.",
            )
        else:
            option = BootOption.OFF
        return Layout(disc._replace(boot_option=option), main=_main(parts.programs, booted))


def _launcher(file: DiscFile, name: str) -> DiscFile:
    """A !BOOT to be typed in by *EXEC."""
    if _BASIC_AS_TEXT.fullmatch(file.data) and re.search(rb"[A-Z]{3}|\*[A-Z]", file.data):
        raise HairpinError(
            f"{name} is BASIC as text, which the BBC cannot CHAIN",
            remedy=f'Tokenise it with PUTBASIC "its path", "{name}" in one of the `programs`.',
        )
    commands = f'*BASIC\rCHAIN "{name}"\r' if is_basic(file.data) else f"*RUN {name}\r"
    return DiscFile(_BOOT, commands.encode("ascii"))


def _option_for(boot: DiscFile) -> BootOption:
    if is_basic(boot.data):
        raise HairpinError(
            "!BOOT is a BASIC program, which SHIFT+BREAK cannot start",
            remedy="Give it another name, and set `boot` to that.",
        )
    return BootOption.RUN if is_code(boot) else BootOption.EXEC


def _main(programs: "Sequence[Program]", booted: DiscFile | None) -> "Program | None":
    """The program that saves what boots or, if that has no symbols, the first that has some."""
    savers = [p for p in programs if booted and booted.name in p.files]
    return next((p for p in (*savers, *programs) if p.symbols.keys() - p.defines.keys()), None)
