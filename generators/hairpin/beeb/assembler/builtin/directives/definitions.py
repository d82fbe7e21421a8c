"""Labels and assignments. Both bind on the first pass; the second only checks."""

from hairpin.beeb.assembler.builtin import faults, hints
from hairpin.beeb.assembler.builtin.arguments import parse_only_argument
from hairpin.beeb.assembler.builtin.faults import Fault, LayoutFault
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.symbols import Definition, Scope
from hairpin.beeb.assembler.builtin.values import Value

_SECOND_PASS = "Fatal error: the second assembler pass has generated different code to the first."


def parse_label(scanner: Scanner) -> Action:
    """Read what follows the dot."""
    reach = scanner.text[scanner.at] if scanner.text.startswith(("*", "^"), scanner.at) else ""
    scanner.at += len(reach)
    column = scanner.at
    name = scanner.name()
    if name is None:
        raise Fault(faults.INVALID_NAME, column)

    def run(state: State) -> None:
        scope = _outer_scope(state, reach, name) if reach else state.symbols.chain[0]
        address = state.memory.pc
        if not state.final:
            _define(state, name, float(address), scope, column, is_label=True)
            return
        if scope.get(name) != address and not state.problems.layout_is_lost:
            raise LayoutFault(_SECOND_PASS, column, hints.explain_size_change(state))
        state.label_paths.add_label(name, address)
        state.label_places.append((len(state.line_spans), state.frame.location()))
        if state.is_listing():
            state.transcript.line(f".{name}")

    return run


def parse_assignment(scanner: Scanner, name: str) -> Action:
    """Read what follows the equals sign."""
    is_default = scanner.text.startswith("?", scanner.at)
    scanner.at += is_default
    expression = parse_only_argument(scanner).expression

    def run(state: State) -> None:
        value = expression(state)
        if isinstance(value, bytes):
            state.budget.spend_on_bytes(len(value))
        scope = state.symbols.chain[0]
        if not state.final and not (is_default and name in scope):
            _define(state, name, value, scope, 0, is_label=False)

    return run


def _define(
    state: State, name: str, value: Value, scope: Scope, column: int, *, is_label: bool
) -> None:
    if name in scope:
        raise Fault(faults.ALREADY_DEFINED, column, hints.explain_duplicate(state, name, scope))
    state.symbols.define(name, Definition(state.frame.location(), value, scope, is_label))


def _outer_scope(state: State, reach: str, name: str) -> Scope:
    """Return the global scope for `*`, and the enclosing one for `^`."""
    blocks = state.blocks
    level = 0 if reach == "*" else max(len(blocks) - 1, 0)
    if level < state.frame.outer_blocks:
        barrier = "macro"
    elif any(block.loop for block in blocks[level:]):
        barrier = "FOR loop"
    else:
        return state.symbols.chain[len(blocks) - level]
    state.problems.failed_names.add(name)
    raise Fault(f"Symbol scope cannot promote outside current {barrier}.", 1)
