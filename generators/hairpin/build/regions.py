"""Memory regions, which the source declares with three global symbols each.

REGION_main_code_START = &1900
REGION_main_code_END = P%           \\ The first byte that is not used
REGION_main_code_LIMIT = &5800      \\ The first byte that must not be
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from hairpin.errors import HairpinError

_SYMBOL = re.compile(r"REGION_(\w+)_(?:START|END|LIMIT)")
_PARTS = ("START", "END", "LIMIT")


@dataclass(frozen=True)
class Region:
    """A stretch of memory and how much of it a program fills."""

    name: str
    start: int
    end: int
    limit: int

    @property
    def used(self) -> int:
        """Bytes filled."""
        return self.end - self.start

    @property
    def free(self) -> int:
        """Bytes left; negative after an overrun."""
        return self.limit - self.end


def region_symbol(name: str, part: str) -> str:
    """The symbol that holds a region's START, END or LIMIT."""
    return f"REGION_{name.replace(' ', '_')}_{part}"


def declare_region(name: str, start: int | str, end: int | str, limit: int | str) -> str:
    """Source that declares a region. Each bound is a number or a beebasm expression."""
    return "\n".join(
        f"{region_symbol(name, part)} = {f'&{bound:04X}' if isinstance(bound, int) else bound}"
        for part, bound in zip(_PARTS, (start, end, limit), strict=True)
    )


def read_regions(symbols: Mapping[str, int]) -> tuple[Region, ...]:
    """Every region that the symbols declare, in order of address."""
    names = {match[1] for symbol in symbols if (match := _SYMBOL.fullmatch(symbol))}
    regions = []
    for name in sorted(names):
        needed = [region_symbol(name, part) for part in _PARTS]
        if missing := [symbol for symbol in needed if symbol not in symbols]:
            raise HairpinError(f"region {name} is incomplete", remedy=f"Define {missing[0]}.")
        regions.append(Region(name.replace("_", " "), *(symbols[symbol] for symbol in needed)))
    return tuple(sorted(regions, key=lambda region: region.start))
