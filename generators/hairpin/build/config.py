"""Reading `hairpin.toml`."""

import itertools
import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from hairpin.beeb.assembler import BACK_ENDS
from hairpin.beeb.assembler.interface import Defines
from hairpin.beeb.disc import HOST, BootOption
from hairpin.beeb.disc.inf import inf_path
from hairpin.beeb.disc.model import MAX_NAME, is_dfs_name
from hairpin.beeb.disc.writer import check_title, is_loadable_name
from hairpin.build.defines import checked_define
from hairpin.build.own import OwnTarget
from hairpin.build.project import (
    DISC_TRACKS,
    PROJECT_FILE,
    ExtraFile,
    ProgramSource,
    Project,
    Step,
    find_track,
)
from hairpin.build.target import Option, Target, Targets, TrackSource, all_options
from hairpin.build.toml_table import TomlTable, portable
from hairpin.errors import HairpinError, UsageError

FORMAT = 1

_MERGED = ("options", "defines")
"""The tables that a variant changes key by key."""
_OUR_FOLDERS = ("saved", "tracks", "makefile", "ready-made")
"""Names in `build/` that a program's folder cannot have."""


def read_project(folder: Path, targets: Targets, variant: str | None = None) -> Project:
    """The project in a folder, or the default target's own disc if it has no `hairpin.toml`."""
    path, default = folder / PROJECT_FILE, next(iter(targets))
    if not path.exists():
        if variant is not None:
            raise UsageError(f"there is no {path}, so there are no variants")
        return Project(
            targets[default](),
            output=folder / Project.output,
            build_folder=folder / Project.build_folder,
        )
    top = TomlTable.read(path, lambda: all_options(targets))
    if top.get("format", int, FORMAT) != FORMAT:
        raise top.error("format", f"this release reads format {FORMAT} only", "Upgrade Hairpin.")
    options, defines = (top.table(key) for key in _MERGED)
    if chosen := _variant(top, variant):
        top.overlay(chosen, chosen.values.keys() - _MERGED)
        for key, table in zip(_MERGED, (options, defines), strict=True):
            changes = chosen.table(key)
            table.overlay(changes, changes.values)
    kind = _checked(top, targets[top.choice("target", list(targets), _implied(top, default))])
    project = Project(
        target=kind(),
        title=_title(top, kind.default_title),
        output=folder / portable(top.get("output", str, kind.default_output.as_posix())),
        programs=tuple(_programs(top, kind)),
        steps=tuple(_steps(top)),
        defines=_defines(defines),
        omit=top.paths("omit"),
        lock=top.texts("lock"),
        second_side=top.texts("second_side"),
        order=top.texts("order"),
        cycle=_cycle(top),
        model=_model(top),
        boot=_dfs_name(top, "boot"),
        boot_option=_boot_option(top),
        disc_tracks=options.choice("disc_tracks", DISC_TRACKS, Project.disc_tracks),
        assembler=options.choice("assembler", BACK_ENDS, Project.assembler),
        build_folder=_build_folder(top, folder),
        overrides=folder / "asm",
        file=path,
        variant=variant,
    )
    project = replace(
        project,
        tracks=tuple(_track(top, item, project) for item in top.get("tracks", list, [])),
        tables=tuple(_file(top, "tables", name, project) for name in top.paths("tables")),
        python=tuple(_file(top, "python", name, project) for name in top.paths("python")),
        roms=tuple(folder / name for name in top.paths("roms")),
        files=tuple(_extra_file(table, project) for table in top.tables("file")),
    )
    for step in project.steps:
        if any(folder / name == project.output for name in (*step.inputs, *step.outputs)):
            raise HairpinError(
                f"a step cannot use {project.output}, which is written after every step",
                file=path,
                line=step.line,
                remedy="Run this command after `hairpin build`.",
            )
    given = {
        key: _option(options, key, kind.options().get(key) or all_options(targets)[key], project)
        for key in options.values
        if key not in ("disc_tracks", "assembler")
    }
    with options.blaming(next(iter(given), "")):
        return project.with_options(given, targets)


def overrides_for(default: str, folder: Path) -> Path | None:
    """The `asm/` of the project in a folder, if there is one and it has the default target."""
    if not (folder / PROJECT_FILE).exists():
        return None
    top = TomlTable.read(folder / PROJECT_FILE)
    return folder / "asm" if top.get("target", str, _implied(top, default)) == default else None


