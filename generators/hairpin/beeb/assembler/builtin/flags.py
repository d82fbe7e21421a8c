"""beebasm's command line, with a few flags of our own.

argparse cannot read it: flags are whole words after one dash, and a value may start with a dash.
"""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from hairpin.beeb.assembler.builtin.faults import Fault
from hairpin.beeb.assembler.builtin.scanner import NUMBER_STARTS, Scanner
from hairpin.beeb.assembler.builtin.symbols import BUILT_IN
from hairpin.beeb.assembler.builtin.values import TRUE, Value
from hairpin.beeb.disc.model import MAX_TITLE
from hairpin.errors import HairpinError


class Flag(NamedTuple):
    value: str | None
    """What its value is called, if it takes one."""
    help: str


FLAGS = {
    "-i": Flag("FILE", "the source file"),
    "-o": Flag("FILE", "the name for a SAVE that gives none"),
    "-do": Flag("SSD", "save to this disc image instead of to loose files"),
    "-di": Flag("SSD", "start the disc image as a copy of this one"),
    "-boot": Flag("NAME", "add a !Boot that runs this file"),
    "-opt": Flag("N", "the disc's boot option, as *OPT 4,N"),
    "-title": Flag("TEXT", "the disc's title"),
    "-cycle": Flag("N", "the disc's cycle count"),
    "-v": Flag(None, "list the code"),
    "-q": Flag(None, "do not list it, even if the source sets VERBOSE"),
    "-d": Flag(None, "dump global labels"),
    "-dd": Flag(None, "dump global and local labels"),
    "-labels": Flag("FILE", "write the dump here instead of printing it"),
    "-w": Flag(None, "need a space after each mnemonic, so macros may start with one"),
    "-vc": Flag(None, "give places as file(line), for Visual Studio"),
    "-D": Flag("NAME=NUMBER", "define a number; TRUE if only the name is given"),
    "-S": Flag("NAME=TEXT", "define a string"),
    "--symbols": Flag("JSON", "write labels, constants and an address-to-line map"),
    "--debug-labels": Flag("FILE", "write labels for BeebEm's debugger"),
    "--pad": Flag(None, "pad the disc image to its full length"),
    "--lock": Flag(None, "lock the files that this run puts on the disc"),
    "--no-warnings": Flag(None, "leave out the warnings that beebasm would not give"),
    "--max-steps": Flag("N", "how many statements a pass may run before it is taken as endless"),
}
HELP_FLAGS = ("-h", "-help", "--help")


class FlagError(HairpinError):
    """The command line is wrong. The text is beebasm's."""


class Flags(NamedTuple):
    given: dict[str, str]
    """The last value of each flag; empty for those that take none."""
    defines: dict[str, Value]

    def number(self, flag: str) -> int:
        """Return the whole number that a flag's value starts with, or 0."""
        found = re.match(r"\s*[-+]?[0-9]{1,18}", self.given.get(flag, ""))
        return int(found[0]) if found else 0


def parse_flags(words: Sequence[str]) -> Flags | None:
    """Return the flags, or None if help was asked for."""
    flags = Flags({}, {})
    remaining = iter(words)
    for word in remaining:
        if word in HELP_FLAGS:
            return None
        flag, equals, joined = word.partition("=") if word.startswith("--") else (word, "", "")
        if flag not in FLAGS or (equals and not FLAGS[flag].value):
            advice = "" if word.startswith("-") else "; the source file goes after -i"
            raise FlagError(f"Bad parameter: {word}\nType hairpin asm --help for options{advice}")
        value = joined if equals or not FLAGS[flag].value else next(remaining, None)
        if value is None:
            raise FlagError(f"Parameter error - {flag} needs a value")
        _take(flags, flag, value)
    _check_together(flags.given)
    return flags


def _take(flags: Flags, flag: str, value: str) -> None:
    if flag in ("-D", "-S"):
        name, equals, text = value.partition("=")
        defined = _number_define(name, text if equals else None) if flag == "-D" else None
        if flag == "-S" and name and equals:
            flags.defines.setdefault(name, os.fsencode(text))
        elif defined is None or name in flags.defines or name in BUILT_IN.keys() - {"CPU"}:
            raise FlagError(f"Invalid {flag} expression: {value}")
        else:
            flags.defines[name] = defined
    elif flag == "-title" and len(os.fsencode(value)) > MAX_TITLE:
        raise FlagError(f"Disc title cannot be longer than {MAX_TITLE} characters")
    elif flag == "--max-steps" and not re.fullmatch(r"0*[1-9][0-9]{0,17}", value):
        raise FlagError(f"--max-steps takes a whole number above zero, not {value}")
    elif flag in ("-v", "-q"):
        flags.given.pop("-q" if flag == "-v" else "-v", None)
    flags.given[flag] = value


def _number_define(name: str, text: str | None) -> float | None:
    if not (name.isascii() and name.isidentifier()):
        return None
    if text is None:
        return TRUE
    is_negative = re.match(r"-[0-9.]", text) is not None
    scanner = Scanner(re.sub(r"^0[xX]", "&", text), int(is_negative))
    if scanner.text[scanner.at : scanner.at + 1] not in NUMBER_STARTS:
        return None
    try:
        value = scanner.number()
    except Fault:
        return None
    return None if scanner.at < len(scanner.text) else -value if is_negative else value


def _check_together(given: dict[str, str]) -> None:
    if "-i" not in given:
        raise FlagError("No source file\nName one with -i, or type hairpin asm --help for options")
    if "-di" in given and given.get("-do", given["-di"]) == given["-di"]:
        raise FlagError(
            "If a disc image file is provided as input, "
            "a different filename must be provided as output"
        )
