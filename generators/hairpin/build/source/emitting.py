"""The `table` function of templates, which keeps a record of what it emits."""

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from hairpin.tables.table import Table


class EmittedTable(NamedTuple):
    """A table that a template asked for. The source may yet skip it, or leave it unsaved."""

    name: str
    label: str
    """The label of its first byte."""
    parameters: dict[str, Any]
    data: bytes
    is_registered: bool


class TableEmitter:
    """Turns tables into source, under banners that say how they were made."""

    def __init__(self) -> None:
        self.emitted: list[EmittedTable] = []

    def __call__(self, name: "str | Table", label: str | None = None, **parameters: Any) -> str:
        from hairpin.tables.check import require_sound
        from hairpin.tables.families import CONSTANTS, FAMILIES
        from hairpin.tables.registry import get_table
        from hairpin.tables.source import as_source, first_label
        from hairpin.tables.table import PARAMETERS, Table

        table = (
            name.with_parameters(**parameters)
            if isinstance(name, Table)
            else get_table(name, **parameters)
        )
        source = as_source(table, label)
        require_sound(table)
        plain = {key: getattr(table, key) for key in PARAMETERS}
        plain |= {
            "size": int(table.size),
            "scale": float(table.scale),
            "signed": bool(table.signed),
        }
        if table.name in FAMILIES:  # Their constants are part of the function
            plain |= {key: float(parameters[key]) for key in CONSTANTS if key in parameters}
            given = parameters.get("exceptions") or {}
            plain["exceptions"] = {str(i): int(value) for i, value in given.items()}
        self.emitted.append(
            EmittedTable(
                table.name,
                first_label(table, label or table.name),
                {key: plain[key] for key in parameters},
                table.data,
                is_registered=not isinstance(name, Table),
            )
        )
        return source
