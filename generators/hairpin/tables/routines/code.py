"""A variant's code, as source and as bytes."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hairpin.locations import ASM_FOLDER
from hairpin.tables.routines.variants import Variant

if TYPE_CHECKING:
    import jinja2

    from hairpin.beeb.assembler import Assembly

_COMMENT = re.compile(r"^( \S.*?) +(\\ .*)$", re.MULTILINE)


@cache
def _templates() -> "jinja2.Environment":
    """Never a project's copies, since the stated figures were measured on ours."""
    import jinja2

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASM_FOLDER / "routines"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )


def init_label(variant: Variant, label: str) -> str | None:
    """What must be called once before the routine, if anything."""
    return f"{label}Init" if variant.has_init else None


def code_source(variant: Variant, label: str, names: Mapping[str, str]) -> str:
    """The code under a label. `names` gives each table's label and each variable's address."""
    template = _templates().get_template(
        f"{variant.template or f'{variant.routine}/{variant.name}'}.asm.j2"
    )
    switches = {name: name in variant.switches for name in ("signed", "unrolled", "keeps_x")}
    tables = {table.alias: names[table.alias] for table in variant.tables}
    body = template.render(**switches, **tables, init=init_label(variant, label))
    variables = "".join(
        f" {name} = {names[name]}\n" for name, _ in variant.work_names if names[name] != name
    )
    aligned = _COMMENT.sub(lambda line: f"{line[1]:23} {line[2]}", body)
    return f".{label}\n{{\n{variables}{chr(10) * bool(variables)}{aligned}}}\n"


def work_addresses(variant: Variant, work: str) -> dict[str, str]:
    """Each of a variant's variables, when they follow one another from `work`."""
    addresses, offset = {}, 0
    for name, size in variant.work_names:
        addresses[name] = f"{work} + {offset}" if offset else work
        offset += size
    return addresses


def assemble_text(source: str, symbols: Mapping[str, int] | None = None) -> "Assembly":
    from hairpin.beeb.assembler.builtin.backend import Builtin

    return Builtin(lambda name: source.encode()).assemble(Path("routine.asm"), defines=symbols)


def code_at(address: int, source: str, symbols: Mapping[str, int]) -> bytes:
    """What some code assembles to, given the symbols that it refers to."""
    assembly = assemble_text(f'ORG {address}\n{source}SAVE "CODE", {address}, P%\n', symbols)
    return assembly.files[0].data


def code_bytes(variant: Variant) -> int:
    """The length of a variant's code, with that which sets it up."""
    names = {table.alias: "table" for table in variant.tables} | work_addresses(variant, "0")
    tables = dict.fromkeys(("table", "tableLo", "tableHi"), 0x1000)
    return len(code_at(0x2000, code_source(variant, "Routine", names), tables))
