"""A project's `.vscode/` folder: building, finding errors, and debugging with beeb-vsc."""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from hairpin.build.debugging import BEEB_VSC_SUFFIX

FOLDER = Path(".vscode")

_BUILD = "Build the disc"
_PROBLEMS = {
    "owner": "hairpin",
    "fileLocation": ["autoDetect", "${workspaceFolder}"],
    "pattern": {
        "regexp": r"^(.+?):(\d+): (error|warning): (.*)$",
        "file": 1,
        "line": 2,
        "severity": 3,
        "message": 4,
    },
}


def vscode_files(output: Path, programs: Sequence[str]) -> dict[Path, bytes]:
    """Paths start from the project's folder.

    beeb-vsc knows one line for each address, so each program is debugged by itself.
    """
    configurations = [
        {
            "name": f"Debug {program}",
            "type": "jsbeebdebugger",
            "request": "launch",
            "preLaunchTask": _BUILD,
            "diskImage": f"${{workspaceFolder}}/{output.as_posix()}",
            "sourceMapFiles": [f"${{workspaceFolder}}/build/{program}{BEEB_VSC_SUFFIX}"],
        }
        for program in programs
    ]
    tasks = [
        _task(_BUILD, "build") | {"group": {"kind": "build", "isDefault": True}},
        _task("Run the disc", "run") | {"dependsOn": _BUILD},
        _task("Debug in Hairpin's page", "run", "--debug") | {"dependsOn": _BUILD},
    ]
    documents = {
        "extensions.json": {"recommendations": ["simondotm.beeb-vsc"]},
        "launch.json": {"version": "0.2.0", "configurations": configurations},
        # Only files of this language take breakpoints.
        "settings.json": {"files.associations": {"*.j2": "beebasm"}},
        "tasks.json": {"version": "2.0.0", "tasks": tasks},
    }
    return {
        FOLDER / name: f"{json.dumps(document, indent=2)}\n".encode()
        for name, document in documents.items()
    }


def _task(label: str, *arguments: str) -> dict[str, object]:
    """VS Code does not activate a virtual environment for tasks, so one's Python is named."""
    is_on_path = sys.prefix == sys.base_prefix and shutil.which("hairpin")
    command, *first = ["hairpin"] if is_on_path else [sys.executable, "-m", "hairpin"]
    return {
        "label": label,
        "type": "process",
        "command": command,
        "args": [*first, *arguments],
        "problemMatcher": _PROBLEMS,
    }
