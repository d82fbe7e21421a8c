"""`build/Makefile`, by which beebasm alone turns the rendered source into a disc.

Each program adds its files to the disc that the one before it made. The first disc holds the
files that no program saves as they are, such as those made by Python.
"""

import re
import shlex
from collections.abc import Iterator, Sequence

from hairpin.disc import Disc, DiscFile
from hairpin.project.seal import without_seal
from hairpin.render.filters import text
from hairpin.render.program import Program
from hairpin.render.settings import BuildSettings

_FOLDER = "ready-made"
_OUTPUT = "disc.ssd"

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


def write_makefile(
    disc: Disc, programs: Sequence[Program], sealer: Program | None, settings: BuildSettings
) -> None:
    """Write the Makefile and the ready-made files. `sealer` is the program that holds the seal."""
    wanted = {file.name: without_seal(file)._replace(locked=False) for file in disc.files}
    chained = []
    for program in programs:
        if program.files and all(_is_same(wanted.get(f.name), f) for f in program.files.values()):
            chained.append(program)
            for name in program.files:
                del wanted[name]
    ready = [file for file in disc.files if file.name in wanted]
    for number, file in enumerate(ready, 1):
        settings.write(f"{_FOLDER}/{_host_name(number, file)}", file.data)
    settings.write(f"{_FOLDER}/files.asm", "".join(_put_files(ready)).encode("ascii"))

    first = ["-i", "files.asm", "-opt", str(disc.boot_option.value)]
    first += ["-title", disc.title] if disc.title else []
    commands = [(_FOLDER, first, True)]
    commands += [(p.folder, _flags(p, p is sealer), p in chained) for p in programs]
    settings.write("Makefile", (_HEADER + "".join(_recipe(commands))).encode())


def _is_same(on_disc: DiscFile | None, saved: DiscFile) -> bool:
    return on_disc is not None and (on_disc.data, on_disc.load, on_disc.exec) == (
        saved.data,
        saved.load,
        saved.exec,
    )


def _host_name(number: int, file: DiscFile) -> str:
    return f"{number:02}-{re.sub('[^A-Za-z0-9]', '', file.name)}"


def _put_files(files: Sequence[DiscFile]) -> Iterator[str]:
    yield "\\ The disc's files that the Makefile does not assemble.\n\n"
    for number, file in enumerate(files, 1):
        names = f"{text(_host_name(number, file))}, {text(file.name)}"
        yield f"PUTFILE {names}, &{file.load:X}, &{file.exec:X}\n"


def _flags(program: Program, is_sealed: bool) -> list[str]:
    flags = ["-i", program.entry, *(["-D", "SEALED=-1"] if is_sealed else [])]
    for name, value in program.defines.items():
        flags += ["-S" if isinstance(value, str) else "-D", f"{name}={value}"]
    return flags


def _recipe(commands: Sequence[tuple[str, list[str], bool]]) -> Iterator[str]:
    """A line for each folder and its flags. Only the commands marked True add to the disc."""
    last = max(index for index, (_, _, adds) in enumerate(commands) if adds)
    previous = None
    for index, (folder, flags, adds) in enumerate(commands):
        up = "../" * (folder.count("/") + 1)
        made = _OUTPUT if index == last else f"{_FOLDER}/{index if adds else 'unused'}.ssd"
        discs: list[str] = ["-di", up + previous] if previous and adds else []
        words = shlex.join([*flags, *discs, "-do", up + made])
        yield f"\tcd {_escaped(shlex.quote(folder))} && $(ASSEMBLE) {_escaped(words)}\n"
        previous = made if adds else previous


def _escaped(words: str) -> str:
    return words.replace("$", "$$")
