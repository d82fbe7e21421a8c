"""`hairpin asm`: the built-in assembler, with beebasm's flags, messages and exit codes."""

import argparse
import contextlib
import gc
import sys
from collections.abc import Iterator, Sequence

from hairpin.beeb.assembler.builtin.flags import FLAGS, FlagError, parse_flags
from hairpin.beeb.assembler.builtin.job import run_job

# Build scripts read the version of the language from the first line.
_BANNER = "beebasm 1.11 compatible: Hairpin's built-in assembler"
_EXAMPLES = """\
examples:
  hairpin asm -i game.asm -do game.ssd -boot GAME     make a disc that boots
  hairpin asm -i game.asm -D DEBUG=1 -v > game.lst    set a symbol and keep the listing
  hairpin asm -i game.asm -do game.ssd --pad --debug-labels game.lbl
"""


def configure(parser: argparse.ArgumentParser) -> None:
    """Describe the flags, for help and completion. `run_words` is what reads them."""
    parser.description = None
    parser.epilog = _EXAMPLES
    for name, flag in FLAGS.items():
        if flag.value is None:
            parser.add_argument(name, action="store_true", help=flag.help)
        else:
            parser.add_argument(name, metavar=flag.value, help=flag.help)


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """A run keeps nearly all that it makes, so looking for garbage only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def run_words(words: Sequence[str]) -> int:
    """Run with the words that follow `hairpin asm`, and return the exit code."""
    try:
        flags = parse_flags(words)
    except FlagError as error:
        print(error, file=sys.stderr)
        return 1
    if flags is None:
        parser = argparse.ArgumentParser(
            "hairpin asm",
            "%(prog)s -i FILE [options]",
            formatter_class=argparse.RawTextHelpFormatter,
        )
        configure(parser)
        print(f"{_BANNER}\n\n{parser.format_help()}", end="")
        return 0
    with _collector_paused():
        succeeded, report = run_job(flags)
    for is_error, text in report:
        if is_error:
            print(text, end="", file=sys.stderr, flush=True)
        else:
            sys.stdout.buffer.write(text.encode("latin-1"))
            sys.stdout.buffer.flush()
    return 0 if succeeded else 1
