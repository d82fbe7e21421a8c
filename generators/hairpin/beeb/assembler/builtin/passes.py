"""Runs the source twice: once to find where everything goes, and once to make the code."""

from hairpin.beeb.assembler.builtin import hints
from hairpin.beeb.assembler.builtin.diagnostics import Diagnostic
from hairpin.beeb.assembler.builtin.directives.calls import enter_file, leave_frame
from hairpin.beeb.assembler.builtin.faults import Fatal, Fault, FileFault
from hairpin.beeb.assembler.builtin.state import MAX_ERRORS, State
from hairpin.beeb.assembler.builtin.statements import note_failure, parse_statement

_MAX_FAULTS = 50 * MAX_ERRORS  # Counting those that are not reported


def assemble(state: State) -> list[Diagnostic]:
    """Run both passes and return the errors. The first is the one that beebasm would give."""
    try:
        _run_pass(state)
        if not state.problems.structure_is_lost:
            state.begin_second_pass()
            _run_pass(state)
    except FileFault as fault:
        return [Diagnostic("error", fault.message, hint=fault.hint, subject=fault.subject)]
    except Fatal as fatal:
        state.report(fatal)
    return [hints.with_hint(state, *error) for error in state.problems.errors.values()]


def _run_pass(state: State) -> None:
    enter_file(state, state.settings.source)
    budget, faults = state.budget, 0
    while state.frames:
        frame = state.frame
        if frame.index >= frame.end:
            leave_frame(state)
            continue
        frame.statement = statement = frame.program.statements[frame.index]
        frame.index += 1
        budget.steps += 1
        actions = state.actions[state.cpu]
        try:
            action = actions.get(statement.text)
            if action is None:
                action = actions[statement.text] = parse_statement(state, statement.text)
            action(state)
        except Fatal:
            raise
        except Fault as fault:
            state.report(fault)
            note_failure(state, statement.text)
            faults += 1
            if faults == _MAX_FAULTS or len(state.problems.errors) == MAX_ERRORS:
                state.problems.structure_is_lost = True
                return
