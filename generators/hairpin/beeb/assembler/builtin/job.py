"""One run as beebasm's flags describe it, from the starting disc to the files written."""

import os
from pathlib import Path

from hairpin.beeb.assembler.builtin import dumps, passes
from hairpin.beeb.assembler.builtin.budget import DEFAULT_STEPS
from hairpin.beeb.assembler.builtin.diagnostics import Diagnostic
from hairpin.beeb.assembler.builtin.flags import Flags
from hairpin.beeb.assembler.builtin.settings import Settings
from hairpin.beeb.assembler.builtin.state import State
from hairpin.beeb.disc import HOST, BootOption, Disc, DiscError, DiscFile
from hairpin.beeb.disc.catalogue import Header
from hairpin.beeb.disc.images import LARGEST_IMAGE
from hairpin.beeb.disc.writer import LARGEST_SIDE, ImageBuilder
from hairpin.errors import HairpinError
from hairpin.files import write_together

Report = list[tuple[bool, str]]
"""Text to show in order, each piece with whether it is for standard error."""

_CANNOT_WRITE = "Could not open file for writing."
_NEW_DISC_FLAGS = ("-boot", "-opt", "-title", "-cycle")


def run_job(flags: Flags, base_dir: Path = Path()) -> tuple[bool, Report]:
    """Assemble, and write every file or none. Return whether it worked and what to show.

    Standard output's text has one character for each byte.
    """
    given = flags.given
    try:
        state = State(_settings(flags, base_dir), _starting_disc(flags, base_dir))
    except HairpinError as error:
        return False, [(True, f"Error: {error}\n")]
    errors = passes.assemble(state)
    report = list(state.transcript.chunks())
    warnings = list(state.problems.warnings.values())
    if not errors:
        warnings += [Diagnostic("warning", text) for text in _flag_warnings(given, state)]
        try:
            _write(_outputs(given, state))
        except HairpinError as error:
            errors = [Diagnostic("error", error.cause, subject=str(error.file), hint=error.remedy)]
    if not errors:
        if _dump(given, state) and "-labels" not in given:
            report.append((False, _dump(given, state)))
        if not state.has_saved and state.memory.any_used():
            report.append((True, "warning: no SAVE command in source file.\n"))
    shown = errors + ([] if "--no-warnings" in given else warnings)
    report.append((True, "\n".join(item.format(state.settings.visual_c) for item in shown)))
    return not errors, report


def _write(outputs: dict[Path, bytes]) -> None:
    """As beebasm does, make no folders, and give every failure the same message."""
    try:
        write_together(outputs, make_folders=False)
    except HairpinError as error:
        reason = f"{error.cause.capitalize()}."
        raise HairpinError(_CANNOT_WRITE, file=error.file, remedy=reason) from error


def _settings(flags: Flags, base_dir: Path) -> Settings:
    given = flags.given
    return Settings(
        source=given["-i"],
        base_dir=base_dir,
        defines=flags.defines,
        verbose=True if "-v" in given else False if "-q" in given else None,
        distinct_mnemonics="-w" in given,
        visual_c="-vc" in given,
        default_output=os.fsencode(given["-o"]) if "-o" in given else None,
        disc_name=given.get("-do", ""),
        lock_files="--lock" in given,
        map_lines="--symbols" in given,
        max_steps=flags.number("--max-steps") or DEFAULT_STEPS,
    )


def _starting_disc(flags: Flags, base_dir: Path) -> ImageBuilder | None:
    given = flags.given
    if "-do" not in given:
        return None
    if "-di" in given:
        try:
            with (base_dir / given["-di"]).open("rb") as image:  # Only its files are wanted
                return ImageBuilder.extending(image.read(LARGEST_IMAGE), LARGEST_SIDE)
        except OSError as error:
            raise DiscError("Could not open disc image for reading.", file=given["-di"]) from error
        except DiscError as error:
            error.file = given["-di"]
            raise
    option = BootOption.EXEC if "-boot" in given else flags.number("-opt") & 3
    title = os.fsencode(given.get("-title", "")).decode("latin-1")
    disc = ImageBuilder.blank(Header(title, flags.number("-cycle"), option, LARGEST_SIDE))
    if "-boot" in given:
        commands = b"*BASIC\r*RUN " + os.fsencode(given["-boot"]) + b"\r"
        disc.add(DiscFile("!Boot", commands, 0, HOST | 0xFFFF, locked="--lock" in given))
    return disc


def _flag_warnings(given: dict[str, str], state: State) -> list[str]:
    """Point out flags that do nothing, or not what they seem to."""
    warnings = []
    if "-do" not in given:
        idle = [flag for flag in (*_NEW_DISC_FLAGS, "--pad", "--lock") if flag in given]
        warnings += [f"{flag} does nothing without -do." for flag in idle]
    elif "-di" in given:
        warnings += [f"{flag} does nothing with -di." for flag in _NEW_DISC_FLAGS if flag in given]
    elif "-boot" in given:
        program = given["-boot"].strip().partition(" ")[0]
        if Disc(tuple(state.disc_files)).find(program) is None:
            warnings.append(f"-boot runs {program}, but the disc has no file of that name.")
    if given.get("-do", "").lower().endswith(".dsd"):
        warnings.append(
            f"{given['-do']} is single-sided, as beebasm writes it, and emulators will misread it "
            "by that name. Call it .ssd, or let `hairpin build` write the .dsd."
        )
    if "-labels" in given and not _dump(given, state):
        warnings.append("-labels does nothing without -d or -dd.")
    if "-d" in given and "-dd" in given:
        warnings.append("-d and -dd together run their lists into one another; give just one.")
    if _dumps_in_hex(given, state):
        warnings.append("-dd prints in hex after a listing that ends in SKIP; use -labels.")
    return warnings


def _dump(given: dict[str, str], state: State) -> str:
    if "-d" not in given and "-dd" not in given:
        return ""
    return dumps.beebasm_dump(
        state,
        global_labels="-d" in given,
        all_labels="-dd" in given,
        paths_in_hex=_dumps_in_hex(given, state),
    )


def _dumps_in_hex(given: dict[str, str], state: State) -> bool:
    return "-dd" in given and "-labels" not in given and state.transcript.hex_left_on


def _outputs(given: dict[str, str], state: State) -> dict[Path, bytes]:
    outputs = dict(state.host.saved)
    path = state.host.path
    if state.disc is not None:
        outputs[path(given["-do"])] = state.disc.image(full_length="--pad" in given)
    if "-labels" in given and (dump := _dump(given, state)):
        outputs[path(given["-labels"])] = dump.encode()
    if "--symbols" in given:
        outputs[path(given["--symbols"])] = dumps.symbols_json(state).encode()
    if "--debug-labels" in given:
        outputs[path(given["--debug-labels"])] = dumps.source_map(state).debugger_labels().encode()
    sources = {os.path.realpath(path(name)) for name in state.host.programs}
    for output in outputs:
        if output not in state.host.saved and os.path.realpath(output) in sources:
            remedy = "It is a source file: name another."
            raise HairpinError(_CANNOT_WRITE, file=output, remedy=remedy)
    return outputs
