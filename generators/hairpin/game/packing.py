"""Packing the race programs and the tracks, for a disc that has no room for them as they are.

A packed file is the address to unpack it to, and then a ZX0 stream. `menu/handover.asm` unpacks
the track, and then the program.
"""

from hairpin.beeb.disc import HOST, DiscFile
from hairpin.build.assets.compression import decompress, quick_stream

PACKED = " packed"
"""Ends the name of the tracks' format."""

TRACK_ADDRESS = 0x1100
_PROGRAM_END = 0x6800
"""Below the longest track, and far enough above any program's end for it to unpack in place."""


def packed_track(file: DiscFile) -> DiscFile:
    return _packed(file)._replace(load=HOST | TRACK_ADDRESS, exec=HOST | TRACK_ADDRESS)


def packed_program(file: DiscFile) -> DiscFile:
    packed = _packed(file)
    address = HOST | (_PROGRAM_END - len(packed.data)) & 0xFF00
    return packed._replace(load=address, exec=address)


def _packed(file: DiscFile) -> DiscFile:
    return file._replace(data=(file.load & 0xFFFF).to_bytes(2, "little") + quick_stream(file.data))


def unpacked(data: bytes) -> bytes:
    """What a packed file holds. Raises HairpinError if it is damaged."""
    return decompress(data[2:])
