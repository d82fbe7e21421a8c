"""UEF tapes: chunks of tone, silence and bytes, in which the bytes are the MOS's blocks.

A block is `*`, a name, a header and its CRC, and then up to 256 bytes and their CRC.
"""

import gzip
import io
import re
import struct
import zlib
from binascii import crc_hqx
from collections.abc import Iterator
from typing import NamedTuple

from hairpin.beeb.disc.model import Disc, DiscError, DiscFile, Side, full_address, other_kind

_MARK = b"UEF File!\0"
_VERSION = b"\x0a\x00"
_GZIP = b"\x1f\x8b\x08"
_GZIP_FAULTS = (zlib.error, EOFError, gzip.BadGzipFile)
_MOST_BYTES = 1 << 22  # Ten hours of tape

_CHUNK = struct.Struct("<HI")
_BYTES, _FRAMED_BYTES, _CARRIER, _SILENCE = 0x100, 0x104, 0x110, 0x112
_FRAMING_BYTES = 3
_TICKS_A_SECOND = 2400  # Of both carrier and silence

_BLOCK_BYTES = 256
_LONGEST_NAME = 10
_HEADER = struct.Struct("<IIHHB4x")
_BLOCK = re.compile(rb"\*(?=([^\0]{0,%d})\0(.{%d})(..))" % (_LONGEST_NAME, _HEADER.size), re.DOTALL)
_LOCKED, _EMPTY, _LAST = 0x01, 0x40, 0x80


class _Block(NamedTuple):
    file: DiscFile
    number: int
    is_last: bool
    is_sound: bool
    tape_bytes: int


def _unpacked(image: bytes, most: int) -> bytes:
    """Most tapes are gzipped, whatever their names."""
    if not image.startswith(_GZIP):
        return image
    return gzip.GzipFile(fileobj=io.BytesIO(image)).read(most)


def is_tape(image: bytes) -> bool:
    try:
        return _unpacked(image, len(_MARK)).startswith(_MARK)
    except _GZIP_FAULTS:
        return False


def read_tape(image: bytes) -> Side:
    """The files on a tape, in order. One with a lost or bad block is given as far as it goes."""
    stream = b"".join(_data_chunks(image))
    blocks = list(_blocks(stream))
    if not blocks:
        raise other_kind("a UEF with no files in the BBC's tape format, such as a saved state")
    runs: list[list[_Block]] = []
    for block in blocks:
        last = runs[-1][-1] if runs else None
        is_same_file = last and not last.is_last and last.file.name == block.file.name
        if last and is_same_file and block.number > last.number:
            runs[-1].append(block)
        else:
            runs.append([block])
    files, faults = [], []
    for run in runs:
        whole = [block for n, block in enumerate(run) if block.number == n]
        files.append(run[0].file._replace(data=b"".join(block.file.data for block in whole)))
        if len(whole) < len(run) or not run[-1].is_last:
            faults.append(f"{run[0].file.name} lacks block {len(whole)}")
        if bad := [block.number for block in run if not block.is_sound]:
            faults.append(f"block {bad[0]} of {run[0].file.name} is damaged")
    # A block may have a dummy byte on each side of it.
    unread = len(stream) - sum(block.tape_bytes for block in blocks)
    if unread > 2 * len(blocks) + _BLOCK_BYTES:
        faults.append(f"{unread:,} bytes are in no standard block, so are in none of its files")
    return Side(Disc(tuple(files), tracks=0), faults=tuple(faults))


def _data_chunks(image: bytes) -> Iterator[bytes]:
    try:
        uef = _unpacked(image, _MOST_BYTES + 1)
    except _GZIP_FAULTS as error:
        cause = "it is a UEF tape, but it is cut short or damaged"
        raise DiscError(cause, remedy="Get another copy of it.") from error
    if len(uef) > _MOST_BYTES:
        raise DiscError(f"it unpacks to more than {_MOST_BYTES:,} bytes, and no tape is so long")
    at = len(_MARK + _VERSION)
    while at + _CHUNK.size <= len(uef):
        kind, length = _CHUNK.unpack_from(uef, at)
        start, at = at + _CHUNK.size, at + _CHUNK.size + length
        if kind in (_BYTES, _FRAMED_BYTES):
            yield uef[start + _FRAMING_BYTES * (kind == _FRAMED_BYTES) : at]


def _blocks(stream: bytes) -> Iterator[_Block]:
    at = 0
    while found := _BLOCK.search(stream, at):
        at = found.end()
        if _crc(stream[at : found.start(3)]) != found[3]:
            continue
        load, exec_, number, length, flags = _HEADER.unpack(found[2])
        data = stream[found.end(3) : found.end(3) + length]
        at = found.end(3) + length + 2 * bool(length)
        is_sound = not length or _crc(data) == stream[at - 2 : at]
        file = DiscFile(found[1].decode("latin-1"), data, load, exec_, bool(flags & _LOCKED))
        yield _Block(file, number, bool(flags & _LAST), is_sound, at - found.start())


def tape_image(disc: Disc) -> bytes:
    """A 1200 baud tape of a disc's files, in order.

    None is locked, because on tape that means that it can only be run.
    """
    chunks = []
    for file in disc.files:
        name = file.name.encode("ascii", "replace")
        if not re.fullmatch(rb"[!#-~]{1,%d}" % _LONGEST_NAME, name) or not file.name.isascii():
            raise DiscError(
                f"{file.name!r} cannot be the name of a file on tape",
                remedy=f"Use 1 to {_LONGEST_NAME} characters, without accents, spaces or quotes.",
            )
        starts = range(0, max(len(file.data), 1), _BLOCK_BYTES)
        for number, start in enumerate(starts):
            data = file.data[start : start + _BLOCK_BYTES]
            flags = _LAST * (start == starts[-1]) | _EMPTY * (not data)
            addresses = full_address(file.load), full_address(file.exec)
            header = name + b"\0" + _HEADER.pack(*addresses, number, len(data), flags)
            block = b"*" + header + _crc(header) + data + _crc(data) * bool(data)
            chunks += [_pause(_CARRIER, 0.6 if number else 3), _chunk(_BYTES, block)]
        chunks += [_pause(_CARRIER, 1), _pause(_SILENCE, 1)]
    return _MARK + _VERSION + b"".join(chunks)


def _chunk(kind: int, data: bytes) -> bytes:
    return _CHUNK.pack(kind, len(data)) + data


def _pause(kind: int, seconds: float) -> bytes:
    return _chunk(kind, round(seconds * _TICKS_A_SECOND).to_bytes(2, "little"))


def _crc(data: bytes) -> bytes:
    return crc_hqx(data, 0).to_bytes(2, "big")
