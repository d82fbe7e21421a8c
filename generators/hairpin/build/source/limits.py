"""Limits on a template's work, so that one that would never finish fails quickly.

They are counts and not times, so a template that renders on one computer renders on all.
"""

import operator
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from typing import Any, cast

import jinja2
from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from hairpin.errors import HairpinError

MOST_TURNS = 10_000_000
"""Of all of a program's loops together."""
LONGEST = 16_000_000
"""The characters in a template's output, and the items in any one value."""

_TURNS_A_CALL = 10  # About what calling a macro costs
_MOST_BITS = 1_000_000
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "*": operator.mul,
    "**": operator.pow,
}


def _runaway(cause: str) -> HairpinError:
    remedy = "Look for a mistake in a number; or work it out in the project's Python."
    return HairpinError(f"the template runs away: {cause}", remedy=remedy)


class Limits(NodeTransformer):
    """Rewrites templates to call on it wherever they loop, call a macro or grow a value."""

    def __init__(self, environment: jinja2.Environment) -> None:
        self._turns = 0
        environment.globals["range"] = _range
        # Asking for the context keeps Jinja from calling a filter once and for all as it compiles.
        environment.filters["_counted"] = jinja2.pass_context(lambda _, it: self._counted(it))
        environment.filters["_spent"] = jinja2.pass_context(lambda _, turns: self._spend(turns))
        environment.filters["_operated"] = _operated
        environment.filters["_sized"] = _sized

    def _spend(self, turns: int) -> None:
        self._turns += turns
        if self._turns > MOST_TURNS:
            raise _runaway(f"its loops and macros take more than {MOST_TURNS:,} turns")

    def _counted(self, items: Iterable[object]) -> Iterable[object]:
        if not isinstance(items, Sized):
            return self._one_by_one(items)
        self._spend(len(items))
        return items

    def _one_by_one(self, items: Iterable[object]) -> Iterator[object]:
        for item in items:
            self._spend(1)
            yield item

    def visit_For(self, node: nodes.For) -> nodes.Node:
        node.iter = _filtered(cast(nodes.Expr, node.iter), "_counted")
        return self.generic_visit(node)

    def visit_Macro(self, node: nodes.Macro) -> nodes.Node:
        cost = nodes.Const(_TURNS_A_CALL, lineno=node.lineno)
        node.body.insert(0, nodes.ExprStmt(_filtered(cost, "_spent"), lineno=node.lineno))
        return self.generic_visit(node)

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return _filtered(node, "_sized")

    def _visit_operation(self, node: nodes.BinExpr) -> nodes.Node:
        self.generic_visit(node)
        return _filtered(node.left, "_operated", nodes.Const(node.operator), node.right)

    visit_Add = visit_Mul = visit_Pow = _visit_operation


def _filtered(value: nodes.Expr, name: str, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, name, list(arguments), [], None, None, lineno=value.lineno)


def _range(*arguments: int) -> range:
    numbers = range(*arguments)
    if numbers[MOST_TURNS:]:
        raise _runaway(f"this range has more than {MOST_TURNS:,} numbers")
    return numbers


def _check_length(length: int) -> None:
    if length > LONGEST:
        raise _runaway(f"it makes something longer than {LONGEST:,}")


def _sized(value: Any) -> Any:
    if isinstance(value, str | bytes | list | tuple):
        _check_length(len(value))
    return value


def _operated(left: Any, sign: str, right: Any) -> Any:
    """A product or a power is judged before it is made."""
    if sign != "+" and isinstance(left, int) and isinstance(right, int):
        bits = max(abs(left) - 1, 0).bit_length()
        if (bits * right if sign == "**" else bits + right.bit_length()) > _MOST_BITS:
            raise _runaway(f"it makes a number of more than {_MOST_BITS:,} bits")
    elif sign == "*":
        count, items = (left, right) if isinstance(left, int) else (right, left)
        if isinstance(count, int) and isinstance(items, str | bytes | list | tuple):
            _check_length(count * len(items))
    return _sized(_OPERATORS[sign](left, right))


def rendered(template: jinja2.Template) -> str:
    """A template's output."""
    pieces = cast(Generator[str, None, None], template.generate())
    output, length = [], 0
    for piece in pieces:
        output.append(piece)
        if (length := length + len(piece)) > LONGEST:
            # Raised inside the template, so that the error has its line
            pieces.throw(_runaway(f"it writes more than {LONGEST:,} characters"))
    return "".join(output)
