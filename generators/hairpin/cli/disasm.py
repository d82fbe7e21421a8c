"""`hairpin disasm`: turn a binary, or a file on a disc, into beebasm source."""

import argparse
import re
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.errors import UsageError
from hairpin.outputs.kinds import DISASSEMBLY
from hairpin.outputs.rule import Output

_EXAMPLES = """\
examples:
  hairpin disasm ssd/hairpin.ssd RACE -o race.asm     names come from build/
  hairpin disasm game.bin --load 1900 --entry 1923
  hairpin disasm game.ssd GAME --listing game.lst
  hairpin disasm game.ssd LOADER -o loader.bas        BASIC, as text for PUTBASIC

Addresses are hexadecimal, with or without &, $ or 0x.
"""
_ADDRESS = re.compile(r"(?:&|\$|0x)?([0-9a-f]{1,8})", re.IGNORECASE)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a binary, a disc's image or a tape")
    add("name", nargs="?", metavar="NAME", help="the file on the disc (default: the largest)")
    add("-o", "--output", type=Path, metavar="ASM", help="write here instead of printing")
    add("--load", type=_address, metavar="ADDRESS", help="default: from the disc or .inf file")
    add(
        "--entry",
        type=_address_or_name,
        action="append",
        default=[],
        metavar="ADDRESS",
        help="another place where code starts, or its symbol; may be repeated",
    )
    add("--symbols", type=Path, metavar="FILE", help="names: VICE labels, or Hairpin's JSON")
    add("--listing", type=Path, metavar="FILE", help="names and code, from hairpin asm -v")
    add("--no-symbols", action="store_true", help="do not look for a listing in build/")
    add("--no-guess", action="store_true", help="take as code only what an entry leads to")
    add("--cpu", type=str.upper, choices=("6502", "65C02"), default="6502")
    add("--undocumented", action="store_true", help="follow the 6502's undocumented opcodes too")
    add_force(parser)
    parser.set_defaults(run=_run)


def _address(text: str) -> int:
    found = _ADDRESS.fullmatch(text)
    if found is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a hexadecimal address, such as 1900")
    return int(found[1], 16)


def _address_or_name(text: str) -> int | str:
    return _address(text) if _ADDRESS.fullmatch(text) else text


def _run(arguments: argparse.Namespace) -> int:
    from hairpin.build.disassembly import Request, disassemble_request, list_basic
    from hairpin.targets import load_project

    if arguments.undocumented and arguments.cpu != "6502":
        remedy = "Leave out one of them."
        raise UsageError("--undocumented is for the 6502, and --cpu is the 65C02", remedy=remedy)
    sources = list(filter(None, (arguments.file, arguments.symbols, arguments.listing)))
    request = Request(
        path=arguments.file,
        name=arguments.name,
        load=arguments.load,
        entries=arguments.entry,
        symbols=arguments.symbols,
        listing=arguments.listing,
        build_folder=None if arguments.no_symbols else load_project().build_folder,
        guess=not arguments.no_guess,
        cpu=arguments.cpu,
        undocumented=arguments.undocumented,
    )
    if arguments.output is None:
        print(disassemble_request(request, console.note), end="")
        return 0
    output = Output(arguments.output, DISASSEMBLY, arguments.force, sources)
    output.previous()  # Refuse an input at once
    if arguments.output.suffix.lower() == ".bas":
        output.write(list_basic(request, console.note))
    else:
        output.write(disassemble_request(request, console.note).encode())
    return 0
