"""The built-in assembler behind the interface that it shares with beebasm."""

import os
from collections.abc import Callable
from pathlib import Path

from hairpin.beeb.assembler.builtin import dumps, passes
from hairpin.beeb.assembler.builtin.diagnostics import Diagnostic
from hairpin.beeb.assembler.builtin.settings import Settings
from hairpin.beeb.assembler.builtin.state import State
from hairpin.beeb.assembler.interface import (
    TO_DISC,
    Assembly,
    AssemblyError,
    Defines,
    Saving,
    source_name_within,
)
from hairpin.beeb.disc import DiscFile
from hairpin.beeb.disc.catalogue import Header
from hairpin.beeb.disc.writer import LARGEST_SIDE, ImageBuilder


class Builtin:
    name = "builtin"

    def __init__(self, supply: Callable[[str], bytes] | None = None) -> None:
        """`supply` stands in for the host's files, and raises OSError as they would."""
        self._supply = supply

    def assemble(
        self,
        source: Path,
        *,
        base_dir: Path | None = None,
        defines: Defines | None = None,
        saving: Saving = TO_DISC,
    ) -> Assembly:
        folder = source.parent if base_dir is None else base_dir
        values = {
            name: os.fsencode(value) if isinstance(value, str) else float(value)
            for name, value in (defines or {}).items()
        }
        settings = Settings(
            source_name_within(source, folder),
            folder,
            values,
            verbose=True,
            default_output=os.fsencode(saving.default_name) if saving.default_name else None,
            map_lines=True,
            supply=self._supply,
        )
        disc = None if saving.is_loose else ImageBuilder.blank(Header("", 0, 0, LARGEST_SIDE))
        state = State(settings, disc)
        errors = passes.assemble(state)
        if errors:
            raise _as_exception(errors)
        loose = (
            DiscFile(Path(source_name_within(path, folder)).as_posix(), data)
            for path, data in state.host.saved.items()
        )
        return Assembly(
            files=(*state.disc_files, *loose),
            labels=state.symbols.labels(),
            constants=state.symbols.constants(),
            printed=_decoded(state.transcript.printed),
            listing=_decoded(state.transcript.output),
            warnings=tuple(warning.format() for warning in state.problems.warnings.values()),
            source_map=dumps.source_map(state),
            is_repeatable=not state.has_read_clock,
        )


def _decoded(lines: list[str]) -> str:
    return "".join(lines).encode("latin-1").decode(errors="replace")


def _as_exception(errors: list[Diagnostic]) -> AssemblyError:
    first, *others = errors
    file, line = first.location or (first.subject, None)
    detail = "\n".join([*first.details(), *(f"\n{other.format().rstrip()}" for other in others)])
    return AssemblyError(first.message, file=file, line=line, detail=detail)
