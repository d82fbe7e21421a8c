"""ZX0 compression, in Einar Saukas's format 2, which `asm/common/zx0.asm` unpacks.

The `zx0` package finds the best way to spell the data. That takes time in proportion to the
square of the length, minutes for a screen, so long data has a quicker search of ours.
"""

import contextlib
import hashlib
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.outputs.journal import user_folder

ALWAYS_BEST = 2048
"""Data of up to this many bytes always has the full search."""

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
    return _best_stream(data) if best or len(data) <= ALWAYS_BEST else quick_stream(data)


def _best_stream(data: bytes) -> bytes:
    """The package's own search. Its result is kept, so it is slow only when the data changes."""
    from zx0.optimize import optimize

    kept = user_folder() / "zx0" / hashlib.sha256(data).hexdigest()
    with contextlib.suppress(OSError):
        sealed = kept.read_bytes()
        if sealed[:32] == hashlib.sha256(data + sealed[32:]).digest():
            return sealed[32:]
    with contextlib.redirect_stdout(io.StringIO()):  # It prints its progress
        block = optimize(data, len(data), 0, _WINDOW)
    blocks = []
    while block.chain:
        blocks.append((block.index + 1, block.offset))
        block = block.chain
    stream = _stream(data, reversed(blocks))
    with contextlib.suppress(HairpinError):
        write_atomically(kept, hashlib.sha256(data + stream).digest() + stream)
    return stream


def quick_stream(data: bytes) -> bytes:
    """A stream from the quicker search."""
    blocks, step = [], _cheapest_spelling(data)
    while step.before is not None:
        blocks.append((step.end, step.offset if step.is_match else 0))
        step = step.before
    return _stream(data, reversed(blocks))


def _stream(data: bytes, blocks: Iterable[tuple[int, int]]) -> bytes:
    """Write blocks, each given by where it ends and its offset, which is 0 for literals.

    The package's own `compress` inverts every count, where format 2 inverts only those of
    offsets, so no ZX0 unpacker can read what it writes.
    """
    from zx0.zx0_common import BitStreamWriter

    writer = BitStreamWriter(backwards_mode=False, invert_mode=False)

    def count(number: int, *, inverted: bool = False) -> None:
        writer.invert_mode = inverted
        writer.write_interlaced_elias_gamma(number)

    start, last_offset = 0, 1
    for end, offset in blocks:
        is_new = offset not in (0, last_offset)
        writer.write_bit(is_new)  # The writer leaves out the first, which is always 0
        if is_new:
            high = (offset - 1) // 128 + 1
            count(high, inverted=True)
            writer.write_byte(2 * (128 * high - offset))
            writer.backtrack = True  # The next bit goes in the bottom of that byte
        count(end - start - is_new)
        for byte in b"" if offset else data[start:end]:
            writer.write_byte(byte)
        start, last_offset = end, offset or last_offset
    writer.write_bit(1)
    count(256, inverted=True)
    return bytes(writer.output_data)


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


def _cheapest_spelling(data: bytes) -> _Step:
    """Keep, for each position, the cheapest way there by a match and the cheapest by literals."""
    by_match = {0: _Step(0, 0, True, 1, None)}
    by_literals: _Step | None = None
    resume = 1
    for at in range(len(data)):
        matched = by_match.pop(at, None)
        if at >= resume:
            for step in _matches(data, at, matched, by_literals):
                if step.end not in by_match or step.bits < by_match[step.end].bits:
                    by_match[step.end] = step
                if step.end - at >= _LONG:
                    resume = max(resume, step.end - _SHORT)
        starts = (matched, by_literals.before if by_literals else None)
        by_literals = min((_literals(start, at + 1) for start in starts if start), key=_bits)
    return min(filter(None, (by_match.get(len(data)), by_literals)), key=_bits)


def _literals(start: _Step, end: int) -> _Step:
    count = end - start.end
    return _Step(start.bits + 1 + _gamma(count) + 8 * count, end, False, start.offset, start)


def _matches(
    data: bytes, at: int, matched: _Step | None, by_literals: _Step | None
) -> Iterator[_Step]:
    if by_literals:
        offset = by_literals.offset
        for length in _lengths(1, _match_length(data, at, offset)):
            bits = by_literals.bits + 1 + _gamma(length)
            yield _Step(bits, at + length, True, offset, by_literals)
    start = min(filter(None, (matched, by_literals)), key=_bits)
    least = 2
    while at + least <= len(data):  # The nearest match, then the nearest that is longer
        found = data.rfind(data[at : at + least], max(0, at - _WINDOW), at + least - 1)
        if found < 0:
            return
        offset = at - found
        most = _match_length(data, at, offset)
        if offset != start.offset:  # The format spells that only as a repeat
            fixed = start.bits + 8 + _gamma((offset - 1) // 128 + 1)
            for length in _lengths(least, most):
                yield _Step(fixed + _gamma(length - 1), at + length, True, offset, start)
        least = most + 1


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
