"""Finding and starting the emulators that people play in: b2, BeebEm and beebjit."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hairpin.beeb.emulator import b2
from hairpin.beeb.emulator.image import read_image
from hairpin.beeb.emulator.models import DEFAULT_MODEL, MODELS
from hairpin.errors import HairpinError, UsageError

SETTING = "HAIRPIN_EMULATOR"

# A program that is going to refuse its arguments, or miss a library, has done so by now.
_SETTLE_SECONDS = 0.7

# Boost's build tool and Backblaze's client are both called b2 too.
_OTHER_B2_MARKS = (b"boost-build.jam", b"b2._internal", b"b2.console_tool", b"b2sdk")


class _Kind(NamedTuple):
    home: str
    programs: tuple[str, ...]
    models: dict[str, tuple[str, ...]]


_KINDS = {
    "b2": _Kind(
        "https://github.com/tom-seddon/b2",
        ("b2", "b2-debug", "b2_Debug", "b2 Debug"),
        {
            "b": ("-c", "B/Acorn 1770"),  # b2 has no 8271
            "b-1770": ("-c", "B/Acorn 1770"),
            "b-plus": ("-c", "B+"),
            "master": ("-c", "Master 128 (MOS 3.20)"),
        },
    ),
    "BeebEm": _Kind(
        "https://github.com/stardot/beebem-windows",
        ("BeebEm", "beebem", "BeebEm5"),
        {
            "b": ("-Model", "ModelB", "-Tube", "None"),
            "b-plus": ("-Model", "BPlus", "-Tube", "None"),
            "b-tube": ("-Model", "ModelB", "-Tube", "Acorn65C02"),
            "master": ("-Model", "Master128", "-Tube", "None"),
        },
    ),
    "beebjit": _Kind(
        "https://github.com/scarybeasts/beebjit",
        ("beebjit",),
        {"b": ("-dfs12",), "b-dfs090": (), "b-1770": ("-1770",), "master": ("-master",)},
    ),
}


class Desktop(NamedTuple):
    """An installed emulator."""

    name: str
    program: Path

    @property
    def can_save(self) -> bool:
        """BeebEm write-protects every disc, which we can undo only on Windows."""
        return self.name != "BeebEm" or sys.platform == "win32"


def find_desktop(wanted: str) -> Desktop:
    """Find the emulator with this name or path."""
    names = [name for name in _KINDS if name.lower() == wanted.lower()]
    if not names:
        return _at_path(Path(wanted).expanduser())
    for program in _installed(names[0]):
        return Desktop(names[0], program)
    raise HairpinError(
        f"cannot find {wanted}",
        remedy="Play in your browser with `hairpin run --browser`, give the program's path with "
        f"--emulator or {SETTING}, or install it from {_KINDS[names[0]].home}",
    )


def usual_desktop(model: str | None = None) -> Desktop | None:
    """The emulator that the user has set, or else the first that can be `model` and can save."""
    if wanted := os.environ.get(SETTING):
        return find_desktop(wanted)
    found = (
        Desktop(name, program)
        for name, kind in _KINDS.items()
        if model is None or model in kind.models
        for program in _installed(name)
    )
    return next((desktop for desktop in found if desktop.can_save), None)


def command_line(desktop: Desktop, disc: Path, model: str | None = None) -> list[str]:
    """Return the words that make a new copy of an emulator boot a disc, and write to its file."""
    program, image = str(desktop.program), str(disc.absolute())
    options = _model_options(desktop, model)
    if desktop.name == "b2":  # Given the disc alone, it would pass it to a b2 that is running
        return [program, "-0", image, "--0-direct", "-b", *options]
    if desktop.name == "beebjit":
        return [program, "-0", image, "-autoboot", "-writeable", "-mutable", *options]
    if sys.platform == "darwin" and desktop.program.parent.name == "MacOS":
        # It reads only its arguments, which a copy that is already open would never see
        return [
            "open",
            "-n",
            "-W",
            "-a",
            str(desktop.program.parents[2]),
            "--args",
            *options,
            image,
        ]
    return [program, *options, image]


def _model_options(desktop: Desktop, model: str | None) -> tuple[str, ...]:
    if model is None and desktop.name != "beebjit":
        return ()  # The user has set it up, and BeebEm 4.19 has no -Model
    if desktop.name == "BeebEm" and sys.platform not in ("win32", "darwin"):
        raise UsageError(
            "BeebEm takes a model only on Windows and macOS", remedy="Choose it in BeebEm's menus."
        )
    model, models = model or DEFAULT_MODEL, _KINDS[desktop.name].models
    if model not in models:
        raise UsageError(
            f"cannot start {desktop.name} as a {MODELS[model]}",
            remedy=f"Use one of: {', '.join(models)}.",
        )
    return models[model]


def check_playable(desktop: Desktop, disc: Path, model: str | None) -> None:
    """Raise what the emulator would only put in a window of its own, if it said so at all."""
    read_image(disc)
    _model_options(desktop, model)
    if desktop.name == "b2" and (cause := b2.refusal(disc)):
        raise HairpinError(cause, file=disc, remedy="Play it with `hairpin run --browser`.")


def start(desktop: Desktop, disc: Path, model: str | None = None) -> "subprocess.Popen[bytes]":
    """Start an emulator on a disc, and leave it running."""
    with tempfile.TemporaryFile() as log:
        try:
            process = subprocess.Popen(
                command_line(desktop, disc, model),
                cwd=desktop.program.resolve().parent,  # beebjit looks for its ROMs there
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        except OSError as error:
            raise HairpinError(
                f"cannot start it: {error.strerror}",
                file=desktop.program,
                remedy="Reinstall it, or choose another with --emulator.",
            ) from error
        with contextlib.suppress(subprocess.TimeoutExpired):
            if status := process.wait(_SETTLE_SECONDS):
                log.seek(0)
                said = log.read().decode("utf-8", "replace").strip()
                cause = f"it stopped at once, with status {status}\n{said}".strip()
                raise HairpinError(cause, file=desktop.program)
    return process


def _at_path(path: Path) -> Desktop:
    names = [name for name in _KINDS if path.name.lower().startswith(name.lower())]
    if not names:
        raise UsageError(
            f"{str(path)!r} is not an emulator that opens a window",
            remedy="Name b2, BeebEm or beebjit, or give the path of one.",
        )
    if path.is_file():
        return Desktop(names[0], path.absolute())
    places = [path, path / "Contents" / "MacOS"] if path.is_dir() else []
    for program in _programs_in(places, _KINDS[names[0]].programs):
        return Desktop(names[0], program)
    if found := shutil.which(path):
        return Desktop(names[0], Path(found).absolute())
    raise HairpinError(f"{names[0]} is not there", file=path, remedy="Check the path.")


def _installed(name: str) -> Iterator[Path]:
    programs = _KINDS[name].programs
    places = [*map(Path, os.get_exec_path()), *_usual_folders(programs)]
    for program in _programs_in(places, programs):
        if name != "b2" or not _is_another_b2(program):
            yield program


def _programs_in(folders: list[Path], names: tuple[str, ...]) -> Iterator[Path]:
    suffix = ".exe" if sys.platform == "win32" else ""
    for folder in folders:
        for program in (folder / (name + suffix) for name in names):
            if os.path.isfile(program) and os.access(program, os.X_OK):
                yield program.absolute()


def _usual_folders(names: tuple[str, ...]) -> list[Path]:
    """Where installers put programs, or people unpack them, without adding to the PATH."""
    roots, inside = [Path.home()], "{}"
    if sys.platform == "win32":
        settings = ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
        roots += [Path(os.environ[setting]) for setting in settings if setting in os.environ]
    elif sys.platform == "darwin":
        roots = [Path.home() / "Applications", Path("/Applications")]
        inside = "{}.app/Contents/MacOS"
    return [root / inside.format(name) for root in roots for name in names]


def _is_another_b2(program: Path) -> bool:
    try:
        contents = program.read_bytes()
    except OSError:
        return False
    return any(mark in contents for mark in _OTHER_B2_MARKS)
