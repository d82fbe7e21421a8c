"""A double-sided image, whose two sides alternate track by track."""

from hairpin.beeb.disc.model import TRACK_BYTES


def interleave(front: bytes, back: bytes) -> bytes:
    """Join the full-length images of drives 0 and 2. The shorter is padded to match."""
    starts = range(0, max(len(front), len(back)), TRACK_BYTES)
    tracks = (side[at : at + TRACK_BYTES] for at in starts for side in (front, back))
    return b"".join(track.ljust(TRACK_BYTES, b"\0") for track in tracks)


def separate(image: bytes) -> list[bytes]:
    """The images of drives 0 and 2."""
    tracks = [image[at : at + TRACK_BYTES] for at in range(0, len(image), TRACK_BYTES)]
    return [b"".join(tracks[0::2]), b"".join(tracks[1::2])]
