"""Turning a symbol, a local label or a source line into addresses, and addresses into names."""

import operator
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from hairpin.beeb.assembler.loadable import Label, Loadable, Span, is_global
from hairpin.beeb.emulator.labels import NO_LABEL, LabelIndex
from hairpin.beeb.symbol_files import routines_among
from hairpin.errors import HairpinError
from hairpin.text import did_you_mean

Address = int | str
"""A number, a symbol, `"Routine.inner"` or `"asm/main.asm.j2:9"`."""

_COMPARED = 32  # Instructions, in telling a routine from the overlays at its address
_SOURCE_LINE = re.compile(r"(.+):(\d{1,9})")


class Point(NamedTuple):
    """An address, and whose code has to be there for it to count."""

    address: int
    span: int | None = None
    """An index in all the programs' spans, end to end."""
    is_label: bool = False
    program: str | None = None


class Names:
    """What a build's programs call things. `symbols` adds to that, and wins over it."""

    def __init__(
        self,
        programs: Mapping[str, Loadable] | None = None,
        symbols: Mapping[str, int] | None = None,
    ) -> None:
        self.programs = dict(programs or {})
        self._symbols = {} if symbols is None else symbols

    def find(self, where: Address) -> list[Point]:
        """Every place that is meant, the main program's first. It is an error if there is none."""
        if not isinstance(where, str):
            return [Point(_address(where))]
        known = self._points.get(where, [])
        if where in self._symbols:
            address = self._symbols[where] & 0xFFFF
            same = [point for point in known if point.address == address]
            return same or [Point(address, is_label=True)]
        if known:
            return known
        if line := _SOURCE_LINE.fullmatch(where):
            return self._on_line(line[1], int(line[2]))
        program, _, name = where.partition(":")
        if found := [point for point in self._points.get(name, []) if point.program == program]:
            return found
        remedy: str | None
        if not self._points and not self._symbols:
            remedy = "Give the result of `build_disc`, or `symbols`, so that names are known."
            raise HairpinError(f"there is no symbol called {where}", remedy=remedy)
        known_names = [*self._symbols, *self._points]
        inner = [name for name in known_names if name.endswith(f".{where}")]
        remedy = f"Did you mean {inner[0]}?" if inner else did_you_mean(where, known_names)
        raise HairpinError(f"there is no symbol called {where}", remedy=remedy)

    def stops(self, where: Address) -> list[Point]:
        """A label that another program has as a constant still waits for its own code."""
        points = self.find(where)
        return [point for point in points if point.is_label] or points

    def _each_program(self) -> Iterator[tuple[str, Loadable, int]]:
        """With the index of its first span."""
        first = 0
        for name, program in self.programs.items():
            yield name, program, first
            first += len(program.source_map.spans)

    @cached_property
    def spans(self) -> list[Span]:
        return [span for program in self.programs.values() for span in program.source_map.spans]

    def _each_label(self) -> Iterator[tuple[Label, Point]]:
        for name, program, first in self._each_program():
            for label in program.source_map.labels:
                index = program.source_map.span_at(label)
                span = None if index is None else first + index
                yield label, Point(label.address & 0xFFFF, span, True, name)

    @cached_property
    def _points(self) -> dict[str, list[Point]]:
        points: dict[str, list[Point]] = {}
        shorter: dict[str, list[Point]] = {}
        routine = ""
        for label, point in self._each_label():
            points.setdefault(label.name, []).append(point)
            if is_global(label):
                routine = label.name
            else:  # Its path may have numbered scopes in it, or not start with its routine
                shorter.setdefault(f"{routine}.{label.name.rpartition('.')[2]}", []).append(point)
        for name, program in self.programs.items():
            for symbol in program.symbols.keys() - program.labels.keys():
                point = Point(program.symbols[symbol] & 0xFFFF, program=name)
                points.setdefault(symbol, []).append(point)
        order = list(self.programs)
        for found in points.values():
            found.sort(key=lambda point: order.index(str(point.program)))
        return shorter | points

    @cached_property
    def _lines(self) -> dict[str, dict[int, list[Point]]]:
        """Where each line starts, each time that it was assembled, by file."""
        lines: dict[str, dict[int, list[Point]]] = {}
        for name, program, first in self._each_program():
            before = Span(-1, b"", False, ())
            for index, span in enumerate(program.source_map.spans, first):
                follows = span.address == before.address + len(before.data)
                for file, line in set(span.places) - set(before.places * follows):
                    point = Point(span.address, index, True, name)
                    lines.setdefault(file, {}).setdefault(line, []).append(point)
                before = span
        for label, point in self._each_label():
            lines.setdefault(label.place.file, {}).setdefault(label.place.line, [point])
        return lines

    def _on_line(self, path: str, line: int) -> list[Point]:
        path = path.replace("\\", "/").removeprefix("./")
        files = [path] * (path in self._lines) or [
            file for file in self._lines if file.endswith(f"/{path}") or path.endswith(f"/{file}")
        ]
        if len(files) != 1:
            remedy = (
                f"Name one of {', '.join(files)}." if files else did_you_mean(path, self._lines)
            )
            cause = f"{'more than one' if files else 'no'} source file with code is called {path}"
            raise HairpinError(cause, remedy=remedy)
        lines = self._lines[files[0]]
        if line not in lines:
            nearest = min(lines, key=lambda each: (abs(each - line), -each))
            remedy = f"The nearest line with code or data is {nearest}."
            raise HairpinError(
                "nothing was assembled from this line", file=path, line=line, remedy=remedy
            )
        return lines[line]

    @cached_property
    def _pieces(self) -> dict[str, list[tuple[int, bytes]]]:
        return {name: program.pieces for name, program in self.programs.items()}

    def rivals(self, where: str) -> list[bytes]:
        """What else was assembled where a label's code starts, if it differs from that code."""
        point = self.find(where)[0]
        if point.span is None or point.program is None or not self.spans[point.span].is_code:
            return []
        own, start = b"", point.address
        for span in self.spans[point.span : point.span + _COMPARED]:
            if span.address != start + len(own) or not span.is_code:
                break
            own += span.data
        pieces = self._pieces[point.program]
        others = [data[start - at : start - at + len(own)] for at, data in pieces if at <= start]
        return [data for data in others if not own.startswith(data)]

    # Naming a profile, which is cycles by span and by address for all that is in no span

    def by_line(self, spans: Mapping[int, int]) -> Counter[str]:
        spent = Counter[str]()
        for index, cycles in spans.items():
            places = self.spans[index].places
            spent[f"{places[0].file}:{places[0].line}" if places else NO_LABEL] += cycles
        return spent

    def by_label(
        self, spans: Mapping[int, int], in_ram: Mapping[int, int], labels: Mapping[str, int] | None
    ) -> Counter[str]:
        """The programs' labels count for their own code. Others go by address alone."""

        def counts(label: Label) -> bool:
            return is_global(label) if labels is None else labels.get(label.name) == label.address

        ours = {label.name for label, _ in self._each_label() if counts(label)}
        given = routines_among(self._symbols) if labels is None else labels
        others = LabelIndex({name: at for name, at in given.items() if name not in ours})
        routines = [r for each in self.programs.values() for r in each.source_map.routines(counts)]
        spent = Counter[str]()
        for index, cycles in spans.items():
            own, other = routines[index], others.before(self.spans[index].address)
            is_own = own and not (other and given[other] > own.address)
            spent[own.name if own and is_own else other or NO_LABEL] += cycles
        for address, cycles in in_ram.items():
            spent[others.before(address) or NO_LABEL] += cycles
        return spent


def _address(number: int) -> int:
    """Only the low 16 bits of a DFS address, such as &FFFF1900, count."""
    try:
        if operator.index(number) >= 0:
            return operator.index(number) & 0xFFFF
    except TypeError:
        pass
    raise HairpinError(f"{number!r} is not an address", remedy="Give a whole number or a name.")
