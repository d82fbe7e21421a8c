"""What a build leaves for a debugger: each program's labels, and the line behind each address."""

from pathlib import Path

from hairpin.beeb.assembler.interface import SourceMap
from hairpin.build.settings import BuildSettings
from hairpin.build.source.templates import Origin
from hairpin.build.source.tree import SourceTree


def write_debugging_files(
    name: str, source_map: SourceMap, tree: SourceTree, settings: BuildSettings
) -> None:
    """Write `NAME.labels` and `NAME.map` in the build folder."""
    settings.write(f"{name}.labels", source_map.debugger_labels().encode())
    text = _line_map(source_map, tree, settings.build_folder.absolute().parent)
    settings.write(f"{name}.map", text.encode("utf-8", "surrogateescape"))


def _line_map(source_map: SourceMap, tree: SourceTree, project: Path) -> str:
    """A line such as `1900-1902 asm/main.asm.j2:9` for each run of bytes from one written line."""
    runs: list[tuple[int, int, Origin]] = []
    for address, data, file, line in source_map.lines:
        origin = tree.origin(file, line) or Origin(Path(file), line)  # As named by SOURCELINE
        continues = runs and runs[-1][1:] == (address, origin)
        runs.append((runs.pop()[0] if continues else address, address + len(data), origin))
    shown = {file: _shown(file, project) for file in {origin.file for _, _, origin in runs}}
    return "".join(
        f"{start:04X}-{end - 1:04X} {shown[origin.file]}:{origin.line}\n"
        for start, end, origin in runs
    )


def _shown(file: Path, project: Path) -> str:
    file = file.absolute()
    return (file.relative_to(project) if file.is_relative_to(project) else file).as_posix()
