"""Reads a listing back, to learn which bytes of a binary are code and what they were called."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

LINE = re.compile(
    r"(?:\.(?P<label>\w+[%$]?)(?: +\\ .*)?"
    r"| {5}(?P<address>[0-9A-F]{4})(?: {3}(?P<data>(?:[0-9A-F]{2}\b ?)*) *(?P<text>.*?))?)",
    re.ASCII,
)
INSTRUCTION = re.compile(r"[A-Z]{3}\b")


class ListedBytes(NamedTuple):
    address: int
    data: bytes
    """As many as the listing shows: only the first three of a long string."""
    is_instruction: bool


class Listing(NamedTuple):
    lines: list[ListedBytes]
    labels: list[tuple[str, int]]
    """In source order, each with the address of whatever is listed next."""

    @classmethod
    def parse(cls, text: str) -> "Listing":
        listing, waiting = cls([], []), list[str]()
        for found in filter(None, (LINE.fullmatch(line.rstrip()) for line in text.splitlines())):
            if found["label"]:
                waiting.append(found["label"])
                continue
            address = int(found["address"], 16)
            listing.labels.extend((name, address) for name in waiting)
            waiting.clear()
            if found["data"]:
                is_instruction = INSTRUCTION.match(found["text"]) is not None
                listing.lines.append(
                    ListedBytes(address, bytes.fromhex(found["data"]), is_instruction)
                )
        return listing

    def matching(self, data: bytes, start: int) -> list[ListedBytes]:
        """Return the lines whose bytes a binary has, when it is loaded at `start`."""
        return [
            line
            for line in self.lines
            if line.address >= start and data.startswith(line.data, line.address - start)
        ]

    def names(self, known: Mapping[str, int]) -> dict[str, int]:
        """Return a distinct name for each label; local ones take their routine's as a prefix.

        `known` has the global symbols. Without it, any name used just once counts as global.
        Of the names for one address, the global one nearest to its bytes comes first.
        """
        uses = Counter(name for name, _ in self.labels)
        globals_: dict[str, int] = {}
        locals_: dict[str, int] = {}
        routine = "local"
        for name, address in self.labels:
            is_unique = uses[name] == 1 and (name in known or not known)
            if is_unique or known.get(name) == address:
                globals_[name], routine = known.get(name, address), name.rstrip("%$")
            else:
                local = f"{routine}_{name.rstrip('%$')}"
                locals_[f"{local}_{address:04X}" if local in locals_ else local] = address
        return dict(reversed(globals_.items())) | locals_
