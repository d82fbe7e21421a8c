"""Advice for errors whose cause lies somewhere other than where they show."""

import re
from collections.abc import Iterable

from hairpin.beeb.assembler.builtin.diagnostics import Diagnostic, describe_character
from hairpin.beeb.assembler.builtin.faults import Fault, Undefined
from hairpin.beeb.assembler.builtin.opcodes import CMOS, instruction_set
from hairpin.beeb.assembler.builtin.scanner import NAME
from hairpin.beeb.assembler.builtin.state import State
from hairpin.beeb.assembler.builtin.symbols import Definition, Scope
from hairpin.text import closest

NEEDS_CMOS = "Only the 65C02 has this: put CPU 1 before it."


def with_hint(state: State, fault: Fault, diagnostic: Diagnostic) -> Diagnostic:
    """Add whatever can be said now that every definition has been seen."""
    if isinstance(fault, Undefined):
        return diagnostic._replace(hint=_explain_undefined(state, fault, diagnostic))
    rest = diagnostic.line_text[diagnostic.column :].encode("latin-1")
    if diagnostic.hint is None and rest[:1] and not b" " <= rest[:1] <= b"~":
        hint = f"The character {describe_character(rest)} can stand only in a comment or string."
        return diagnostic._replace(hint=hint)
    return diagnostic


def explain_size_change(state: State) -> str:
    """Name the forward reference that made the two passes lay out code differently."""
    pc = state.memory.pc
    for address in sorted((address for address in state.guesses if address <= pc), reverse=True):
        name = state.guesses[address]
        for definition in state.symbols.definitions.get(name, []):
            value = definition.value
            if isinstance(value, bytes) or (value < 0x100) != (address < 0x100) or address == pc:
                return (
                    f"{name} is used before its definition at {_place(state, definition)}, so "
                    "the first pass guessed the wrong size. Define it before its first use."
                )
    return (
        "A value differs between the passes. Look for a local symbol that hides an outer one "
        "but is defined after its use."
    )


def explain_duplicate(state: State, name: str, scope: Scope) -> str:
    for definition in state.symbols.definitions.get(name, []):
        if definition.scope is scope:
            return f"{name} was first defined at {_place(state, definition)}."
    return f"{name} is built in, a parameter, a loop's variable, or set on the command line."


def explain_unrecognised(state: State, text: str, keywords: Iterable[str]) -> str | None:
    """Say what a statement that is no directive, instruction or macro may have been meant as."""
    found = NAME.match(text)
    if found is None:
        return "Comments start with \\ or ;" if text.startswith(("//", "#", "*")) else None
    word = found[0]
    if word.upper() in instruction_set(CMOS):
        is_joined = word.upper() in instruction_set(state.cpu)
        return "With -w, a mnemonic needs a space after it." if is_joined else NEEDS_CMOS
    if re.match(r" +equ\b", text[found.end() :], re.IGNORECASE):
        return f"Write {word} = ... to define a constant."
    if guess := closest(word, [*keywords, *state.macros, *instruction_set(state.cpu)]):
        return f"{word} is not an instruction, directive or macro. Did you mean {guess}?"
    return (
        f"{word} is not an instruction, a directive or a macro defined above. "
        f"A label starts with a dot: .{word}"
    )


def _explain_undefined(state: State, fault: Undefined, diagnostic: Diagnostic) -> str:
    name = fault.name
    definitions = state.symbols.definitions.get(name)
    if definitions is None and name in state.unbound_parameters:
        origin = state.unbound_parameters[name]
        return f"{name} stands for {origin}, which must be defined before the macro is called."
    if definitions is not None:
        definition = next((d for d in definitions if d.scope is state.symbols.globals), None)
        if definition is not None:
            return (
                f"{name} is not defined until {_place(state, definition)}, "
                "and this statement allows no forward reference."
            )
        return f"{name} is defined at {_place(state, definitions[0])}, but later or out of scope."
    glued = re.search(r"[A-Za-z]+$", diagnostic.line_text[: diagnostic.column][-12:])
    if glued and glued[0].isalpha():
        return f"{glued[0]}{name} was read as {glued[0].upper()} {name}, and {name} is not defined."
    if guess := closest(name, [*state.symbols.definitions, *state.symbols.globals]):
        return f"{name} is not defined. Did you mean {guess}?"
    return f"{name} is not defined anywhere."


def _place(state: State, definition: Definition) -> str:
    return definition.location.format(state.settings.visual_c)
