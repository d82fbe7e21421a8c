"""What the debugger shows: a disc's programs, and the files in which they were written."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from hairpin.beeb.assembler.loadable import programs_json
from hairpin.errors import HairpinError
from hairpin.files import decode_text, read_bytes
from hairpin.locations import ASM_FOLDER
from hairpin.running import programs_for, root_for

_MOVED = "This file's lines have moved since the build, so build it again."


def source_of(disc: Path) -> dict[str, Any]:
    """The programs, and for each file its `title`, its `lines` and any `fault`."""
    programs, root = programs_for(disc), root_for(disc)
    labels: dict[str, dict[int, str]] = defaultdict(dict)
    for program in programs.values():
        for label in program.source_map.labels:
            labels[label.place.file][label.place.line] = label.name.rpartition(".")[2]
    described = programs_json(programs)
    files = {name: _file(name, root, labels[name]) for name in described["files"]}
    return {"programs": described, "files": files}


def _file(name: str, root: Path, labels: dict[int, str]) -> dict[str, Any]:
    title = name
    if Path(name).is_relative_to(ASM_FOLDER):
        title = f"hairpin: {Path(name).relative_to(ASM_FOLDER.parent).as_posix()}"
    try:
        lines = re.split(r"\r\n?|\n", decode_text(read_bytes(root / name)).text)
    except HairpinError as error:
        return {"title": title, "lines": [], "fault": str(error)}
    # A label is on its line still, unless a template wrote it.
    is_as_built = all(
        re.search(rf"{re.escape(label)}|\{{[{{%]", "".join(lines[line - 1 : line]))
        for line, label in labels.items()
    )
    return {"title": title, "lines": lines, "fault": None if is_as_built else _MOVED}
