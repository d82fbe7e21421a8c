"""What a build leaves for debuggers: each program's labels, and the line behind each address."""

import functools
import json
import os
import zlib
from pathlib import Path

from hairpin.beeb.assembler import Assembly
from hairpin.beeb.assembler.builtin.source import Location
from hairpin.beeb.assembler.loadable import Label, Loadable, SourceMap, Span, programs_json
from hairpin.build.record.builds import DESCRIPTION_SUFFIX
from hairpin.build.settings import BuildSettings
from hairpin.build.source.tree import SourceTree

BEEB_VSC_SUFFIX = ".map.json"


def describe_program(
    name: str, assembly: Assembly, tree: SourceTree, settings: BuildSettings
) -> Loadable:
    """Trace a program back to the lines that a person wrote, and write that for each debugger."""
    program = assembly.loadable()
    if assembly.source_map is None:
        return program
    project = settings.build_folder.absolute().parent
    program = program._replace(source_map=_as_written(program.source_map, tree, project))
    for suffix, text in {
        ".labels": program.source_map.debugger_labels(),
        ".map": _line_map(program.source_map),
        BEEB_VSC_SUFFIX: json.dumps(_beeb_vsc_map(program, project), separators=(",", ":")),
        DESCRIPTION_SUFFIX: json.dumps(programs_json({name: program}), separators=(",", ":")),
    }.items():
        settings.write(name + suffix, text.encode("utf-8", "surrogateescape"))
    return program


def _as_written(source: SourceMap, tree: SourceTree, project: Path) -> SourceMap:
    """Paths start from the project's folder, or are absolute if they lie outside it."""

    @functools.cache
    def shown(file: Path) -> str:
        file = file.absolute()
        return (file.relative_to(project) if file.is_relative_to(project) else file).as_posix()

    @functools.cache
    def written(place: Location) -> Location:
        file, line = tree.origin(*place) or (Path(place.file), place.line)  # As SOURCELINE has it
        return Location(shown(file), line)

    return SourceMap(
        [Label(name, at, span, written(place)) for name, at, span, place in source.labels],
        [
            Span(at, data, is_code, tuple(map(written, places)), is_cmos)
            for at, data, is_code, places, is_cmos in source.spans
        ],
    )


def _line_map(source: SourceMap) -> str:
    """A line such as `1900-1902 asm/main.asm.j2:9` for each run of bytes from one written line."""
    runs: list[tuple[int, int, Location]] = []
    for address, data, _, places, _ in source.spans:
        continues = runs and runs[-1][1:] == (address, places[0])
        runs.append((runs.pop()[0] if continues else address, address + len(data), places[0]))
    return "".join(f"{start:04X}-{end - 1:04X} {at.file}:{at.line}\n" for start, end, at in runs)


def _beeb_vsc_map(program: Loadable, project: Path) -> dict[str, object]:
    """beeb-vsc has one entry for an address, so of overlays it gets the last that was assembled."""
    sources: dict[int, str] = {}

    @functools.cache
    def number(file: str) -> int:
        # It merges the maps that it is given, so a file has the same number, never 0, in them all.
        key = 1 + zlib.crc32(os.fsencode(file)) // 4
        try:
            sources[key] = os.path.relpath(project / file, project)
        except ValueError:  # It is on another of Windows' drives
            sources[key] = file
        return key

    def entry(places: tuple[Location, ...]) -> dict[str, object]:
        parent = entry(places[1:]) if places[1:] else None
        file, line = places[0]
        return {"file": number(file), "line": line, "column": 0, "parent": parent}

    source = program.source_map
    return {
        "addresses": {span.address: entry(span.places) for span in source.spans if span.is_code},
        "sources": sources,
        "labels": {f".{label.name}": label.address for label in source.labels},
        "symbols": {key: at for key, at in program.symbols.items() if key not in program.labels},
    }
