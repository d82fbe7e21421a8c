"""Braces and loops: the constructs that open a scope."""

from hairpin.beeb.assembler.builtin import faults, hints
from hairpin.beeb.assembler.builtin.arguments import Arguments, Parser, parse_arguments
from hairpin.beeb.assembler.builtin.faults import Fatal, Fault
from hairpin.beeb.assembler.builtin.frames import Block, Loop
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.source import END_OF_LINE
from hairpin.beeb.assembler.builtin.state import Action, State

MISMATCHED_BRACES = "Mismatched braces."

_MAX_BLOCKS = 256
_AFTER_NEXT = "What follows NEXT on its line runs every time round the loop."


def open_block(state: State, loop: Loop | None = None) -> None:
    if len(state.blocks) == _MAX_BLOCKS:
        macro = state.frame.macro
        hint = macro and f"The macro {macro.name} may be calling itself without end."
        raise Fatal("Too many nested FORs or braces.", 0, hint)
    block = Block(state.frame.opening(), state.blocks_opened, loop)
    state.blocks_opened += 1
    state.blocks.append(block)
    _enter(state, block)


def close_block(state: State) -> None:
    _leave(state, state.blocks.pop())


def _enter(state: State, block: Block) -> None:
    state.symbols.open_scope(block.serial, block.iteration)
    if not state.final:
        return
    if block.loop is None:
        state.label_paths.open_braces(state.memory.pc)
    else:
        state.label_paths.open_iteration(block.loop.variable, block.loop.value, state.memory.pc)


def _leave(state: State, block: Block) -> None:
    state.symbols.close_scope(block.serial, block.iteration)
    if state.final:
        state.label_paths.close()


def _close_brace(state: State) -> None:
    if len(state.blocks) == state.frame.outer_blocks or state.blocks[-1].loop is not None:
        raise Fault(MISMATCHED_BRACES, 0, _AFTER_NEXT if state.frame.repeat else None)
    close_block(state)


def _parse_for(scanner: Scanner) -> Action:
    if not scanner.peek():
        raise Fault(faults.EMPTY_EXPRESSION, scanner.at)
    column = scanner.at
    variable = scanner.name()
    if variable is None:
        raise Fault(faults.INVALID_NAME, column)
    if scanner.peek() and not scanner.accept(","):
        raise Fault(faults.BAD_EXPRESSION, scanner.at, f"Write FOR {variable}, start, end.")
    parsed, end_column = parse_arguments(scanner), scanner.at

    def run(state: State) -> None:
        scope = state.symbols.chain[0]  # The variable lives outside the loop's own scope
        if variable in scope:
            hint = hints.explain_duplicate(state, variable, scope)
            raise Fault(faults.ALREADY_DEFINED, column, hint)
        arguments = Arguments(state, parsed, end_column)
        start, end = arguments.number(), arguments.number()
        step = arguments.number() if arguments.more() else 1.0
        arguments.finish()
        if step == 0:
            raise Fault("Step value cannot be zero.", end_column)
        loop = Loop(variable, start, end, step, state.frame.index, state.budget.steps)
        if loop.has_passed_end():
            state.warn(
                "This loop starts beyond its end, but still runs once.",
                "Put it inside an IF if it should not run at all.",
            )
        scope[variable] = start
        open_block(state, loop)

    return run


def _parse_next(scanner: Scanner) -> Action:
    scanner.expect_end()
    return _next


def _next(state: State) -> None:
    frame = state.frame
    block = state.blocks[-1] if state.blocks else None
    if block is None or block.loop is None:
        raise Fault("NEXT without FOR.", len("NEXT"))
    loop = block.loop
    previous, loop.value = loop.value, loop.value + loop.step
    if loop.has_passed_end():
        close_block(state)
        del state.symbols.chain[0][loop.variable]
        return
    _leave(state, block)
    block.iteration += 1
    state.symbols.chain[0][loop.variable] = loop.value
    _enter(state, block)
    _check_progress(state, block, loop, previous)
    frame.repeat = block
    statements = frame.program.statements
    if frame.index < frame.end and statements[frame.index].line == frame.statement.line:
        state.warn(_AFTER_NEXT, "Move it to a line of its own.")
    else:
        repeat_loop(state)


def _check_progress(state: State, block: Block, loop: Loop, previous: float) -> None:
    try:
        if loop.value == previous:
            hint = f"A step of {loop.step:g} is too small to change {previous:g}."
            raise Fatal("Endless loop.", 0, hint)
        if state.budget.is_review_due():
            _review_loops(state)
    except Fatal:
        state.frame.point_at(block.opening)
        raise


def _review_loops(state: State) -> None:
    for block in reversed(state.blocks):
        if (loop := block.loop) is not None:
            remaining = (loop.end - loop.value) / loop.step
            state.budget.check_loop(loop.variable, loop.began_at, block.iteration + 1, remaining)


def repeat_loop(state: State) -> None:
    """Jump back to the top of the loop that NEXT has sent round again, if there is one."""
    frame = state.frame
    block, frame.repeat = frame.repeat, None
    if block is not None and block.loop is not None:
        frame.index, frame.line_offset = block.loop.body, block.opening.line_offset


PARSERS: dict[str, Parser] = {
    "{": lambda _: open_block,
    "}": lambda _: _close_brace,
    "FOR": _parse_for,
    "NEXT": _parse_next,
    END_OF_LINE: lambda _: repeat_loop,
}
