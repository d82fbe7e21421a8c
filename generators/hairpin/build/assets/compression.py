"""ZX0 compression, in Einar Saukas's format 2, which `asm/common/zx0.asm` unpacks.

The search looks for the cheapest way to spell the data. A match is cheap if it repeats the last
one's offset, so a dearer way to one position may be the best way to the next. The more such ways
it keeps in hand, which is its breadth, the tighter and the slower it is.
"""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically
from hairpin.outputs.journal import user_folder

_ALWAYS_BROAD = 2048
"""Data of up to this many bytes always has the broad search."""

_BROAD = 100
_LONGEST = 0xFFFF  # The unpacker counts in 16 bits
_WINDOW = 32640
_SHORT = 24  # A match is tried at each length up to this, and at its full length
_LONG = 256  # No other match is looked for inside one of this length


class _Step(NamedTuple):
    """The last step of the cheapest known way to spell the data up to `end`."""

    bits: int
    end: int
    is_match: bool
    offset: int
    """Of the latest match, which a later one may repeat cheaply."""
    before: "_Step | None"


def compress(data: bytes, *, best: bool = False) -> bytes:
    """Return the ZX0 stream for some data. The same arguments always give the same bytes."""
    if not 0 < len(data) <= _LONGEST:
        raise HairpinError(f"ZX0 takes from 1 to {_LONGEST:,} bytes, and this is {len(data):,}")
    is_quick = not best and len(data) > _ALWAYS_BROAD
    # The result is kept, so a search takes time only when the data or this file changes.
    search = read_bytes(Path(__file__)) + bytes([is_quick])
    kept = user_folder() / "zx0" / hashlib.sha256(search + data).hexdigest()
    with contextlib.suppress(HairpinError):
        if decompress(stream := read_bytes(kept)) == data:
            return stream
    stream = quick_stream(data) if is_quick else _stream(data, _cheapest_spelling(data, _BROAD))
    with contextlib.suppress(HairpinError):
        write_atomically(kept, stream)
    return stream


def quick_stream(data: bytes) -> bytes:
    """A stream from the narrowest search."""
    return _stream(data, _cheapest_spelling(data, 1))


class _Writer:
    """Bits go in a byte of their own, which is set aside when the first of them is written."""

    def __init__(self) -> None:
        self.stream = bytearray()
        self._places: list[tuple[int, int]] = [(0, 0)]  # The first bit is always 0, and left out

    def bit(self, value: int) -> None:
        if not self._places:
            self._places = [(len(self.stream), 1 << place) for place in range(8)]
            self.stream.append(0)
        at, mask = self._places.pop()
        if value:
            self.stream[at] |= mask

    def count(self, number: int, inverted: int = 0) -> None:
        """Elias gamma, interlaced: a 0 before each bit but the top one, and then a 1."""
        for digit in f"{number:b}"[1:]:
            self.bit(0)
            self.bit(int(digit) ^ inverted)
        self.bit(1)

    def offset(self, offset: int) -> None:
        high = (offset - 1) // 128 + 1
        self.count(high, inverted=1)
        self._places.append((len(self.stream), 1))  # The next bit goes in the bottom of this byte
        self.stream.append(2 * (128 * high - offset))


def _stream(data: bytes, last: _Step) -> bytes:
    steps = []
    while last.before:
        steps.append((last.before, last))
        last = last.before
    writer = _Writer()
    for before, step in reversed(steps):
        is_new = step.is_match and (before.is_match or step.offset != before.offset)
        writer.bit(is_new)
        if is_new:
            writer.offset(step.offset)
        writer.count(step.end - before.end - is_new)
        if not step.is_match:
            writer.stream += data[before.end : step.end]
    writer.bit(1)
    writer.count(256, inverted=1)
    return bytes(writer.stream)


