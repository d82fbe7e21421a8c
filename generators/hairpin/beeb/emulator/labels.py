"""Naming an address by the label that it follows."""

import bisect
from collections.abc import Mapping

NO_LABEL = "(no label)"

_AREAS = (0xC000, 0x8000, 0x100, 0)  # No routine runs on from one of these into the next


class LabelIndex:
    """Labels by address. Of several at one address, a capitalised one wins, as routines are."""

    def __init__(self, labels: Mapping[str, int]) -> None:
        ranked = sorted(labels.items(), key=lambda item: item[0][:1].isupper())
        self._names = {address: name for name, address in ranked}
        self._addresses = sorted(self._names)

    def before(self, address: int) -> str | None:
        """The nearest label at or below an address, in the same part of memory."""
        start = next(start for start in _AREAS if address >= start)
        index = bisect.bisect(self._addresses, address) - 1
        if index < 0 or self._addresses[index] < start:
            return None
        return self._names[self._addresses[index]]

    def place(self, address: int) -> str:
        """Such as `Multiply+6 (&1906)`."""
        name = self.before(address)
        if name is None:
            return f"&{address:04X}"
        past = address - self._addresses[bisect.bisect(self._addresses, address) - 1]
        return f"{name}{f'+{past}' * bool(past)} (&{address:04X})"
