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


def record_build(
    project: Project,
    layout: Layout,
    second_side: Disc | None,
    programs: Sequence[Program],
    track_names: Sequence[str],
    settings: BuildSettings,
) -> tuple[Disc, Manifest]:
    """Describe what was laid out, and return the first side with its seal."""
    disc, backs = layout.disc, [second_side] if second_side else []
    sources = [path_from(project.build_folder.parent, each.path) for each in project.chosen_tracks]
    manifest = make_manifest(
        project.target.name,
        replace(layout, disc=both_sides([disc, *backs])),
        programs,
        list(zip(track_names, sources, strict=True)),
    )
    if sealer := sealing_program(programs):
        disc, manifest, seal = add_seal(disc, manifest, sealer)
        settings.write(f"{sealer.folder}/{SEAL_FILE}", seal)
    write_makefile([disc, *backs], programs, sealer, settings)
    return disc, manifest
