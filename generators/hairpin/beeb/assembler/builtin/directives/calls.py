"""Macros and included files: the constructs that start a new frame."""

from hairpin.beeb.assembler.builtin import faults
from hairpin.beeb.assembler.builtin.arguments import (
    Argument,
    Arguments,
    Parser,
    file_name,
    parse_arguments,
    with_arguments,
)
from hairpin.beeb.assembler.builtin.directives import blocks, conditionals
from hairpin.beeb.assembler.builtin.faults import Fatal, Fault, FileFault, Undefined
from hairpin.beeb.assembler.builtin.frames import Frame, Macro
from hairpin.beeb.assembler.builtin.opcodes import CMOS, instruction_set
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.values import Value

_MAX_INCLUDE_DEPTH = 100
_INCLUDE_STEPS = 100
_CALL_STEPS = 10  # For each frame already open, so that a runaway recursion is soon stopped


def enter_file(state: State, name: str) -> None:
    try:
        program = state.host.program(name)
    except OSError as error:
        hint = state.host.explain(name, error, state.frame.file)
        raise FileFault(name, "Could not open source file for reading.", hint) from error
    _push(state, Frame(name, program, 0))


def leave_frame(state: State) -> None:
    """Finish a file or macro, reporting anything that it left open."""
    frame = state.frame
    if frame.repeat is not None:  # A macro can end in the middle of a line
        blocks.repeat_loop(state)
        return
    if len(state.blocks) > frame.outer_blocks:
        block = state.blocks[-1]
        frame.point_at(block.opening)
        if block.loop is None:
            state.report(Fault(blocks.MISMATCHED_BRACES))
        else:
            column = frame.statement.text.index(block.loop.variable, len("FOR"))
            state.report(Fault("FOR without NEXT.", column))
        state.problems.structure_is_lost = True
    elif frame.conditionals:
        frame.point_at(frame.conditionals[-1].opening)
        state.report(conditionals.unterminated(frame.conditionals[-1]))
        state.problems.structure_is_lost = True
    while len(state.blocks) > frame.outer_blocks - (frame.macro is not None):
        blocks.close_block(state)
    if state.is_listing():
        if frame.macro is not None:
            state.transcript.line(f"End macro {frame.macro.name}")
        else:
            state.transcript.notice(f"Processed file '{frame.file}' ok")
    state.frames.pop()
    state.frame = state.frames[-1] if state.frames else frame


def parse_call(scanner: Scanner, macro: Macro) -> Action:
    """Read the arguments that follow a macro's name."""
    scanner.peek()
    start = scanner.at
    arguments = parse_arguments(scanner)
    wanted = len(macro.parameters)
    if len(arguments) != wanted:
        hint = f"{macro.name} takes {wanted} arguments, not {len(arguments)}."
        given = arguments[:wanted]
        message = faults.BAD_EXPRESSION if arguments else faults.EMPTY_EXPRESSION
        raise Fault(message, given[-1].end if given else start, hint)

    def run(state: State) -> None:
        if state.is_listing():
            state.transcript.line(f"Macro {macro.name}:")
        state.budget.spend(_CALL_STEPS * len(state.frames))
        values = _bind(state, macro, arguments)
        blocks.open_block(state)
        state.symbols.chain[0].update(values)
        _push(state, Frame.expanding(macro, len(state.blocks)))

    return run


def _bind(state: State, macro: Macro, arguments: list[Argument]) -> dict[str, Value]:
    """Evaluate the arguments. One that is not yet known leaves its parameter undefined too."""
    values = {}
    for parameter, argument in zip(macro.parameters, arguments, strict=True):
        try:
            values[parameter] = argument.expression(state)
        except Undefined as undefined:
            origins = state.unbound_parameters
            origins[parameter] = origins.get(undefined.name, undefined.name)
            if state.final:
                state.report(undefined)
                state.problems.failed_names.add(parameter)
    return values


def _push(state: State, frame: Frame) -> None:
    state.frames.append(frame)
    state.frame = frame


def _parse_macro(scanner: Scanner) -> Action:
    if not scanner.peek():
        raise Fault(faults.EMPTY_EXPRESSION, scanner.at)
    start = scanner.at
    name = scanner.name()
    if name is None:
        raise Fault(faults.INVALID_NAME.replace("symbol", "macro"), start)
    parameters = _parse_parameters(scanner)

    def run(state: State) -> None:
        if name[:3].upper() in instruction_set(CMOS) and not state.settings.distinct_mnemonics:
            raise Fault(
                "Macro name cannot start with an assembler mnemonic.  "
                "Use the -w command-line option to allow this.",
                start,
            )
        if name in state.macros and not state.final:
            raise Fault("Macro name already defined.", start + len(name))
        frame = state.frame
        body = frame.index
        conditionals.open_conditional(state, is_macro=True)
        conditionals.skip(state)
        if not state.final:
            state.macros[name] = Macro(
                name, parameters, frame.program, body, frame.index, frame.file, frame.line_offset
            )

    return run


def _parse_parameters(scanner: Scanner) -> tuple[str, ...]:
    parameters: list[str] = []
    while scanner.peek():
        if parameters:
            scanner.expect(",", "Missing comma.")
            if not scanner.peek():
                raise Fault(faults.UNEXPECTED_COMMA, scanner.at - 1)
        parameter = scanner.name()
        if parameter is None:
            raise Fault(faults.INVALID_NAME, scanner.at)
        parameters.append(parameter)
    return tuple(parameters)


def _include(state: State, arguments: Arguments) -> None:
    if state.blocks:
        message = "Cannot include a source file within a FOR loop or braced block."
        raise Fault(message, len("INCLUDE"))
    text = arguments.string()
    arguments.finish()
    name = file_name(text)
    if len(state.frames) >= _MAX_INCLUDE_DEPTH:
        raise Fatal("Include cycle.", arguments.column, _describe_cycle(state, name))
    state.budget.spend(_INCLUDE_STEPS * len(state.frames))
    if state.is_listing():
        state.transcript.notice(f"Including file {name}")
    enter_file(state, name)


def _describe_cycle(state: State, name: str) -> str:
    programs = state.host.programs
    names = {id(program): file for file, program in programs.items()}
    chain = [names[id(frame.program)] for frame in state.frames]
    if name not in chain:
        return f"Files are nested more than {_MAX_INCLUDE_DEPTH} deep."
    latest = len(chain) - 1 - chain[::-1].index(name)
    return " includes ".join([*chain[latest:], name]) + "."


PARSERS: dict[str, Parser] = {"MACRO": _parse_macro, "INCLUDE": with_arguments(_include)}
