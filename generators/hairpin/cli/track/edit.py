"""`hairpin track edit`."""

import argparse
import contextlib
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.track.new import title_for
from hairpin.cli.track.shared import examples
from hairpin.errors import HairpinError, UsageError
from hairpin.files import read_bytes, write_atomically
from hairpin.locations import bundled_tracks
from hairpin.track.file.starter import starter_text
from hairpin.track.importing import is_circuit_file


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.add_argument(
        "file",
        type=Path,
        metavar="TOML",
        help="a track file; a new name starts a new track, and a bundled name a copy of that one",
    )
    parser.add_argument("--no-open", action="store_true", help="start no browser")
    parser.epilog = examples("edit mine.toml", "edit monza --no-open")
    parser.set_defaults(run=_edit)


def _edit(arguments: argparse.Namespace) -> int:
    from hairpin.editor.server import editor_server
    from hairpin.editor.session import Session

    session = Session(_track_file(arguments.file))
    with contextlib.suppress(KeyboardInterrupt), editor_server(session) as server:
        print(server.address, flush=True)
        console.note(f"every change is saved in {session.path} as you make it. Ctrl-C stops.")
        if not arguments.no_open:
            server.open_page()
        server.serve_forever()
    if difference := session.unsaved():
        print(difference)
        raise HairpinError(
            f"the changes above were not saved: {session.save_fault}",
            file=session.path,
            remedy="Copy them in by hand, or give them to `patch`.",
        )
    return 0


def _track_file(given: Path) -> Path:
    """The file to edit, which is written first if it is new."""
    if given.is_dir() or not given.name:
        raise UsageError("that is a folder", file=given, remedy="Name a .toml file.")
    path = given if given.suffix or given.exists() else Path(f"{given}.toml")
    if is_circuit_file(path):
        raise UsageError(
            "it is not a track file",
            file=path,
            remedy="Edit a new .toml file, and drop a map, a log or a picture on its page.",
        )
    if not path.exists():
        bundled = {track.stem: track for track in bundled_tracks()}.get(str(given).lower())
        starter = starter_text(title_for(path)).encode(errors="replace")
        write_atomically(path, read_bytes(bundled) if bundled else starter)
        console.note(f"{path} is {'a copy of the bundled circuit' if bundled else 'a new track'}")
    elif not path.is_file():
        raise UsageError("it is not an ordinary file", file=path, remedy="Name a .toml file.")
    return path
