"""The back end that runs a real beebasm.

beebasm dumps labels but not constants, so after the run proper the source is assembled twice
more, followed by PRINT statements: once to learn which names are global numbers, and once to
get their values in full, since PRINT itself keeps only six figures of a fraction.
"""

import math
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from hairpin.beeb.assembler.interface import (
    TO_DISC,
    Assembly,
    AssemblyError,
    Defines,
    Saving,
    source_name_within,
)
from hairpin.beeb.disc import DiscFile, read_disc
from hairpin.errors import HairpinError
from hairpin.files import read_bytes

OLDEST_VERSION = (1, 11)  # The first with SOURCELINE
_TIME_LIMIT = 20  # Seconds; beebasm itself never gives up on an endless loop

_TRY_BUILTIN = "Look for an endless loop, macro or INCLUDE; --assembler builtin says where it is."
_BUILT_IN_NAMES = {"PI", "TRUE", "FALSE", "CPU", "P%", "TIME$"}
_ASSIGNED_NAME = re.compile(rb"\b([A-Za-z_]\w*[%$]?)[ \t]*=")
_SOURCE_ERROR = re.compile(r"^(.*):(\d+): error: (.*)\n+", re.MULTILINE)
_FILE_ERROR = re.compile(r"^Error: (.*): (.*)$", re.MULTILINE)
_INCLUDED = re.compile(r"^Including file (.*)$", re.MULTILINE)
_SAVED = re.compile(r"Saving file '(.*)'$", re.MULTILINE)
_PROGRESS = re.compile(r"^(?:Including|Processed) file .*\n", re.MULTILINE)
_SOURCE_SYMBOL = "hairpin_source__"
_MARK = "<hairpin value>"
_WORD = 2**30  # The most that INT can safely take at a time


def find_beebasm() -> str | None:
    """Return the program named by `BEEBASM`, or else the one on the PATH, or None."""
    named = os.environ.get("BEEBASM")
    program = (shutil.which(named) or named) if named else shutil.which("beebasm")
    return None if program is None else os.path.abspath(program)


class Beebasm:
    """A beebasm program. Raises HairpinError if it does not run or is too old."""

    def __init__(self, program: str) -> None:
        self._program = program
        help_text = self._execute(["--help"], None)[1]
        found = re.search(r"beebasm (\d+)\.(\d+)", help_text, re.IGNORECASE)
        if found is None:
            raise self._unusable("it does not say which version of beebasm it is")
        self.name = f"beebasm {found[1]}.{found[2]}"
        if (int(found[1]), int(found[2])) < OLDEST_VERSION:
            raise self._unusable(f"{self.name} is older than 1.11")

    def assemble(
        self,
        source: Path,
        *,
        base_dir: Path | None = None,
        defines: Defines | None = None,
        saving: Saving = TO_DISC,
    ) -> Assembly:
        folder = source.parent if base_dir is None else base_dir
        source_name = source_name_within(source, folder)
        flags = _define_flags(defines or {})
        with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
            image, dump = Path(scratch, "out.ssd"), Path(scratch, "labels.txt")
            flags += ["-o", saving.default_name] if saving.default_name else []
            flags += [] if saving.is_loose else ["-do", str(image)]
            listing, messages = self._run(
                [*flags, "-i", source_name, "-v", "-d", "-labels", str(dump)], folder
            )
            files = _loose_files(listing, folder) if saving.is_loose else read_disc(image).files
            pairs = re.findall(r"'(.*?)':(\d+)L", dump.read_text(encoding="latin-1"))
            labels = {name: int(value) for name, value in pairs}

            def run_followed_by(lines: Sequence[str]) -> str:
                outer = Path(scratch, "constants.asm")
                outer.write_text("\n".join([f"INCLUDE {_SOURCE_SYMBOL}", *lines]), encoding="ascii")
                own = ["-S", f"{_SOURCE_SYMBOL}={source_name}", "-i", str(outer)]
                return self._run([*flags, *own, "-q"], folder)[0]

            read = {source, *(folder / name for name in _INCLUDED.findall(messages))}
            names = sorted({*_assigned_names(read), *(defines or {})} - {*labels, *_BUILT_IN_NAMES})
            rough = _rough_values(run_followed_by(_probe_lines(names)))
            queries = [f'PRINT "{_MARK}", {_exact_parts(*item)}' for item in rough.items()]
            printed, *parts = run_followed_by(queries).split(_MARK)
        constants = {
            name: _join_parts(text, value)
            for (name, value), text in zip(rough.items(), parts, strict=True)
        }
        return Assembly(files, labels, constants, printed, listing)

    def _run(self, arguments: Sequence[str], folder: Path) -> tuple[str, str]:
        status, output, messages = self._execute(arguments, folder)
        if status:
            raise _parse_error(_PROGRESS.sub("", messages), status)
        return output, messages

    def _execute(self, arguments: Sequence[str], folder: Path | None) -> tuple[int, str, str]:
        try:
            done = subprocess.run(
                [self._program, *arguments],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_TIME_LIMIT,
                check=False,
            )
        except OSError as error:
            raise self._unusable(f"cannot run it: {error.strerror}") from error
        except subprocess.TimeoutExpired as error:
            cause = f"beebasm was still running after {_TIME_LIMIT} seconds"
            raise AssemblyError(cause, detail=_TRY_BUILTIN) from error
        output, messages = (
            stream.replace(os.linesep.encode(), b"\n").decode(errors="replace")
            for stream in (done.stdout, done.stderr)
        )
        return done.returncode, output, messages

    def _unusable(self, cause: str) -> HairpinError:
        remedy = "Set BEEBASM to beebasm 1.11 or later, or use --assembler builtin."
        return HairpinError(cause, file=self._program, remedy=remedy)


