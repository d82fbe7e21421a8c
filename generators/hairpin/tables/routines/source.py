"""Routines as beebasm source, each under a banner that says how to call it and what it costs."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hairpin.tables.registry import get_table
from hairpin.tables.routines.code import code_bytes, code_source, init_label, work_addresses
from hairpin.tables.routines.figures import RoutineError, choose, figures_of
from hairpin.tables.routines.operations import OPERATIONS
from hairpin.tables.routines.placing import lay_out
from hairpin.tables.routines.variants import Lookup, Place, Variant
from hairpin.tables.source import as_source, banner_field
from hairpin.tables.table import LABEL

_WORK = re.compile(rf"(?:{LABEL.pattern}|[&$][0-9A-Fa-f]+|\d+)(?: *[-+] *\d+)?", re.ASCII)
_STARS, _DASHES = "\\ " + "*" * 78, "\\ " + "-" * 78


class EmittedRoutine(NamedTuple):
    """A routine that a template asked for. The source may yet skip it, or leave it unsaved."""

    variant: Variant
    label: str
    work: str
    names: Mapping[str, str]
    """Each table's label and each variable's address."""
    is_sharing: bool
    """Whether it reads a table that an earlier routine placed."""

    @property
    def code(self) -> str:
        return code_source(self.variant, self.label, self.names)


def _plain_table(name: str, label: str, **parameters: Any) -> str:
    return as_source(get_table(name, **parameters), label)


class RoutineEmitter:
    """Emits one program's routines, which share their tables."""

    def __init__(self, table: Callable[..., str] = _plain_table) -> None:
        self.emitted: list[EmittedRoutine] = []
        self._table = table

    def __call__(
        self,
        name: str,
        label: str | None = None,
        *,
        bytes: int | None = None,
        work: int | str | None = None,
        variant: str | None = None,
        share: bool = True,
        names: Mapping[str, str] | None = None,
    ) -> str:
        """`names` is for a program that places its own tables and variables, like the race."""
        chosen = choose(name, bytes, variant)
        label = checked_label(label, chosen)
        # The same label again is an alternative, in another arm of an IF.
        others = [each for each in self.emitted if each.label != label]
        shared = _placed_tables(chosen, others) if share and not names else {}
        own = _own_names(chosen, label) | shared | dict(names or {})
        routine = EmittedRoutine(chosen, label, _checked_work(work, chosen), own, bool(shared))
        self.emitted.append(routine)
        if names:
            return (
                _banner(routine, is_placed=False)
                + f"{label}_work = {routine.work}\n\n"
                + routine.code
            )
        tables = [each for each in chosen.tables if each.alias not in shared]
        parts = [
            _banner(routine, is_placed=True) + _work_source(routine, work),
            "".join(_overlap_checks(routine, others)),
            f"{label}_start = P%\n" * (bytes is not None),
            *_pieces(routine, tables, self._table),
            "" if bytes is None else _budget_check(routine, bytes),
        ]
        return "\n".join(filter(None, parts))


def checked_label(label: str | None, variant: Variant) -> str:
    """The label that was asked for, or else the routine's name with capitals."""
    if label is None:
        return variant.routine.title().replace("_", "")
    if not isinstance(label, str) or not LABEL.fullmatch(label):
        remedy = "Use letters, digits and underscores, and do not start with a digit."
        raise RoutineError(f"{label!r} cannot be a routine's label", remedy=remedy)
    return label


def bare_source(variant: Variant, label: str, work: int) -> str:
    """A variant with no banner, for measuring what its banner is to say."""
    routine = EmittedRoutine(variant, label, str(work), _own_names(variant, label), False)
    return f"{label}_work = {work}\n" + "".join(_pieces(routine, variant.tables, _plain_table))


def _own_names(variant: Variant, label: str) -> dict[str, str]:
    tables = {table.alias: f"{label}_{table.alias}" for table in variant.tables}
    return tables | work_addresses(variant, f"{label}_work")


def _placed_tables(variant: Variant, others: Sequence[EmittedRoutine]) -> dict[str, str]:
    return {
        table.alias: other.names[theirs.alias]
        for table in variant.tables
        for other in others
        for theirs in other.variant.tables
        if table[1:] == theirs[1:]
    }


def _pieces(
    routine: EmittedRoutine, tables: Sequence[Lookup], table: Callable[..., str]
) -> Iterator[str]:
    def table_source(lookup: Lookup) -> str:
        return table(lookup.table, routine.names[lookup.alias], **lookup.parameters)

    return lay_out(routine.code, code_bytes(routine.variant), tables, table_source)


