"""Symbols and their scopes.

Scopes are numbered in the order they open, so that the second pass finds what the first put in
each. That is how a forward reference to a local label works.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from hairpin.beeb.assembler.builtin.source import Location
from hairpin.beeb.assembler.builtin.values import FALSE, TRUE, Value

Scope = dict[str, Value]

BUILT_IN: Mapping[str, Value] = {"PI": math.pi, "TRUE": TRUE, "FALSE": FALSE, "P%": 0.0, "CPU": 0.0}


class Definition(NamedTuple):
    location: Location
    value: Value
    scope: Scope
    is_label: bool


class Symbols:
    def __init__(self, defines: Mapping[str, Value]) -> None:
        self.globals: Scope = {**defines, **BUILT_IN}
        self.chain = [self.globals]
        """The open scopes, innermost first. It follows calls, so a macro sees its caller's."""
        self.definitions: dict[str, list[Definition]] = {}
        """Every label and assignment, in whatever scope."""
        self._closed: dict[tuple[int, int], Scope] = {}

    def find(self, name: str) -> Value | None:
        return next((scope[name] for scope in self.chain if name in scope), None)

    def was_defined(self, name: str) -> bool:
        """Say whether any scope, open or closed, has a symbol of this name."""
        return any(name in scope for scope in (*self.chain, *self._closed.values()))

    def define(self, name: str, definition: Definition) -> None:
        definition.scope[name] = definition.value
        self.definitions.setdefault(name, []).append(definition)

    def open_scope(self, serial: int, iteration: int) -> None:
        self.chain.insert(0, self._closed.get((serial, iteration)) or {})

    def close_scope(self, serial: int, iteration: int) -> None:
        if scope := self.chain.pop(0):
            self._closed[serial, iteration] = scope

    def labels(self) -> dict[str, int]:
        """Return the global labels, in order of address and then of name."""
        found = sorted(
            (int(definition.value), name)
            for name, definitions in self.definitions.items()
            for definition in definitions
            if definition.is_label and definition.scope is self.globals
        )
        return {name: address for address, name in found}

    def constants(self) -> dict[str, int | float]:
        """Return the other global symbols that are finite numbers, in order of name."""
        others = self.globals.keys() - BUILT_IN.keys() - self.labels().keys()
        values = {name: self.globals[name] for name in sorted(others)}
        return {
            name: int(value) if value.is_integer() else value
            for name, value in values.items()
            if isinstance(value, float) and math.isfinite(value)
        }


class _Mark(NamedTuple):
    path: str = ""
    address: int = 0
    scope: int = 0


class LabelPaths:
    """Every label with a dotted path through its scopes, as `-dd` shows them.

    A scope takes the name of a label at its start; failing that, a number. Each iteration of a
    loop is named after the variable and its value.
    """

    def __init__(self) -> None:
        self.labels: list[tuple[str, int]] = []
        self._open = [_Mark()]
        self._latest = _Mark()
        self._scopes_opened = 0

    def add_label(self, name: str, address: int) -> None:
        path = f"{self._open[-1].path}.{name}"
        self._latest = _Mark(path, address, self._latest.scope)
        self.labels.append((path, address))

    def open_braces(self, address: int) -> None:
        path = self._latest.path
        if address != self._latest.address:
            path = f"{self._open[-1].path}._{self._scopes_opened - self._latest.scope}"
        self._push(path, address)

    def open_iteration(self, variable: str, value: float, address: int) -> None:
        self._push(f"{self._latest.path}._{variable}_{value:g}", address)

    def close(self) -> None:
        self._open.pop()
        self._latest = self._open[-1]

    def _push(self, path: str, address: int) -> None:
        self._latest = _Mark(path, address, self._scopes_opened)
        self._open.append(self._latest)
        self._scopes_opened += 1
