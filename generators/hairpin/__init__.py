"""A cross-assembly build system, track toolkit and 3D racer for the BBC Micro.

The names in `__all__` are the whole public API; see docs/api.md. Each is imported on first use,
so that the command line starts quickly.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.3.0"

_NAMES_BY_MODULE = {
    "api": ("assemble", "build_disc", "check_track", "load_track", "verify_file"),
    "beeb.assembler": ("Assembly",),
    "running": ("boot",),
    "beeb.emulator.cpu": ("Call", "Cpu"),
    "beeb.emulator.machine": ("SECOND", "EmulatorMissingError", "Machine"),
    "errors": ("HairpinError",),
    "build.scripts": ("made", "saved"),
    "build.contents": ("BuiltDisc",),
    "build.loading": ("load_cpu",),
    "tables.registry": ("get_table", "register_table"),
    "tables.table": ("Table",),
    "track.engine.compiled": ("CompiledTrack",),
    "track.engine.compiler": ("compile_track",),
    "track.model": ("Track",),
    "track.problems": ("Problem",),
}

__all__ = [
    "SECOND",
    "Assembly",
    "BuiltDisc",
    "Call",
    "CompiledTrack",
    "Cpu",
    "EmulatorMissingError",
    "HairpinError",
    "Machine",
    "Problem",
    "Table",
    "Track",
    "assemble",
    "boot",
    "build_disc",
    "check_track",
    "compile_track",
    "get_table",
    "load_cpu",
    "load_track",
    "made",
    "register_table",
    "saved",
    "verify_file",
]

if TYPE_CHECKING:
    from hairpin.api import assemble, build_disc, check_track, load_track, verify_file
    from hairpin.beeb.assembler import Assembly
    from hairpin.beeb.emulator.cpu import Call, Cpu
    from hairpin.beeb.emulator.machine import SECOND, EmulatorMissingError, Machine
    from hairpin.build.contents import BuiltDisc
    from hairpin.build.loading import load_cpu
    from hairpin.build.scripts import made, saved
    from hairpin.errors import HairpinError
    from hairpin.running import boot
    from hairpin.tables.registry import get_table, register_table
    from hairpin.tables.table import Table
    from hairpin.track.engine.compiled import CompiledTrack
    from hairpin.track.engine.compiler import compile_track
    from hairpin.track.model import Track
    from hairpin.track.problems import Problem
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(importlib.import_module(f"hairpin.{module}"), name)
        raise AttributeError(f"module 'hairpin' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
