"""A program as it was assembled: its bytes, its labels, and the line that made each of them.

This is all that a debugger, a profiler or a bare 6502 is told about a program.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from hairpin.beeb.assembler.builtin.source import Location

_MAX_DEBUGGER_NAME = 63  # BeebEm's limit


class Span(NamedTuple):
    """One instruction, or one run of data."""

    address: int
    data: bytes
    is_code: bool
    places: tuple[Location, ...]
    """Its own line, then the macro calls that led there, innermost first."""
    is_cmos: bool = False
    """Whether it was assembled under `CPU 1`."""


class Label(NamedTuple):
    name: str
    """A local label has a dotted path, as in `Routine.loop`."""
    address: int
    next_span: int
    """How many spans came before it. That ties it to one of the overlays at its address."""
    place: Location


class SourceMap(NamedTuple):
    """Every label and every span, in source order. Only the built-in assembler can tell them."""

    labels: list[Label]
    spans: list[Span]

    def debugger_labels(self) -> str:
        """The labels in VICE's format, which BeebEm reads."""
        return "".join(
            f"al {label.address:04X} .{label.name[-_MAX_DEBUGGER_NAME:]}\n"
            for label in self.labels
            if label.address <= 0xFFFF
        )

    def span_at(self, label: Label) -> int | None:
        """The index of the span that a label names, unless nothing was assembled there next."""
        following = self.spans[label.next_span : label.next_span + 1]
        return label.next_span if following and following[0].address == label.address else None

    def routines(self, counts: Callable[[Label], bool]) -> Iterator[Label | None]:
        """For each span, the last label that counts in the unbroken run of bytes up to it.

        Of several at one address, a capitalised one wins, as routines are.
        """
        ranked = sorted(filter(counts, self.labels), key=lambda label: label.name[:1].isupper())
        starts = {self.span_at(label): label for label in ranked}
        routine, end = None, None
        for index, span in enumerate(self.spans):
            routine = starts.get(index, routine if span.address == end else None)
            end = span.address + len(span.data)
            yield routine


class Loadable(NamedTuple):
    """A program as it was assembled, wherever its files load it and whether or not it is saved."""

    symbols: dict[str, int]
    labels: dict[str, int]
    """The global symbols that are labels, in order of address."""
    source_map: SourceMap

    @property
    def pieces(self) -> list[tuple[int, bytes]]:
        """Runs of bytes and their addresses. Where they overlap, the later was assembled later."""
        pieces: list[tuple[int, bytearray]] = []
        for span in self.source_map.spans:
            if pieces and span.address == pieces[-1][0] + len(pieces[-1][1]):
                pieces[-1][1].extend(span.data)
            else:
                pieces.append((span.address, bytearray(span.data)))
        return [(address, bytes(data)) for address, data in pieces]


def is_global(label: Label) -> bool:
    return "." not in label.name


def programs_json(programs: Mapping[str, Loadable]) -> dict[str, Any]:
    """The form that `emulator/js/code.js` reads. Places are pairs of a file's index and a line."""
    files: dict[str, int] = {}

    def numbered(*places: Location) -> list[tuple[int, int]]:
        return [(files.setdefault(file, len(files)), line) for file, line in places]

    described = [
        {
            "name": name,
            "symbols": symbols,
            "labels": [(*label[:3], *numbered(label.place)) for label in source.labels],
            "spans": [
                (span.address, span.data.hex(), span.is_code, numbered(*span.places))
                for span in source.spans
            ],
            "routines": [label and label.name for label in source.routines(is_global)],
        }
        for name, (symbols, _, source) in programs.items()
    ]
    return {"files": list(files), "programs": described}


def programs_from_json(document: Mapping[str, Any]) -> dict[str, Loadable]:
    """The inverse of `programs_json`."""

    def place(pair: list[int]) -> Location:
        return Location(document["files"][pair[0]], pair[1])

    programs = {}
    for program in document["programs"]:
        labels = [Label(name, at, span, place(pair)) for name, at, span, pair in program["labels"]]
        spans = [
            Span(address, bytes.fromhex(data), is_code, tuple(map(place, pairs)))
            for address, data, is_code, pairs in program["spans"]
        ]
        by_address = sorted((each.address, each.name) for each in filter(is_global, labels))
        named = {name: address for address, name in by_address}
        programs[program["name"]] = Loadable(program["symbols"], named, SourceMap(labels, spans))
    return programs
