"""Finds the game on a user's disc by its content. Only hashes of it are kept here."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from hairpin.beeb.disc import Disc, DiscError, DiscFile, parse_image
from hairpin.errors import HairpinError
from hairpin.files import read_bytes

GAME_BYTES = 24_064
GAME_ADDRESS = 0x1200
_MAX_IMAGE_BYTES = 1 << 21
_SIDE_BYTES = (102_400, 204_800)

_ACORNSOFT_BUILD = "13b9593b0fba171095d718c2e422a5f005a844a7aeb9e8e47e27e6e2b4799cc6"
_SUPERIOR_BUILD = "db27448778c6edbf774dd8496fb193ef1ca86ea90869c1ec8d3d6d867ef94958"

KNOWN_SUMS = {
    "Acornsoft and 4 Tracks": (0x3E56, 0xCE44),
    "Superior and Revs+": (0x26E9, 0xDA2A),
}
"""How a 6502 tells the same two builds: the 16-bit sum of the bytes, and of those running sums."""

# Each build was issued twice, and only the circuits beside it tell the two apart.
_EXTRA_BYTES = 2_000
_FOUR_TRACKS = {
    "3bd1d6bc95f9bd358ded4e9711b87f0b355ebcecac6e66e1b35cb4f951ab9777",
    "af35d5d2237d725d3e2f48eba6548ee8779244f2b60abe02d8eba7972d6c0139",
    "d6eee806fb856b1742c0690dc3dcce206503192ce383b9fe0d4fd709831f883a",
    "d7014af604833a0dabd33e765db2c1e43ebe7af112a7d7a2e5090a83b5c86ba4",
}
_NURBURGRING = "09f0c97123e96df5c778a3fa53a4673d0af036c14a941dcbe3a531001fe15dba"

_RELEASES = "the Acornsoft, 4 Tracks, Superior or Revs+ release"


@dataclass(frozen=True)
class Game:
    """The user's copy of the game."""

    release: str
    program: bytes
    """The one file that is needed to race: it loads and runs at GAME_ADDRESS."""


def read_files(path: Path) -> list[DiscFile]:
    """Every file on either side of a disc image, whatever the image is called."""
    if path.is_file() and path.stat().st_size > _MAX_IMAGE_BYTES:
        raise HairpinError(
            "too big to be a DFS disc image", file=path, remedy="Give an .ssd or .dsd file."
        )
    image = read_bytes(path)
    try:
        sides = parse_image(image)
    except DiscError as error:
        error.file = path
        raise
    # Nothing in an image says how its sides are arranged, so take each reading that has files.
    sides += _sides_if_any(image, double_sided=True)
    for side_bytes in _SIDE_BYTES:
        sides += _sides_if_any(image[side_bytes:], double_sided=False)
    return [file for side in sides for file in side.files]


def _sides_if_any(image: bytes, *, double_sided: bool) -> list[Disc]:
    try:
        return parse_image(image, double_sided=double_sided)
    except DiscError:
        return []


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def find_game(path: Path) -> Game:
    """Return the game on a disc image, or explain why there is none to use."""
    files = read_files(path)
    circuits = {_digest(file.data[:_EXTRA_BYTES]) for file in files}
    releases = {
        _ACORNSOFT_BUILD: "4 Tracks" if circuits & _FOUR_TRACKS else "Acornsoft",
        _SUPERIOR_BUILD: "Revs+" if _NURBURGRING in circuits else "Superior",
    }
    for file in files:
        program = file.data[:GAME_BYTES]
        if release := releases.get(_digest(program)):
            return Game(release, program)
    cause, remedy = _why_not(files, has_circuits=bool(circuits & _FOUR_TRACKS))
    raise HairpinError(cause, file=path, remedy=remedy)


def _why_not(files: list[DiscFile], *, has_circuits: bool) -> tuple[str, str]:
    for file in files:
        has_its_shape = file.length == GAME_BYTES and file.load & 0xFFFF == GAME_ADDRESS
        if not has_its_shape and file.name.upper() != "REVS2":
            continue
        if file.missing:
            return (
                f"the image ends {file.missing:,} bytes before the end of the game, {file.name}",
                "Get a complete copy of the image.",
            )
        return (
            f"{file.name} is an unknown build of Revs (SHA-256 {_digest(file.data)[:16]}...), "
            "so it is not safe to patch",
            f"Use an unprotected, unmodified disc of {_RELEASES}.",
        )
    if has_circuits:
        return (
            "this disc has Revs circuits but no game, as the 4 Tracks disc did when sold",
            "Give the disc that holds the game itself, in a file called REVS2.",
        )
    return "there is no Revs game on this disc", f"Give an unprotected disc of {_RELEASES}."