def decompress(stream: bytes) -> bytes:
    """The data that a stream holds. Raises HairpinError if it is not a whole stream."""
    source, data = iter(stream), bytearray()
    bits: list[int] = []  # The next is last

    def bit() -> int:
        if not bits:
            byte = next(source)
            bits.extend(byte >> place & 1 for place in range(8))
        return bits.pop()

    def count(inverted: int = 0) -> int:
        number = 1
        while not bit():
            if (number := 2 * number + (bit() ^ inverted)) > _LONGEST:
                raise IndexError
        return number

    def copy(length: int) -> None:
        for _ in range(length):
            data.append(data[-offset])

    offset, is_new = 1, 0
    with contextlib.suppress(StopIteration, IndexError):
        while len(data) <= _LONGEST:
            if not is_new:
                data.extend([next(source) for _ in range(count())])
                if not (is_new := bit()):
                    copy(count())
                    is_new = bit()
            elif (high := count(inverted=1)) == 256:
                return bytes(data)
            else:
                low = next(source)
                offset = 128 * high - low // 2
                bits.append(low & 1)
                copy(count() + 1)
                is_new = bit()
    raise HairpinError("its packed bytes cannot be unpacked")


def _cheapest_spelling(data: bytes, breadth: int) -> _Step:
    """Keep, for each position, the cheapest ways there by a match and by literals, by offset."""
    by_match = {0: {1: _Step(0, 0, True, 1, None)}}
    by_literals: list[_Step] = []
    resume = 1
    for at in range(len(data)):
        matched = sorted(by_match.pop(at, {}).values(), key=_bits)[:breadth]
        if at >= resume:
            start = min(matched[:1] + by_literals[:1], key=_bits)
            for step in (*_repeats(data, by_literals), *_matches(data, start, breadth)):
                ways = by_match.setdefault(step.end, {})
                if step.offset not in ways or step.bits < ways[step.offset].bits:
                    ways[step.offset] = step
                if step.end - at >= _LONG:
                    resume = max(resume, step.end - _SHORT)
        starts = matched + [step.before for step in by_literals if step.before]
        ranked = sorted((_literals(start, at + 1) for start in starts), key=_bits)
        cheapest = {step.offset: step for step in reversed(ranked)}
        by_literals = [step for step in ranked if cheapest[step.offset] is step][:breadth]
    return min([*by_match.get(len(data), {}).values(), *by_literals], key=_bits)


def _literals(start: _Step, end: int) -> _Step:
    count = end - start.end
    return _Step(start.bits + 1 + _gamma(count) + 8 * count, end, False, start.offset, start)


def _repeats(data: bytes, by_literals: Iterable[_Step]) -> Iterator[_Step]:
    for start in by_literals:
        at, offset = start.end, start.offset
        if data[at] == data[at - offset]:
            for length in _lengths(1, _match_length(data, at, offset)):
                yield _Step(start.bits + 1 + _gamma(length), at + length, True, offset, start)


def _matches(data: bytes, start: _Step, breadth: int) -> Iterator[_Step]:
    """Those with a new offset: the nearest few, and beyond them only ones that are longer."""
    at = found = start.end
    longest, spare = 1, breadth - 1
    while at + (least := 2 if spare else longest + 1) <= len(data):
        found = data.rfind(data[at : at + least], max(0, at - _WINDOW), found + least - 1)
        if found < 0:
            return
        offset = at - found
        most = _match_length(data, at, offset)
        fixed = start.bits + 8 + _gamma((offset - 1) // 128 + 1)
        for length in _lengths(min(longest + 1, most), most):
            yield _Step(fixed + _gamma(length - 1), at + length, True, offset, start)
        longest, spare = max(longest, most), max(spare - 1, 0)


def _lengths(least: int, most: int) -> list[int]:
    return [*range(least, min(most, _SHORT)), most] if most >= least else []


def _match_length(data: bytes, at: int, offset: int) -> int:
    end, stride = at, 1
    while stride:  # Gallop on while the bytes agree, and back off when they do not
        piece = data[end : end + stride]
        if len(piece) == stride and data.startswith(piece, end - offset):
            end, stride = end + stride, stride * 2
        else:
            stride //= 2
    return end - at


def _gamma(number: int) -> int:
    """The bits in a number's Elias gamma code."""
    return 2 * number.bit_length() - 1


def _bits(step: _Step) -> int:
    return step.bits
