"""The `hairpin` command. Only the module of the command that was asked for is imported."""

import argparse
import atexit
import gc
import glob
import importlib
import io
import os
import signal
import sys
from collections.abc import Container, Sequence
from typing import Any

from hairpin import __version__
from hairpin.cli import console
from hairpin.errors import HairpinError
from hairpin.outputs.rescue import rescues_told_to

# Each has a module of that name beside this one, whose `configure(parser)` adds the arguments
# and sets the default `run`: a function from the parsed arguments to an exit code. Any
# `configure_rest(parser)` adds flags that are slow to load, and is called only if they may be used.
COMMANDS = {
    "build": "build a project's disc, or the game's from tracks",
    "run": "open a disc in an emulator",
    "track": "make, check, draw and export tracks",
    "tables": "list, plot, write and verify tables",
    "routines": "list and plot the 6502 arithmetic that templates can ask for",
    "revs": "put new tracks on your own copy of Revs",
    "asm": "assemble beebasm source",
    "disasm": "disassemble a binary",
    "disc": "list or extract a disc image's files",
    "bench": "measure routines, frame rate and build time",
    "clean": "delete what builds have left in build/",
    "init": "start a project of your own",
    "completion": "print a shell's completion script",
}

_EXAMPLES = """\
examples:
  hairpin build                        build ssd/hairpin.ssd with the bundled circuits
  hairpin run                          play it
  hairpin build lap.gpx -o lap.ssd     turn a recorded lap into a disc
  hairpin init mygame                  start a project
  hairpin track --help                 every command has its own help and examples
"""

_OBJECTS_A_COLLECTION = 200_000
_INTERRUPTED = 130
_BROKEN_PIPE = 141


class _Parser(argparse.ArgumentParser):
    """Keeps the line breaks of examples. Sub-parsers take their parent's class."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        super().__init__(**options)


def make_parser(
    load: Container[str] = COMMANDS, words: Sequence[str] = ("--help",)
) -> argparse.ArgumentParser:
    """The command's parser, with those arguments of the commands in `load` that `words` need."""
    parser = _Parser(
        prog="hairpin",
        description="A cross-assembly build system, track toolkit and 3D racer for the BBC Micro.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="version", version=f"hairpin {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if name in load:
            module = importlib.import_module(f"hairpin.cli.{name}")
            module.configure(command)
            if hasattr(module, "configure_rest") and not _knows(command, words):
                module.configure_rest(command)
    return parser


def _knows(parser: argparse.ArgumentParser, words: Sequence[str]) -> bool:
    """Whether the words need no flag that a parser lacks, and do not ask for its help."""
    known = parser._option_string_actions.keys() - {"-h", "--help"}
    flags = (word.partition("=")[0] if word[:2] == "--" else word[:2] for word in words)
    return all(flag in known or flag == "--" for flag in flags if flag.startswith("-"))


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    if argv is None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Tidy up, as for Ctrl-C
        # Our matrices are small, so more threads only wait for each other. NumPy reads this once.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Nearly all that a command makes lives to its end, so looking for garbage is mostly waste.
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        atexit.register(gc.freeze)
    if sys.stdout is None:  # Started with no console, or with standard output closed
        sys.stdout = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="backslashreplace")
    try:
        with rescues_told_to(console.note):
            code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return code
    except HairpinError as error:
        _report(error)
        _print_notes(error)
        return error.exit_code
    except KeyboardInterrupt as interruption:
        console.error("interrupted")
        _print_notes(interruption)
        return _INTERRUPTED
    except MemoryError:
        console.error("there is not enough memory for this")
        return 1
    except BrokenPipeError:
        _discard_output()
        return _BROKEN_PIPE
    except OSError as error:
        console.error(HairpinError(error.strerror or str(error), file=error.filename))
        try:
            sys.stdout.flush()
        except OSError:
            _discard_output()
        return 1


def _print_notes(error: BaseException) -> None:
    for note in getattr(error, "__notes__", ()):
        console.note(note)


def asm_main() -> int:
    """`hairpin-asm`, for build scripts that need the assembler to be a single word."""
    return main(["asm", *sys.argv[1:]])


def _report(error: HairpinError) -> None:
    from hairpin.track.importing.questions import QuestionError

    if isinstance(error, QuestionError):
        from hairpin.cli.track.asking import ask

        ask(error)
    else:
        for message in error.messages():
            console.error(message)


def _run(words: list[str]) -> int:
    if "_ARGCOMPLETE" in os.environ:  # A shell is asking what could come next
        import argcomplete

        argcomplete.autocomplete(make_parser(load=os.environ["COMP_LINE"].split()[1:2]))
    if words[:1] == ["asm"]:  # It has beebasm's command line, which argparse cannot read
        from hairpin.cli import asm

        return asm.run_words(words[1:])
    parser = make_parser(words[:1], words)
    arguments = parser.parse_args(words)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return 2
    if sys.platform == "win32" and isinstance(getattr(arguments, "tracks", None), list):
        arguments.tracks = [name for word in arguments.tracks for name in _matches(str(word))]
    return int(arguments.run(arguments))


def _matches(pattern: str) -> list[str]:
    """The files that * and ? stand for, or else the word itself. Windows' shells leave this to us.

    No file there can have either in its name, but one may have square brackets.
    """
    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]


def _discard_output() -> None:
    """Keep Python from failing again when it flushes standard output on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
