"""`build/Makefile`, by which beebasm alone turns the rendered source into a disc.

Each program adds its files to the disc that the one before it made. The first disc holds the
files that no program saves as they are, such as those made by Python.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hairpin.beeb.disc import Disc
from hairpin.build.assemble import Program
from hairpin.build.record.seal import without_seal
from hairpin.build.settings import BuildSettings
from hairpin.build.source.filters import text

_FOLDER = "ready-made"
_OUTPUT, _SECOND_SIDE = "disc.ssd", "side2.ssd"

_HEADER = f"""\
# Made by hairpin build: edit the project, not this.
#
#   make BEEBASM=path/to/beebasm
#
# assembles the source in these folders into {_OUTPUT}, with no Python. What steps make, and what
# one program reads of another's, stay as Hairpin left them.

BEEBASM ?= beebasm

# The recipe changes folder, so a relative path is made absolute.
FIRST := $(firstword $(BEEBASM))
RELATIVE := $(if $(findstring :,$(FIRST)),,$(findstring /,$(filter-out /% "% '%,$(FIRST))))
ASSEMBLE := $(if $(RELATIVE),"$(if $(wildcard $(FIRST)),$(CURDIR),$(PWD))"/)$(BEEBASM)

.PHONY: {_OUTPUT}
{_OUTPUT}:
"""


class _Command(NamedTuple):
    folder: str
    flags: list[str]


def write_makefile(
    sides: Sequence[Disc],
    programs: Sequence[Program],
    sealer: Program | None,
    settings: BuildSettings,
) -> None:
    """Write the Makefile and the ready-made files. `sealer` is the program that holds the seal."""
    commands = {program.name: _command(program, program is sealer) for program in programs}
    recipe: list[str] = []
    for disc, output in zip(sides, (_OUTPUT, _SECOND_SIDE), strict=False):
        whole = [program for program in programs if _is_all_on(disc, program)]
        assembled = {name for program in whole for name in program.files}
        ready = _ready_made(disc, assembled, output.removesuffix(".ssd"), settings)
        recipe += _chain([ready, *(commands.pop(program.name) for program in whole)], output)
    for program in programs:  # The rest are assembled only to show that they can be
        if program.name in commands and not program.saving.is_loose:
            recipe += _chain([commands[program.name]], f"{_FOLDER}/unused.ssd")
    settings.write("Makefile", (_HEADER + "".join(recipe)).encode())


def _is_all_on(disc: Disc, program: Program) -> bool:
    """Whether a disc has every file of a program's, just as the program saves it."""
    held = {without_seal(file)._replace(locked=False) for file in disc.files}
    saved = set(program.files.values())
    return bool(saved) and saved <= held and not program.saving.is_loose


def _ready_made(disc: Disc, assembled: set[str], stem: str, settings: BuildSettings) -> _Command:
    lines = ["\\ The files that the Makefile does not assemble.\n\n"]
    for number, file in enumerate((f for f in disc.files if f.name not in assembled), 1):
        copy = f"{stem}-{number}-{re.sub('[^A-Za-z0-9]', '', file.name)}"
        settings.write(f"{_FOLDER}/{copy}", file.data)
        lines.append(f"PUTFILE {text(copy)}, {text(file.name)}, &{file.load:X}, &{file.exec:X}\n")
    settings.write(f"{_FOLDER}/{stem}.asm", "".join(lines).encode("ascii"))
    flags = ["-i", f"{stem}.asm", "-opt", str(disc.boot_option.value)]
    return _Command(_FOLDER, flags + ["-title", disc.title] * bool(disc.title))


def _command(program: Program, is_sealed: bool) -> _Command:
    flags = ["-i", program.entry] + ["-D", "SEALED=-1"] * is_sealed
    if program.saving.default_name:
        flags += ["-o", program.saving.default_name]
    for name, value in program.defines.items():
        flags += ["-S" if isinstance(value, str) else "-D", f"{name}={value}"]
    return _Command(program.folder, flags)


def _chain(commands: Sequence[_Command], output: str) -> Iterator[str]:
    """Lines of the recipe, of which each adds to the disc that the one before it made."""
    discs = [*(f"{_FOLDER}/stage-{number}.ssd" for number in range(1, len(commands))), output]
    for index, (folder, flags) in enumerate(commands):
        up = "../" * (folder.count("/") + 1)
        earlier = ["-di", up + discs[index - 1]] * (index > 0)
        words = shlex.join([*flags, *earlier, "-do", up + discs[index]])
        yield f"\tcd {_escaped(shlex.quote(folder))} && $(ASSEMBLE) {_escaped(words)}\n"


def _escaped(words: str) -> str:
    return words.replace("$", "$$")