def _loose_files(listing: str, folder: Path) -> tuple[DiscFile, ...]:
    names = dict.fromkeys(Path(name).as_posix() for name in _SAVED.findall(listing))
    return tuple(DiscFile(name, read_bytes(folder / name)) for name in names)


def _define_flags(defines: Defines) -> list[str]:
    flags = []
    for name, value in defines.items():
        is_text = isinstance(value, str)
        flags += ["-S", f"{name}={value}"] if is_text else ["-D", f"{name}={float(value)!r}"]
    return flags


def _parse_error(messages: str, status: int) -> AssemblyError:
    if found := _SOURCE_ERROR.search(messages):
        detail = messages[found.end() :]
        return AssemblyError(found[3], file=found[1], line=int(found[2]), detail=detail)
    if found := _FILE_ERROR.search(messages):
        return AssemblyError(found[2], file=None if found[1].endswith("out.ssd") else found[1])
    return AssemblyError(f"beebasm stopped with status {status}", detail=messages + _TRY_BUILTIN)


def _assigned_names(paths: Iterable[Path]) -> set[str]:
    """Return every name that might be a constant; most of the surplus are local ones."""
    return {name.decode() for path in paths for name in _ASSIGNED_NAME.findall(read_bytes(path))}


def _probe_lines(names: Sequence[str]) -> list[str]:
    """Return source that prints each name that is global, then its value, single and doubled.

    Only the first pass can ask after a symbol without an error: it takes an instruction to be
    three bytes long if the operand is unknown. And only that pass sees the outer `first__`.
    """
    lines = ["first__ = TRUE", "{", "IF first__"]
    for index, name in enumerate(names):
        lines.append(f"CLEAR &100, &103 : ORG &100 : LDA 0*({name}={name}) : end__{index} = P%")
    lines += ["ENDIF", "first__ = FALSE"]
    for index, name in enumerate(names):
        shown = f'"{_MARK}{name}{_MARK}", ({name}), "{_MARK}", ({name}+{name})'
        lines.append(f"IF end__{index} = &102 : PRINT {shown} : ENDIF")
    return [*lines, "}"]


def _rough_values(output: str) -> dict[str, float]:
    """Pick the finite numbers out of the probe's output: only a string doubles by repeating."""
    texts = output.split(_MARK)[1:]
    values = {
        name: float(single)
        for name, single, double in zip(texts[0::3], texts[1::3], texts[2::3], strict=True)
        if double != f"{single}{single}\n"
    }
    return {name: value for name, value in values.items() if math.isfinite(value)}


def _scale(rough: float) -> float:
    """Return the power of two that brings a value to just under `_WORD`."""
    return 2.0 ** min(30 - math.frexp(rough)[1], 1000)


def _exact_parts(name: str, rough: float) -> str:
    """Return two whole-number expressions that between them hold all 53 bits of a constant."""
    scaled = f"{name}*{_scale(rough)!r}"
    return f"INT({scaled}), INT(({scaled}-INT({scaled}))*{_WORD})"


def _join_parts(text: str, rough: float) -> int | float:
    high, low = map(int, text.split())
    value = (high + low / _WORD) / _scale(rough)
    return int(value) if value.is_integer() else value
