"""This project's own tables. Try `hairpin tables show stoppingDistance`."""

from hairpin import Table, register_table

BRAKING = 11.0  # Metres a second, lost each second
STEP = 10 * 0.44704  # Ten miles an hour, in metres a second


def by_formula(i, size):
    return (i * STEP) ** 2 / (2 * BRAKING)


def by_stages(i, size):
    """Lose 10 mph at a time, adding up each stage's mean speed times its duration."""
    return sum((stage + 0.5) * STEP * (STEP / BRAKING) for stage in range(i))


register_table(
    Table(
        name="stoppingDistance",
        summary="How far a car goes under full braking",
        formula="v^2 / (2 * 11), where v = 10 * i mph",
        units="metres",
        size=17,
        generator=by_formula,
        reference=by_stages,  # `hairpin tables verify` checks the disc against this
    )
)
