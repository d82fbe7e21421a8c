"""The built-in assembler behind the interface that it shares with beebasm."""

import os
from pathlib import Path

from hairpin.assembler.builtin import dumps, passes
from hairpin.assembler.builtin.diagnostics import Diagnostic
from hairpin.assembler.builtin.settings import Settings
from hairpin.assembler.builtin.state import State
from hairpin.assembler.interface import Assembly, AssemblyError, Defines, source_name_within
from hairpin.disc.catalogue import Header
from hairpin.disc.writer import LARGEST_SIDE, ImageBuilder


class Builtin:
    name = "builtin"

    def assemble(
        self, source: Path, *, base_dir: Path | None = None, defines: Defines | None = None
    ) -> Assembly:
        folder = source.parent if base_dir is None else base_dir
        values = {
            name: os.fsencode(value) if isinstance(value, str) else float(value)
            for name, value in (defines or {}).items()
        }
        settings = Settings(
            source_name_within(source, folder), folder, values, verbose=True, map_lines=True
        )
        state = State(settings, ImageBuilder.blank(Header("", 0, 0, LARGEST_SIDE)))
        errors = passes.assemble(state)
        if errors:
            raise _as_exception(errors)
        return Assembly(
            files=tuple(state.disc_files),
            labels=state.symbols.labels(),
            constants=state.symbols.constants(),
            printed=_decoded(state.transcript.printed),
            listing=_decoded(state.transcript.output),
            warnings=tuple(warning.format() for warning in state.problems.warnings.values()),
            source_map=dumps.source_map(state),
        )


def _decoded(lines: list[str]) -> str:
    return "".join(lines).encode("latin-1").decode(errors="replace")


def _as_exception(errors: list[Diagnostic]) -> AssemblyError:
    first, *others = errors
    file, line = first.location or (first.subject, None)
    detail = "\n".join([*first.details(), *(f"\n{other.format().rstrip()}" for other in others)])
    return AssemblyError(first.message, file=file, line=line, detail=detail)