def _variant(top: TomlTable, name: str | None) -> TomlTable | None:
    """Every variant's keys are checked, whichever is asked for."""
    listed = top.table("variant")
    variants = {}
    for key, values in listed.values.items():
        if not isinstance(values, dict):
            raise listed.error(key, "a variant needs a name", "Put its keys under [variant.NAME].")
        variants[key.lower()] = table = listed.inner(key, values, kind="")
        for barred in {"variant", "format"} & table.values.keys():
            raise table.error(barred, f"a variant cannot have its own `{barred}`")
    if name is not None and name.lower() not in variants:
        known = f"Use one of {', '.join(listed.values)}." if variants else f"Add [variant.{name}]."
        raise top.error("variant", f"there is no variant called {name}", known)
    return None if name is None else variants[name.lower()]


def _implied(top: TomlTable, default: str) -> str:
    return OwnTarget.name if "boot" in top.values else default


def _checked(top: TomlTable, kind: type[Target[Any]]) -> type[Target[Any]]:
    for key in ("boot", "boot_option") if kind.has_own_programs else ():
        if key in top.values:
            cause = f"target {kind.name} boots its own programs, so it cannot have `{key}`"
            raise top.error(key, cause, 'Remove the key, or set `target = "own"`.')
    if top.values.get("tracks") == [] and kind.needs_tracks:
        remedy = "Name one, or remove the key to get the bundled circuits."
        raise top.error("tracks", "the game needs a track", remedy)
    return kind


def _build_folder(top: TomlTable, folder: Path) -> Path:
    name = top.get("build_folder", str, Project.build_folder.name).rstrip("/\\")
    if not re.fullmatch(r"\.?\w[\w .-]*", name) or name.lower() == "asm":
        remedy = 'Give a plain name such as "out", for a folder that holds no sources.'
        raise top.error("build_folder", f"`build_folder` cannot be {name!r}", remedy)
    if (folder / name).is_file():
        cause = f"{folder / name} is a file, and Hairpin needs that name for a folder"
        raise top.error("build_folder", cause, 'Choose another, as in `build_folder = "out"`.')
    return folder / name


def _title(top: TomlTable, default: str) -> str:
    title = top.get("title", str, default)
    with top.blaming("title"):
        check_title(title)
    return title


def _boot_option(top: TomlTable) -> BootOption | None:
    """By its name, or by its number as in `*OPT 4`."""
    if (value := top.values.get("boot_option")) is None:
        return None
    for option in BootOption:
        if str(value).upper() in (option.name, str(option.value)):
            return option
    remedy = 'Use "off", "load", "run" or "exec", or 0 to 3.'
    raise top.error("boot_option", f"`boot_option` cannot be {value!r}", remedy)


def _cycle(top: TomlTable) -> int:
    """DFS shows the byte in hexadecimal and counts in BCD, so 12 is held as &12."""
    if not 0 <= (number := top.get("cycle", int, 0)) <= 99:
        raise top.error("cycle", f"`cycle` cannot be {number}", "Use 0 to 99, as *CAT shows it.")
    return int(str(number), 16)


def _model(top: TomlTable) -> str | None:
    if "model" not in top.values:
        return None
    from hairpin.beeb.emulator.models import MODELS

    return top.choice("model", list(MODELS), "")


def _option(table: TomlTable, key: str, about: Option, project: Project) -> object:
    if about.kind is Path:
        return _file(table, key, table.get(key, str, ""), project)
    if about.choices:
        return table.choice(key, about.choices, about.choices[0])
    if about.kind is str and type(value := table.values[key]) in (int, float, list):
        return ",".join(table.texts(key)) if isinstance(value, list) else str(value)
    return table.get(key, about.kind, about.kind())


def _defines(table: TomlTable) -> Defines:
    defines = {}
    for name, value in table.values.items():
        with table.blaming(name):
            defines[name] = checked_define(name, value)
    return defines


def _programs(top: TomlTable, kind: type[Target[Any]]) -> Iterator[ProgramSource]:
    taken = set(_OUR_FOLDERS)
    for item in top.get("programs", list, []):
        if not isinstance(item, str | dict):
            raise top.error("programs", "each item of `programs` must be a path in quotes")
        table = top.inner("programs", item if isinstance(item, dict) else {"source": item})
        if not (entry := portable(table.get("source", str, ""))):
            raise table.error("source", "this program has no `source`", "Name its entry file.")
        path = PurePosixPath(entry)
        stem = path.name.partition(".")[0]
        prefix = ("extra",) * kind.has_own_programs  # So that it cannot take the target's names
        name = _unused("-".join((*prefix, *path.parent.parts, stem)), taken)
        taken.add(name.lower())
        default = re.sub(r"\W", "", stem, flags=re.ASCII).upper()[:MAX_NAME] or "CODE"
        save_as = portable(table.get("save_as", str, default))
        defines = _defines(table.table("defines"))
        yield ProgramSource(entry, name, save_as, defines, table.line_of("source"))


