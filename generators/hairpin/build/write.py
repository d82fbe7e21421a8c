"""Writing what a build made, in the form that the output's suffix asks for."""

from pathlib import Path

from hairpin.beeb.disc import Disc, double_sided_image, parse_image
from hairpin.beeb.disc.inf import inf_bytes, inf_path
from hairpin.beeb.disc.model import name_key
from hairpin.beeb.disc.replacing import Replacement, replace_disc
from hairpin.build.contents import Contents
from hairpin.build.project import Project
from hairpin.errors import HairpinError
from hairpin.outputs.kinds import RAW_FILE
from hairpin.outputs.rule import Kind, Output, write_outputs

DISC_SUFFIXES = (".ssd", ".dsd", "")
"""A name with no suffix gets an SSD."""
RAW_SUFFIXES = (".rom", ".bin")


def check_output(project: Project, *, force: bool) -> None:
    """Refuse an output that no build could write, before any time goes on one."""
    path, suffix = project.output, project.output.suffix.lower()
    _output(project, path, force).previous()
    if suffix not in (*DISC_SUFFIXES, *RAW_SUFFIXES):
        raise HairpinError(
            f"Hairpin does not write {suffix} files",
            file=path,
            remedy="End the name in .ssd or .dsd for a disc, or in .rom or .bin for one raw file.",
        )
    if project.second_side and suffix != ".dsd":
        cause = "the project has files for `second_side`, and this has only one"
        raise HairpinError(cause, file=path, remedy="End the name in .dsd.")
    if suffix in RAW_SUFFIXES and project.target.has_own_programs:
        cause = f"target {project.target.name} makes a disc, not one file"
        raise HairpinError(cause, file=path, remedy="End the name in .ssd.")


def deliver(project: Project, contents: Contents, *, force: bool) -> Replacement:
    """Write the output."""
    image, suffix = contents.image, project.output.suffix.lower()
    if suffix in RAW_SUFFIXES:
        return _deliver_raw(project, parse_image(image)[0], force)
    if suffix == ".dsd":
        sides = (parse_image(side)[0] for side in (image, contents.second_side) if side)
        image = double_sided_image(*sides)
    return replace_disc(_output(project, project.output, force), image, project.target)


def _deliver_raw(project: Project, disc: Disc, force: bool) -> Replacement:
    files = [file for file in disc.files if name_key(file.name) != name_key("!BOOT")]
    if len(files) != 1:
        names = ", ".join(file.name for file in files) or "none"
        raise HairpinError(
            f"a raw output is one file, and the project has {names}",
            file=project.output,
            remedy="List the others under `omit`, or end the name in .ssd.",
        )
    output = _output(project, project.output, force)
    contents = {output: files[0].data}
    if project.output.suffix.lower() == ".bin":  # A ROM needs no addresses
        contents[_output(project, inf_path(project.output), force)] = inf_bytes(files[0])
    changed = output.previous() != files[0].data
    write_outputs(contents)
    return Replacement(files[0].data, [], changed)


def _output(project: Project, path: Path, force: bool) -> Output:
    is_raw = project.output.suffix.lower() in RAW_SUFFIXES
    kind = RAW_FILE if is_raw else Kind(project.target.product)
    return Output(path, kind, force, project.data_files, project.build_folder)
