from hairpin import Table, register_table

table = Table(
    name="triple",
    summary="Three times the index",
    formula="3 * i",
    units="steps",
    size=8,
    generator=lambda i, size: 3 * i,
    reference=lambda i, size: i + i + i,
)
register_table(table)
