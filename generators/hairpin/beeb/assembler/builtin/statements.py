"""Decides what kind of statement some text is.

Keywords match by prefix, in this order: assignment, directive, mnemonic, macro. So `ldx&70` is
an instruction, and a macro called `skip2` is never called.
"""

import re

from hairpin.beeb.assembler.builtin import hints
from hairpin.beeb.assembler.builtin.arguments import Parser
from hairpin.beeb.assembler.builtin.directives import (
    blocks,
    calls,
    conditionals,
    data,
    definitions,
    files,
    layout,
    messages,
)
from hairpin.beeb.assembler.builtin.faults import Fault
from hairpin.beeb.assembler.builtin.instructions import parse_instruction
from hairpin.beeb.assembler.builtin.scanner import NAME_PATTERN, Scanner
from hairpin.beeb.assembler.builtin.state import Action, State

_DIRECTIVES: dict[str, Parser] = {".": definitions.parse_label}
for _module in (blocks, calls, conditionals, data, files, layout, messages):
    _DIRECTIVES.update(_module.PARSERS)

_KEYWORDS = "|".join(map(re.escape, sorted(_DIRECTIVES, key=len, reverse=True)))
_START = re.compile(
    rf"(?P<assigned>{NAME_PATTERN}) *=|(?P<keyword>{_KEYWORDS})", re.IGNORECASE | re.ASCII
)
_STRUCTURAL = {*blocks.PARSERS, *calls.PARSERS, *conditionals.PARSERS}


def parse_statement(state: State, text: str) -> Action:
    found = _START.match(text)
    if found is not None:
        scanner = Scanner(text, found.end())
        if found["assigned"]:
            return definitions.parse_assignment(scanner, found["assigned"])
        keyword = found["keyword"].upper()
        return _parse_directive(state, scanner, keyword)
    if not state.settings.distinct_mnemonics or text[3:4] in ("", " "):
        action = parse_instruction(Scanner(text), state.cpu)
        if action is not None:
            return action
    scanner = Scanner(text)
    macro = state.macros.get(scanner.name() or "")
    if macro is None:
        keywords = filter(str.isalpha, _DIRECTIVES)
        raise Fault("Unrecognised token.", 0, hints.explain_unrecognised(state, text, keywords))
    return calls.parse_call(scanner, macro)


def note_failure(state: State, text: str) -> None:
    """Record what a failed statement has left in doubt, so that it is blamed only once."""
    problems = state.problems
    found = _START.match(text)
    if found is not None and found["assigned"]:
        problems.failed_names.add(found["assigned"])
        return
    problems.layout_is_lost = True
    if found is not None and found["keyword"].upper() in _STRUCTURAL:
        problems.structure_is_lost = True


def _parse_directive(state: State, scanner: Scanner, keyword: str) -> Action:
    word = Scanner(scanner.text).name()
    if word is None or (word == keyword and word not in state.macros):
        return _DIRECTIVES[keyword](scanner)

    def warn_if_macro(state: State) -> None:
        if word in state.macros:
            state.warn(
                f"The macro {word} is not called: this is read as the directive {keyword}.",
                f"Give the macro a name that does not start with {keyword}.",
            )

    warn_if_macro(state)
    action = _DIRECTIVES[keyword](scanner)

    def run(state: State) -> None:
        warn_if_macro(state)
        action(state)

    return run
