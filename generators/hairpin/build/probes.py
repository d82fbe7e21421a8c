"""Questions about what a build read, whose answers say whether a result is still good."""

import glob
import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from hairpin.build.fingerprint import digest, file_digest, snapshot
from hairpin.build.folder import CACHE_FOLDER
from hairpin.outputs.rescue import RECORD_FOLDER, RESCUED
from hairpin.outputs.turns import TURNS

_BOOKKEEPING = re.compile(
    rf"""_|PWD|OLDPWD|SHLVL|LINES|COLUMNS|PS\d|PROMPT(_COMMAND)?|HIST(FILE|(FILE)?SIZE|CONTROL)
    | TERM(_\w+|CAP|INAL_EMULATOR|INATOR_\w+)?|COLOR(TERM|FGBG)|LS_COLORS|(GPG_)?TTY
    | WINDOW(ID|PATH)?|STY|TMUX(_PANE)?|SSH_\w+|(WAYLAND_)?DISPLAY|XAUTHORITY|SESSION(_MANAGER|NAME)
    | XDG_(SESSION_\w+|VTNR|SEAT|ACTIVATION_TOKEN)|DBUS_\w+|DESKTOP_STARTUP_ID|SECURITYSESSIONID
    | (ITERM|KITTY|KONSOLE|GNOME_TERMINAL|ALACRITTY|WEZTERM|GHOSTTY|TILIX|VTE|VSCODE|WT|ZELLIJ)_\w+
    | (STARSHIP|ATUIN|SHELL_SESSION|GIO_LAUNCHED|XPC)_\w+|WSL_INTEROP|INVOCATION_ID|JOURNAL_STREAM
    | SYSTEMD_EXEC_PID|MAKE(FLAGS|LEVEL|_TERM(OUT|ERR))|MFLAGS|PYTEST_CURRENT_TEST|=.*|{TURNS}""",
    re.VERBOSE,
)
"""The variables that say which terminal, shell or `make` a command was run from."""

_NEVER_INPUTS = {"__pycache__", ".git", CACHE_FOLDER, RECORD_FOLDER}


class Probe(NamedTuple):
    """One thing that a build looked at."""

    kind: Literal["file", "tree", "glob", "python", "command", "environment", "table", "unknown"]
    """A file's contents; those of every file below a folder; the files that match a pattern; a
    project's Python files; the program that a name on the PATH means; the environment; the bytes
    of a project's table; or something that cannot be looked at again."""
    path: str = ""
    detail: str = ""
    """The pattern; or in JSON, the files to pass over or the table's parameters."""

    def look(self) -> object:
        """The answer now."""
        if self.kind == "file":
            return file_digest(self.path)
        path = Path(self.path)
        match self.kind:
            case "tree":
                return _digest_of(snapshot([path]))
            case "glob":
                return _matching_files(path, self.detail)
            case "python":
                passed = {path / name for name in json.loads(self.detail)}
                return _digest_of(snapshot(p for p in _python_files(path) if p not in passed))
            case "command":
                return _command(self.path)
            case "environment":
                kept = (pair for pair in os.environ.items() if not _BOOKKEEPING.fullmatch(pair[0]))
                return _digest_of(sorted(kept))
            case "table":
                return _table(self.path, self.detail)
            case "unknown":
                return os.urandom(16)


def _digest_of(value: object) -> bytes:
    return digest(ascii(value).encode())


def _matching_files(folder: Path, pattern: str) -> list[str]:
    names = glob.glob(pattern, root_dir=folder, recursive=True, include_hidden=True)
    unwanted = _NEVER_INPUTS - set(pattern.split("/"))
    return sorted(
        path.as_posix()
        for path in map(Path, names)
        if os.path.isfile(folder / path)
        and unwanted.isdisjoint(path.parts)
        and not any(part.endswith(RESCUED) for part in path.parts[:-1])
    )


def _python_files(top: Path) -> Iterator[Path]:
    """All but those in hidden folders, virtual environments and rescues."""
    seen: set[str] = set()
    for folder, folders, names in os.walk(top, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen or ("pyvenv.cfg" in names and seen):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and not name.endswith((RESCUED, "node_modules"))
        )
        yield from (Path(folder, name) for name in sorted(names) if name.endswith(".py"))


def _command(name: str) -> object:
    """A tool may be huge, so it is known by its size and time."""
    if (program := shutil.which(name)) is None:
        return None
    status = os.stat(program)
    return program, status.st_size, status.st_mtime_ns


def _table(name: str, parameters: str) -> object:
    from hairpin.tables.registry import get_table

    try:
        table = get_table(name, **json.loads(parameters))
        return table.layout, digest(table.data)
    except Exception:  # The work is done again, and says what is wrong and where
        return os.urandom(16)
