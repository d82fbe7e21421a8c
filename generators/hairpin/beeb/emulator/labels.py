"""Naming an address by the label that it follows."""

import bisect
from collections.abc import Mapping

_AREAS = ((0xC000, "(operating system)"), (0x8000, "(paged ROM)"), (0, "(no label)"))


class LabelIndex:
    """Labels by address. Of several at one address, a capitalised one wins, as routines are."""

    def __init__(self, labels: Mapping[str, int]) -> None:
        ranked = sorted(labels.items(), key=lambda item: item[0][:1].isupper())
        self._names = {address: name for name, address in ranked}
        self._addresses = sorted(self._names)

    def routine(self, address: int) -> str:
        """The nearest label at or below an address, or else the part of memory that it is in."""
        start, area = next(each for each in _AREAS if address >= each[0])
        below = self._addresses[: bisect.bisect(self._addresses, address)][-1:]
        return self._names[below[0]] if below and below[0] >= start else area

    def place(self, address: int) -> str:
        """Such as `Multiply+6 (&1906)`."""
        name = self.routine(address)
        if name.startswith("("):
            return f"&{address:04X}"
        past = address - self._addresses[bisect.bisect(self._addresses, address) - 1]
        return f"{name}{f'+{past}' * bool(past)} (&{address:04X})"
