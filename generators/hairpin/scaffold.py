"""Starting a project from one of the bundled examples."""

import tomllib
from pathlib import Path

from hairpin.beeb.disc.model import MAX_TITLE
from hairpin.build import vscode
from hairpin.build.fingerprint import files_under
from hairpin.build.project import PROJECT_FILE
from hairpin.files import read_bytes
from hairpin.locations import EXAMPLES_FOLDER
from hairpin.outputs.rule import Kind, Output, write_outputs
from hairpin.track.file.names import bbc_text
from hairpin.track.file.starter import starter_text

EXAMPLES = ("game", "blank", "plasma", "picture", "turret")

_IGNORE = Path(".gitignore")
_KEPT = (_IGNORE.name, vscode.FOLDER.name)
"""A repository's own versions of these stay as they are."""


def create_project(folder: Path, example: str = "game", *, force: bool = False) -> list[Path]:
    """Write an example's files into a folder and return their paths: all of them, or none."""
    files = {
        folder / name: data
        for name, data in _example_files(example, folder).items()
        if not (name.parts[0] in _KEPT and (folder / name).exists())
    }
    kind = Kind(f"a file of the {example} example")
    write_outputs({Output(path, kind, force): data for path, data in files.items()})
    return sorted(files)


def _example_files(example: str, folder: Path) -> dict[Path, bytes]:
    source = EXAMPLES_FOLDER / example
    files = {path.relative_to(source): read_bytes(path) for path in files_under([source])}
    files[_IGNORE] = b"/build/\n/ssd/\n__pycache__/\n"
    if example == "game":
        title = bbc_text(folder.resolve().name, MAX_TITLE, fallback="My game").upper()
        settings = Path(PROJECT_FILE)
        files[settings] = files[settings].replace(b"MY GAME", title.encode("ascii"))
        files[Path("tracks", "home.toml")] = starter_text("Home circuit").encode()
    return files | _vscode_files(source, is_game=example == "game")


def _vscode_files(source: Path, *, is_game: bool) -> dict[Path, bytes]:
    settings = tomllib.loads(read_bytes(source / PROJECT_FILE).decode())
    programs = [name.partition(".")[0] for name in settings["programs"]]
    if is_game:
        programs = ["race", "trial", "menu", *(f"extra-{name}" for name in programs)]
    return vscode.vscode_files(Path(settings["output"]), programs)