def _checked_work(work: int | str | None, variant: Variant) -> str:
    size = variant.work_bytes
    room = "a free byte" if size == 1 else f"the start of {size} free bytes"
    remedy = f'Give {room} of zero page, as work=0x70 or work="mySymbol".'
    if work is None and not size:
        return "0"
    if isinstance(work, str) and _WORK.fullmatch(work):
        return work
    if not isinstance(work, int) or isinstance(work, bool):
        cause = "it needs some zero page" if work is None else f"work cannot be {work!r}"
        raise RoutineError(f"{variant.routine}: {cause}", remedy=remedy)
    if not 0 <= work <= 0x100 - size:
        cause = (
            f"{variant.routine} needs {size} bytes of zero page, which do not fit at &{work:02X}"
        )
        raise RoutineError(cause, remedy=f"Give work of at most 0x{0x100 - size:02X}.")
    return f"&{work:02X}"


def _refusal(condition: str, message: str) -> str:
    return f'IF {condition}\n ERROR "{message}"\nENDIF\n'


def _work_source(routine: EmittedRoutine, work: int | str | None) -> str:
    """Name its zero page. Only the assembler can tell whether a symbol is in it."""
    label, size = routine.label, routine.variant.work_bytes
    source = f"{label}_work = {routine.work}\n"
    if isinstance(work, int) or not size:
        return source
    message = f"{label} needs {size} bytes of zero page. Give work of at most &{0x100 - size:02X}."
    return source + _refusal(f"{label}_work < 0 OR {label}_work + {size} > 256", message)


def _overlap_checks(routine: EmittedRoutine, others: Sequence[EmittedRoutine]) -> Iterator[str]:
    """Routines may use the same zero page, unless one keeps pointers there between calls."""
    size = routine.variant.work_bytes
    for other in others:
        theirs = other.variant.work_bytes
        ours_at, theirs_at = routine.work, other.work
        if size and theirs and (routine.variant.has_init or other.variant.has_init):
            keeper = routine if routine.variant.has_init else other
            yield _refusal(
                f"{ours_at} + {size} > {theirs_at} AND {theirs_at} + {theirs} > {ours_at}",
                f"{routine.label} and {other.label} overlap in zero page, where {keeper.label} "
                f"keeps pointers. Give them separate work, of {size} and {theirs} bytes.",
            )


def _budget_check(routine: EmittedRoutine, budget: int) -> str:
    label = routine.label
    return _refusal(
        f"P% - {label}_start > {budget}",
        f"Padding takes {label} past its {budget} bytes here. Put ALIGN 256 before it.",
    )


def _calling_lines(variant: Variant, work: str) -> tuple[list[str], list[str]]:
    """Where each argument goes, and where each result is, low byte first."""

    def lines(names: Sequence[str], values: Sequence[Sequence[Place]]) -> list[str]:
        return [
            f"{name} in {', '.join(map(place, places))}{' (low byte first)' * (len(places) > 1)}"
            for name, places in zip(names, values, strict=True)
        ]

    def place(at: Place) -> str:
        return at if isinstance(at, str) else work + f"+{at}" * bool(at)

    operation = OPERATIONS[variant.routine]
    return lines(list(operation.arguments), variant.inputs), lines(
        operation.results, variant.outputs
    )


def describe(variant: Variant, label: str, work: str = "work") -> dict[str, list[str]]:
    """What a caller needs to know, by heading."""
    figures, operation = figures_of(variant), OPERATIONS[variant.routine]
    arguments, results = _calling_lines(variant, work)
    init = init_label(variant, label)
    tried = "all {:,} inputs" if operation.is_finite else "{:,} inputs: edges and a seeded sample"
    accuracy = f"At most {figures.worst_error} from exact" if figures.worst_error else "Exact"
    size = variant.work_bytes
    used = f"{size} {'byte at' if size == 1 else 'bytes from'} {work}" if size else "None"
    facts = {
        "Arguments": arguments,
        "Returns": results,
        "Preserves": [", ".join(figures.preserves)] * bool(figures.preserves),
        "Zero page": [used + f", kept for it alone. Call {init} once first" * bool(init)],
        "Cost": [
            f"{figures.bytes:,} bytes; {figures.mean_cycles:.2f} cycles on average and "
            f"{figures.worst_cycles:,} at worst, including JSR and RTS"
        ],
        "Error": [f"{accuracy}, on {tried.format(figures.inputs_tried)}"],
        "Notes": ["It runs from ROM or RAM, with decimal mode off"],
    }
    return {heading: lines for heading, lines in facts.items() if lines}


def _banner(routine: EmittedRoutine, *, is_placed: bool) -> str:
    variant = routine.variant
    facts = describe(variant, routine.label, routine.work)
    if not is_placed:
        facts["Notes"].append("A table or a branch that crosses a page adds to those cycles")
    lines = [
        _STARS,
        *banner_field("Name", routine.label),
        *banner_field("Type", "Subroutine"),
        *banner_field("Category", "Maths"),
        *banner_field("Summary", OPERATIONS[variant.routine].summary),
        _DASHES,
        *banner_field("Generator", f'routine("{variant.routine}", variant="{variant.name}")'),
    ]
    for heading, (first, *more) in facts.items():
        lines += banner_field(heading, first)
        lines += [f"\\{'':13}{text}" for text in more]
    return "\n".join([*lines, _STARS, "", ""])
