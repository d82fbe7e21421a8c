"""Finding runs of bytes in a binary, even when some of the bytes are wrong.

One pass looks up every four bytes of the binary among the patterns' own, which proposes
places. Each place is then compared in full.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

USUAL_DAMAGE = 1 / 5
"""The share of a pattern that may be wrong before it is taken for something else."""

_SEED_BYTES = 4
_SHORTEST_INEXACT = 16
_FEWEST_VALUES = 6
_SMOOTH_VALUES = 16
_SURE_SHARE = 3 / 5
_SURE_VALUES = 32
"""A copy is certain if that share of its bytes is exact, and they hold this many values."""


def find_patterns(
    data: bytes, patterns: Collection[bytes], damage: float = USUAL_DAMAGE
) -> dict[bytes, list[int]]:
    """The offsets of each pattern's copies, which do not overlap one another.

    The last may be cut off by the end of the data.
    """
    seeds = defaultdict(list)
    proposed: dict[bytes, set[int]] = {}
    for pattern in set(patterns):
        proposed[pattern] = set(_exact_copies(data, pattern))
        if len(pattern) >= _SHORTEST_INEXACT:
            for start, seed in _seeds(pattern):
                if len(set(seed)) > 1:  # A run of one value is in every binary.
                    seeds[seed].append((pattern, start))
    for offset, seed in _seeds(data):
        for pattern, start in seeds.get(seed, ()):
            if offset >= start:
                proposed[pattern].add(offset - start)
    return {
        pattern: _best_copies(data, pattern, offsets, damage)
        for pattern, offsets in proposed.items()
    }


def _seeds(data: bytes) -> Iterator[tuple[int, bytes]]:
    for start in range(len(data) - _SEED_BYTES + 1):
        yield start, data[start : start + _SEED_BYTES]


def _exact_copies(data: bytes, pattern: bytes) -> Iterator[int]:
    offset = data.find(pattern)
    while offset >= 0:
        yield offset
        offset = data.find(pattern, offset + len(pattern))


def _best_copies(data: bytes, pattern: bytes, offsets: set[int], damage: float) -> list[int]:
    """A smooth table nearly matches itself a byte further on, so the closest match wins."""
    scored = []
    for offset in offsets:
        candidate = data[offset : offset + len(pattern)]
        if _resembles(candidate, pattern, damage):
            scored.append((len(pattern) - sum(map(int.__eq__, candidate, pattern)), offset))
    chosen = []
    taken = bytearray(len(data) + len(pattern))
    for _, offset in sorted(scored):
        if not taken[offset] and not taken[offset + len(pattern) - 1]:
            taken[offset : offset + len(pattern)] = b"\1" * len(pattern)
            chosen.append(offset)
    return sorted(chosen)


def _resembles(candidate: bytes, pattern: bytes, damage: float) -> bool:
    """Whether bytes are a damaged or differently rounded copy, rather than a coincidence."""
    values = len(set(pattern))
    slack = 1 if values >= _SMOOTH_VALUES else 0
    pairs = list(zip(candidate, pattern, strict=False))
    near = sum(not slack < (found - wanted) % 256 < 256 - slack for found, wanted in pairs)
    exact = [wanted for found, wanted in pairs if found == wanted]
    # Long runs in a table would match long runs in anything, so many different values must.
    matched = len(set(exact))
    # Without both ends it could be a sound table of another phase, as a cosine is of a sine.
    has_ends = all(found == wanted for found, wanted in (pairs[0], pairs[-1]))
    if has_ends and len(exact) >= _SURE_SHARE * len(pattern) and matched >= _SURE_VALUES:
        return True
    enough = max(values / 4, min(values, _FEWEST_VALUES))
    return len(pattern) - near <= damage * len(pattern) and matched >= enough