def _unused(name: str, taken: Collection[str]) -> str:
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(each for each in names if each.lower() not in taken)


def _steps(top: TomlTable) -> Iterator[Step]:
    made: set[str] = set()
    for table in top.tables("step"):
        if isinstance(table.values.get("run"), str) or not table.texts("run"):
            remedy = 'There is no shell, so list each word: run = ["python", "tools/pack.py"]'
            raise table.error(
                "run", "`run` must be a [list] of a program and its arguments", remedy
            )
        if "outputs" not in table.values:
            remedy = "List the files that it writes, or give `outputs = []`."
            raise table.error("outputs", "this step has no `outputs`", remedy)
        inputs, outputs = (
            tuple(dict.fromkeys(map(posixpath.normpath, table.paths(key))))
            for key in ("inputs", "outputs")
        )
        for name in outputs:
            if fault := _output_fault(name, inputs, made):
                raise table.error("outputs", *fault)
            made.add(name)
        yield Step(table.texts("run"), inputs, outputs, table.line_of("run"))


def _output_fault(name: str, inputs: Collection[str], made: set[str]) -> tuple[str, str] | None:
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts or name in (".", PROJECT_FILE):
        return f"a step cannot have the output {name}", "Name a new file in the project's folder."
    if "*" in name or "?" in name:
        return f"an output cannot be a pattern, as {name} is", "List each file."
    if name in made:
        return f"two steps both write {name}", "Give one of them another output."
    if name in inputs:
        return f"there is a cycle: the step needs {name}, its own output", "Write to a new file."
    return None


def _is_made(name: str, project: Project) -> bool:
    """Whether the build makes a file, which therefore need not be there yet."""
    name = posixpath.normpath(name)
    return (
        name in project.step_outputs
        or name.startswith(project.saved_prefix)
        or project.is_host_path(name)
    )


def _file(table: TomlTable, key: str, name: str, project: Project) -> Path:
    path = project.folder / portable(name)
    if not path.is_file() and not _is_made(portable(name), project):
        remedy = f"Give its path from the folder of {PROJECT_FILE}."
        raise table.error(key, f"there is no file {path}", remedy)
    return path


def _track(top: TomlTable, item: object, project: Project) -> TrackSource:
    """A name, or a table with the `source` and what to tell the importer."""
    if not isinstance(item, str | dict):
        raise top.error("tracks", "each item of `tracks` must be text in quotes, or a { table }")
    keys = item if isinstance(item, dict) else {"source": item}
    table = top.inner("tracks", {key.lower(): value for key, value in keys.items()})
    if not (name := portable(table.get("source", str, ""))):
        raise table.error("source", "this track has no `source`", "Name its file.")
    with table.blaming("source"):
        is_made = posixpath.normpath(name) in project.step_outputs
        path = project.folder / name if is_made else find_track(name, project.folder)
    answers = {key: value for key, value in table.values.items() if key != "source"}
    return TrackSource(path, answers=answers, folder=project.folder)


def _extra_file(table: TomlTable, project: Project) -> ExtraFile:
    if "path" not in table.values:
        raise table.error("path", "this [[file]] has no `path`", "Name the file to copy.")
    written = table.get("path", str, "")
    path = _file(table, "path", written, project)
    has_inf = inf_path(path).is_file() or _is_made(f"{portable(written)}.inf", project)
    if "name" not in table.values and not has_inf:
        _check_dfs_name(table, "name", path.stem.upper())
    return ExtraFile(
        path,
        _dfs_name(table, "name"),
        _address(table, "load"),
        _address(table, "exec"),
        table.get("locked", bool, False) if "locked" in table.values else None,
    )


def _dfs_name(table: TomlTable, key: str) -> str | None:
    if key not in table.values:
        return None
    _check_dfs_name(table, key, name := table.get(key, str, ""))
    return name


def _check_dfs_name(table: TomlTable, key: str, name: str) -> None:
    if not is_loadable_name(name) or not is_dfs_name(name):
        remedy = f"Set `{key}` to at most {MAX_NAME} letters and digits."
        raise table.error(key, f"{name!r} cannot be a DFS file name", remedy)


def _address(table: TomlTable, key: str) -> int | None:
    """A 16-bit address is taken to mean the BBC itself, not a second processor."""
    if key not in table.values:
        return None
    address = table.get(key, int, 0)
    if address >> 16 not in (0, 0xFF, 0xFFFF):
        raise table.error(key, f"`{key}` is not an address", "Use 0x0000 to 0xFFFF.")
    return HOST | address & 0xFFFF
