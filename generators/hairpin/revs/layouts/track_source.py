"""A Revs track as commented 6502 source, assembled into the file that the game loads."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hairpin.build.assemble import Program, build_program
from hairpin.build.settings import BuildSettings
from hairpin.revs import game_memory
from hairpin.revs.layouts import hook_tables, plain_layout, track_file
from hairpin.revs.layouts.hook_tables import HookTables
from hairpin.revs.layouts.track_file import TrackFile
from hairpin.revs.sections import Stretch
from hairpin.revs.signs import PICTURES
from hairpin.track.units import SEGMENT_METRES, UNITS_PER_METRE


def assemble_track(
    contents: TrackFile,
    store: HookTables | Sequence[Stretch],
    name: str,
    file_name: str,
    settings: BuildSettings,
) -> Program:
    """Render `tracks/NAME.asm` in the build folder, and assemble it.

    `store` is the hook's tables, or else the sections of a plain track.
    """
    road = contents.road
    context: dict[str, object] = {
        "track": contents,
        "file_name": file_name,
        "format": track_file,
        "game": game_memory,
        "pictures": PICTURES,
        "segment_metres": SEGMENT_METRES,
        "units_per_metre": UNITS_PER_METRE,
    }
    if isinstance(store, HookTables):
        context |= {
            "hook": store,
            "layout": hook_tables,
            "first_entries": store.first_pieces(road.sizes),
        }
    else:
        context |= {
            "hook": None,
            "layout": plain_layout,
            "first_entries": [plain_layout.vector_count(store[:n]) for n in range(len(store))],
            "vectors": plain_layout.vector_table(road, store).tolist(),
        }

    def assemble(checksum: bytes, where: BuildSettings) -> Program:
        sealed = context | {"checksum": list(checksum)}
        return build_program("revs/track.asm", sealed, where, written_as=f"tracks/{name}.asm")

    # An assembler cannot read back what it has assembled, so the checksum takes a trial run.
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        trial = assemble(bytes(4), replace(settings, build_folder=Path(scratch), cache=None))
    return assemble(track_file.checksum(trial.files[file_name].data), settings)
