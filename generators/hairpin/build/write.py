"""Writing what a build made, in the form that the output's suffix asks for."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hairpin.beeb.disc import Disc, DiscError
from hairpin.beeb.disc.images import decode_image
from hairpin.beeb.disc.inf import inf_bytes, inf_path
from hairpin.beeb.disc.model import TRACK_BYTES, Side, name_key
from hairpin.beeb.disc.replacing import with_files
from hairpin.beeb.disc.sides import separate
from hairpin.build.contents import Contents
from hairpin.build.media import FORMATS, RAW_SUFFIXES, SSD, page_format
from hairpin.build.project import Project
from hairpin.build.record.builds import record_build
from hairpin.build.record.manifest import Manifest, path_from
from hairpin.build.record.matching import journal_entries, players_files
from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.outputs.journal import Journal, entry
from hairpin.outputs.kinds import RAW_FILE
from hairpin.outputs.rule import Kind, Output, rescuing, write_outputs
from hairpin.outputs.turns import turn_at


class Written(NamedTuple):
    """An output as it now is."""

    image: bytes
    changed: bool
    manifest: Manifest
    free_bytes: int | None = None
    notices: Sequence[str] = ()


def check_output(project: Project, *, force: bool) -> None:
    """Refuse an output that no build could write, before any time goes on one."""
    path, suffix = project.output, project.output.suffix.lower()
    _output(project, path, force).previous()
    if suffix not in (*FORMATS, *RAW_SUFFIXES):
        raise HairpinError(
            f"Hairpin does not write {suffix} files",
            file=path,
            remedy="End the name in .ssd, .dsd, .adf or .adl for a disc, in .uef for a tape, "
            "in .html for a page, or in .rom or .bin for one raw file.",
        )
    if project.second_side and FORMATS.get(suffix, SSD).sides < 2:
        cause = "the project has files for `second_side`, and this has only one"
        raise HairpinError(cause, file=path, remedy="End the name in .dsd.")
    if unfit := project.target.unfit_media.get(FORMATS.get(suffix, SSD).kind):
        raise HairpinError(unfit, file=path, remedy="End the name in .ssd.")
    if suffix in RAW_SUFFIXES and project.target.has_own_programs:
        cause = f"target {project.target.name} makes a disc, not one file"
        remedy = 'End the name in .ssd, or for your own program alone, set target = "own".'
        raise HairpinError(cause, file=path, remedy=remedy)


def write_output(project: Project, contents: Contents, *, force: bool) -> Written:
    """Write the output, with what a player saved on the old one, and record the build."""
    manifest = contents.manifest._replace(output=path_from(project.folder, project.output))
    write = _write_raw if project.output.suffix.lower() in RAW_SUFFIXES else _write_disc
    with turn_at(project.output):
        written = write(project, contents.sides, manifest, force)
        record_build(project, written.manifest, contents.sides, list(contents.descriptions))
    return written


def _write_disc(
    project: Project, sides: Sequence[Disc], manifest: Manifest, force: bool
) -> Written:
    output, journal = _output(project, project.output, force), Journal(project.build_folder)
    suffix = output.path.suffix.lower()
    form = page_format(project.model) if suffix == ".html" else FORMATS[suffix]
    try:
        image = built = form.encode(form.filled(sides))
    except DiscError as error:
        error.file = error.file or project.file
        raise
    previous = output.previous()
    notices: list[str] = []
    losses: list[str] = []
    is_as_built = previous is None or previous == built
    if previous and not is_as_built and entry(output.kind.name, previous) not in journal:
        image, notices, losses = _carried_over(project, output, journal, sides, built, previous)
    if suffix == ".html" and project.roms:
        notices.append("a page holds no ROM, so the project's `roms` will not be fitted there")
    journal.record([entry(output.kind.name, built), *journal_entries(sides)])
    if image != previous:
        with rescuing([output.path] * bool(losses), f"is replaced, but {'; and '.join(losses)}"):
            write_atomically(output.path, image)
    laid = sides_in(image, suffix)
    free_bytes = laid[0].free_bytes if laid and laid[0].starts else None
    return Written(image, image != previous, manifest.placed(laid), free_bytes, notices)


def _carried_over(
    project: Project,
    output: Output,
    journal: Journal,
    sides: Sequence[Disc],
    built: bytes,
    previous: bytes,
) -> tuple[bytes, list[str], list[str]]:
    """The image to write, notices, and what only a rescue of the old one will keep."""
    suffix = output.path.suffix.lower()
    form, found = FORMATS[suffix], sides_in(previous, suffix)
    old, new = [side.disc for side in found], form.filled(sides)
    carried = project.target.carry_over(new[0], old[0] if old else Disc())
    theirs = players_files(old, project, journal)
    if theirs is None and not carried.is_game:
        output.admit_stranger()
    losses = list(carried.losses)
    if built.startswith(previous):  # It was only cut short
        return built, [], []
    if theirs is None:
        losses.append("it is not from any build on record")
    elif _has_more(previous, found, suffix) or any(number >= form.sides for number, _ in theirs):
        losses.append("it held more than the files that the new one can take")
    taken = {(0, name_key(name)) for name in carried.names}
    files = [
        (number, file)
        for number, file in theirs or ()
        if number < form.sides and (number, name_key(file.name)) not in taken
    ]
    merged, kept, unkept = with_files([carried.disc, *new[1:]], files, form.encode)
    notices = list(carried.notices)
    if kept:
        clean = "for a clean one, delete it and build again"
        notices.append(f"kept {', '.join(kept)} from the old disc; {clean}")
    return built if merged == new else form.encode(merged), notices, losses + unkept


def sides_in(image: bytes, suffix: str) -> Sequence[Side]:
    """None if it is no disc or tape that can be read."""
    try:
        return decode_image(image, suffix).sides
    except DiscError:
        return []


def _has_more(image: bytes, sides: Sequence[Side], suffix: str) -> bool:
    """Whether a catalogue is unsound, or there is data that is in none of the files."""
    if FORMATS[suffix].kind == "tape" and sides:  # A UEF may have notes, pictures and odd blocks
        with contextlib.suppress(DiscError):
            return image != FORMATS[suffix].encode([sides[0].disc])
        return True
    unread = b""
    if len(sides) == 1 and suffix == ".dsd":
        unread = separate(image)[1]
    elif len(sides) == 1 and FORMATS[suffix] is SSD:
        unread = image[80 * TRACK_BYTES :]
    return any(side.faults or side.has_more for side in sides) or bool(
        set(unread) - {0, 0xE5, 0xFF}
    )


def _write_raw(project: Project, sides: Sequence[Disc], manifest: Manifest, force: bool) -> Written:
    files = [file for file in sides[0].files if name_key(file.name) != name_key("!BOOT")]
    if len(files) != 1:
        names = ", ".join(file.name for file in files) or "none"
        raise HairpinError(
            f"a raw output is one file, and the project has {names}",
            file=project.output,
            remedy="List the others under `omit`, or end the name in .ssd.",
        )
    output, data = _output(project, project.output, force), files[0].data
    contents = {output: data}
    if project.output.suffix.lower() == ".bin":  # A ROM needs no addresses
        contents[_output(project, inf_path(project.output), force)] = inf_bytes(files[0])
    changed = output.previous() != data
    write_outputs(contents)
    return Written(data, changed, manifest.for_raw_file(data))


def _output(project: Project, path: Path, force: bool) -> Output:
    is_raw = project.output.suffix.lower() in RAW_SUFFIXES
    kind = RAW_FILE if is_raw else Kind(project.target.product)
    sources, is_own = project.data_files, not project.is_output_named
    return Output(path, kind, force, sources, project.build_folder, is_own)
