"""Linear algebra for values spaced round a lap, where each affects only its near neighbours."""

from collections.abc import Sequence

from hairpin.track.maths.portable import dot, solve_positive_definite


def solve_ring(
    diagonal: Sequence[float],
    next_to: Sequence[float],
    next_but_one: Sequence[float],
    right: Sequence[float],
) -> list[float]:
    """Solve a symmetric positive definite system of five diagonals that wrap round.

    `next_to[i]` joins unknown i to i + 1, and `next_but_one[i]` joins it to i + 2. Setting the
    last two unknowns aside leaves a plain band, which is solved in linear time.
    """
    size = len(diagonal) - 2
    factors = _factorise(diagonal[:size], next_to, next_but_one)
    gap = [0.0] * (size - 3)
    links = (
        [next_but_one[-2], *gap, next_but_one[-4], next_to[-3]],
        [next_to[-1], next_but_one[-1], *gap, next_but_one[-3]],
    )
    corner = ((diagonal[-2], next_to[-2]), (next_to[-2], diagonal[-1]))
    free = _substitute(factors, right[:size])
    responses = [_substitute(factors, link) for link in links]

    def linked(row: int, values: Sequence[float]) -> float:
        ends = (0, 1, -2, -1)
        return dot([links[row][i] for i in ends], [values[i] for i in ends])

    last = solve_positive_definite(
        [[corner[row][i] - linked(row, responses[i]) for i in (0, 1)] for row in (0, 1)],
        [right[size + row] - linked(row, free) for row in (0, 1)],
    )
    inner = [x - a * last[0] - b * last[1] for x, a, b in zip(free, *responses, strict=True)]
    return inner + last


def interpolate_ring(values: Sequence[float], count: int) -> list[float]:
    """Resample evenly spaced values to `count` of them, along straight lines."""
    result = []
    for index in range(count):
        whole, part = divmod(index * len(values), count)
        here, after = values[whole], values[(whole + 1) % len(values)]
        result.append(here + (after - here) * part / count)
    return result


_Factors = list[tuple[float, float, float]]


def _factorise(
    diagonal: Sequence[float], next_to: Sequence[float], next_but_one: Sequence[float]
) -> _Factors:
    """L D L', as each column's pivot and the two multipliers below it."""
    factors = []
    pivot1 = near1 = far1 = pivot2 = far2 = 0.0
    for own, near, far in zip(diagonal, next_to, next_but_one, strict=False):
        pivot = own - near1 * near1 * pivot1 - far2 * far2 * pivot2
        near1, far1, far2 = (near - near1 * far1 * pivot1) / pivot, far / pivot, far1
        pivot1, pivot2 = pivot, pivot1
        factors.append((pivot, near1, far1))
    return factors


def _substitute(factors: _Factors, right: Sequence[float]) -> list[float]:
    forward = []
    owed1 = owed2 = 0.0
    for (pivot, near, far), value in zip(factors, right, strict=True):
        value -= owed1
        owed1, owed2 = owed2 + near * value, far * value
        forward.append(value / pivot)
    result = []
    later1 = later2 = 0.0
    for (_, near, far), value in zip(reversed(factors), reversed(forward), strict=True):
        later1, later2 = value - near * later1 - far * later2, later1
        result.append(later1)
    return result[::-1]
