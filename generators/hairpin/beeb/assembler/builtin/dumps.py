"""Symbols written out for other programs: beebasm's dumps, JSON, and labels for debuggers."""

from hairpin.beeb.assembler.builtin.state import State
from hairpin.beeb.assembler.loadable import Label, SourceMap


def beebasm_dump(state: State, *, global_labels: bool, all_labels: bool, paths_in_hex: bool) -> str:
    """Return the text of `-d`, `-dd` or both."""
    text = ""
    if global_labels:
        text += ",".join(f"'{name}':{at}L" for name, at in state.symbols.labels().items())
    if all_labels:
        base = "X" if paths_in_hex else "d"
        text += ",".join(f"'{path}':{at:{base}}L" for path, at in state.label_paths.labels)
    return f"[{{{text}}}]\n"


def symbols_json(state: State) -> str:
    """Return labels, constants and the source line of each run of bytes."""
    import json

    document = {
        "labels": state.symbols.labels(),
        "constants": state.symbols.constants(),
        "local_labels": [
            {"name": name, "address": address} for name, address in _paths(state) if "." in name
        ],
        "lines": [
            {"address": address, "length": len(data), "file": location.file, "line": location.line}
            for address, data, _, (location, *_), _ in state.line_spans
        ],
    }
    return json.dumps(document, indent=1) + "\n"


def source_map(state: State) -> SourceMap:
    """Return every label, and the source line of each run of bytes."""
    labels = zip(_paths(state), state.label_places, strict=True)
    return SourceMap([Label(*path, *place) for path, place in labels], state.line_spans)


def _paths(state: State) -> list[tuple[str, int]]:
    """Return dotted paths, but plain names for labels that `.*` or `.^` made global."""
    labels = state.symbols.labels()
    paths = []
    for path, address in state.label_paths.labels:
        leaf = path.rpartition(".")[2]
        paths.append((leaf if labels.get(leaf) == address else path[1:], address))
    return paths
