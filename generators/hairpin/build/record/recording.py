"""The last stage of a build: the manifest, the seal and the Makefile."""

from collections.abc import Sequence
from dataclasses import replace

from hairpin.beeb.disc import Disc
from hairpin.beeb.disc.images import both_sides
from hairpin.build.assemble import Program
from hairpin.build.project import Project
from hairpin.build.record.makefile import write_makefile
from hairpin.build.record.manifest import Manifest, make_manifest, path_from
from hairpin.build.record.seal import SEAL_FILE, add_seal, sealing_program
from hairpin.build.settings import BuildSettings
from hairpin.build.target import Layout


def describe_build(
    project: Project,
    layout: Layout,
    sides: Sequence[Disc],
    programs: Sequence[Program],
    track_names: Sequence[str],
    settings: BuildSettings,
) -> tuple[list[Disc], Manifest]:
    """Describe what was laid out, and return the sides with a seal on the first."""
    sources = [path_from(project.folder, each.path) for each in project.chosen_tracks]
    manifest = make_manifest(
        project.target.name,
        replace(layout, disc=both_sides(sides)),
        programs,
        list(zip(track_names, sources, strict=True)),
    )._replace(boot_options=[side.boot_option.value for side in sides])
    front, *backs = sides
    if sealer := sealing_program(programs):
        front, manifest, seal = add_seal(front, manifest, sealer)
        settings.write(f"{sealer.folder}/{SEAL_FILE}", seal)
    write_makefile([front, *backs], programs, sealer, settings)
    return [front, *backs], manifest
