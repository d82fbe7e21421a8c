"""The hook layout: our 6502 code from `asm/revs/`, with a track's tables written in beside it."""

from hairpin.render.program import build_program
from hairpin.render.settings import BuildSettings
from hairpin.revs.layouts import hook_tables, track_file
from hairpin.revs.layouts.hook_tables import HookTables
from hairpin.revs.layouts.track_file import Contents


def assemble_hook(settings: BuildSettings) -> bytes:
    """The body of a track file that holds the hook and nothing else."""
    context = {
        "offsets": hook_tables.OFFSETS,
        "ring_slots": hook_tables.RING_SLOTS,
        "max_sections": hook_tables.MAX_SECTIONS,
        "installer": hook_tables.INSTALLER,
    }
    return build_program("revs/hook.asm", context, settings, name="revs-hook").files["HOOK"].data


def encode_hook(contents: Contents, tables: HookTables, hook: bytes) -> bytes:
    """The whole track file, given what `assemble_hook` made."""
    body = bytearray(hook)
    tables.store(body)
    return track_file.finish_file(
        body,
        contents,
        hook_tables.MOVED_TABLES,
        first_entries=tables.first_pieces(contents.road.sizes),
        vector_count=hook_tables.RING_SLOTS,
        slots=hook_tables.MAX_SECTIONS + 1,
    )
