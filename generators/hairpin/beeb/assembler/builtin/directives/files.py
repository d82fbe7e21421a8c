"""Directives that read the host's files or make new ones."""

import functools
import re

from hairpin.beeb.assembler.builtin.arguments import Arguments, Parser, file_name, with_arguments
from hairpin.beeb.assembler.builtin.diagnostics import foreign_text_warning
from hairpin.beeb.assembler.builtin.faults import Fault, FileFault
from hairpin.beeb.assembler.builtin.memory import SIZE
from hairpin.beeb.assembler.builtin.state import State
from hairpin.beeb.disc import HOST, DiscError, DiscFile
from hairpin.beeb.disc.catalogue import shown_address
from hairpin.beeb.disc.model import short_name, split_name
from hairpin.beeb.disc.writer import is_loadable_name

_BASIC_LOAD = HOST | 0x1900
_BASIC_EXEC = HOST | 0x8023
_LINE_END = re.compile(rb"\r\n?|\n\r?")
_UTF8_CHARACTER = re.compile(
    rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"
)


def _read(state: State, text: bytes, column: int) -> bytes:
    name = file_name(text)
    try:
        return state.host.read(name)
    except OSError as error:
        hint = state.host.explain(name, error, state.frame.file)
        raise Fault("Error opening file.", column, hint) from error


def _include_binary(state: State, arguments: Arguments) -> None:
    name = arguments.string()
    arguments.finish()
    data = _read(state, name, arguments.end)
    if state.is_listing():
        state.transcript.long_data(state.memory.pc, data, f'INCBIN "{name.decode("latin-1")}"')
    state.budget.spend_on_bytes(min(len(data), SIZE))
    state.emit(data, arguments.end)


def _save(state: State, arguments: Arguments) -> None:
    name = arguments.optional_string()
    name_column = arguments.column
    start = arguments.integer(0, SIZE - 1)
    end = arguments.integer(start if state.final else 0, SIZE)
    exec_ = arguments.file_address(start)
    load = arguments.file_address(start, allow_forward=False)
    arguments.finish()
    name = name or _default_name(state, name_column)
    state.budget.spend_on_bytes(max(end - start, 0))
    if not state.final:
        return
    if state.is_listing():
        state.transcript.line(f"Saving file '{name.decode('latin-1')}'")
    stale = state.memory.first_stale(start, end)
    if stale is not None and not state.problems.errors:
        state.warn(
            f"&{stale:04X} is saved before it is assembled, so it holds the first pass's bytes.",
            "Move SAVE below the code, or CLEAR the range first.",
        )
    data = bytes(state.memory.contents[start:end])
    if state.disc is None:
        state.host.saved[state.host.path(file_name(name))] = data
    else:
        _add_to_disc(state, name, data, load, exec_)
    state.has_saved = True


def _default_name(state: State, column: int) -> bytes:
    name = state.settings.default_output
    if name is None:
        raise Fault(
            "Cannot specify SAVE without a filename if no default output filename has been "
            "specified.",
            column,
        )
    if state.has_used_default_output:
        raise Fault("Can only use SAVE without a filename once per project.", column)
    state.has_used_default_output = state.final
    return name


def _names(arguments: Arguments) -> tuple[bytes, bytes]:
    """Return a file's name on the host and its name on the disc."""
    host_name = arguments.string()
    disc_name = arguments.optional_string()
    return host_name, host_name if disc_name is None else disc_name


def _put_file(state: State, arguments: Arguments, *, as_text: bool) -> None:
    host_name, disc_name = _names(arguments)
    load = arguments.file_address()
    exec_ = arguments.file_address(load)
    arguments.finish()
    if not state.final:
        return
    data = _read(state, host_name, arguments.end)
    if as_text:
        _warn_of_utf8(state, host_name, data)
        data = _LINE_END.sub(b"\r", data)
    _add_to_disc(state, disc_name, data, load, exec_)


def _put_basic(state: State, arguments: Arguments) -> None:
    host_name, disc_name = _names(arguments)
    arguments.finish()
    if state.final:
        program = b"" if state.disc is None else _tokenised(state, host_name, arguments.end)
        _add_to_disc(state, disc_name, program, _BASIC_LOAD, _BASIC_EXEC)


def _tokenised(state: State, host_name: bytes, column: int) -> bytes:
    from hairpin.beeb.assembler.builtin.basic import BasicError, tokenise

    def warn_of_loss(line: int, abbreviation: str) -> None:
        message = f"{file_name(host_name)}, line {line}: {abbreviation} is left out of the program."
        state.warn(message, "Put a space after it.")

    text = _read(state, host_name, column)
    _warn_of_utf8(state, host_name, text)
    try:
        return tokenise(text, warn_of_loss)
    except BasicError as error:
        raise Fault(f"{file_name(host_name)}:{error.line}: {error.cause}", column) from error


def _warn_of_utf8(state: State, host_name: bytes, text: bytes) -> None:
    """Lone bytes above 127 are taken to be teletext codes, and pass without comment."""
    for number, line in enumerate(text.splitlines(), 1):
        if found := _UTF8_CHARACTER.search(line):
            message, hint = foreign_text_warning(found[0])
            state.warn(f"{file_name(host_name)}, line {number}: {message}", hint)


def _add_to_disc(state: State, name: bytes, data: bytes, load: int, exec_: int) -> None:
    if state.disc is None:
        state.warn("This writes nothing, because there is no disc image.", "Name one with -do.")
        return
    text = short_name(*split_name(name.partition(b"\0")[0].decode("latin-1")))
    addresses = shown_address(load), shown_address(exec_)
    file = DiscFile(text, data, *addresses, locked=state.settings.lock_files)
    try:
        state.disc.add(file)
    except DiscError as error:
        raise FileFault(state.settings.disc_name, f"{error.cause}.", error.remedy) from error
    state.disc_files.append(file)
    if not is_loadable_name(text):
        state.warn(f"DFS commands cannot name a file {text!r}.", 'Avoid spaces and . : " # *')
    for address in (load, exec_):
        if 3 < address >> 16 < 0xFF:
            kept = shown_address(address)
            state.warn(f"DFS keeps 18 bits of an address, so &{address:X} becomes &{kept:X}.")


PARSERS: dict[str, Parser] = {
    "INCBIN": with_arguments(_include_binary),
    "SAVE": with_arguments(_save),
    "PUTFILE": with_arguments(functools.partial(_put_file, as_text=False)),
    "PUTTEXT": with_arguments(functools.partial(_put_file, as_text=True)),
    "PUTBASIC": with_arguments(_put_basic),
}
