"""The media that a build can write, by the suffix of its output."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hairpin.beeb.disc import BootOption, Disc, disc_image, double_sided_image
from hairpin.beeb.disc.adfs import adfs_image
from hairpin.beeb.disc.images import Kind
from hairpin.beeb.disc.tape import tape_image


class Format(NamedTuple):
    """One way to encode a build's files. `decode_image` reads back those that can be played."""

    encode: Callable[[Sequence[Disc]], bytes]
    """Raises DiscError if it cannot hold them."""
    sides: int = 1
    kind: Kind = "DFS"

    def filled(self, sides: Sequence[Disc]) -> list[Disc]:
        """With a blank for any side that has no files."""
        return [*sides, *[Disc(tracks=sides[0].tracks)] * (self.sides - len(sides))]


def page_format(model: str | None = None) -> Format:
    """A page is never read back to be carried over, as nothing can be saved to one."""

    def encode(sides: Sequence[Disc]) -> bytes:
        from hairpin.beeb.disc.page import page_to_send
        from hairpin.beeb.emulator.browser import PUBLIC_SITE, play_address
        from hairpin.beeb.emulator.models import DEFAULT_MODEL

        front, back = sides
        image = double_sided_image(front, back) if back.files else disc_image(front)
        address = play_address(image, model or DEFAULT_MODEL, PUBLIC_SITE)
        return page_to_send(address, front.title.strip() or "A BBC Micro disc")

    return Format(encode, 2)


SSD = Format(lambda sides: disc_image(sides[0]))
FORMATS = {
    ".ssd": SSD,
    ".dsd": Format(lambda sides: double_sided_image(*sides), 2),
    ".adf": Format(lambda sides: adfs_image(sides[0], is_large=False), kind="ADFS"),
    ".adl": Format(lambda sides: adfs_image(sides[0], is_large=True), kind="ADFS"),
    ".uef": Format(lambda sides: tape_image(sides[0]), kind="tape"),
    ".html": page_format(),
    "": SSD,
}
"""A name with no suffix gets an SSD."""
RAW_SUFFIXES = (".rom", ".bin")


def as_tape(disc: Disc, boot: str | None, *, has_own_boot: bool) -> Disc:
    """Only what a tape holds, with the boot file first. A tape needs no !BOOT to start that."""
    files = [f for f in disc.files if has_own_boot or f is not disc.find("!BOOT")]
    first = disc.find("!BOOT" if has_own_boot or boot is None else boot)
    files.sort(key=lambda file: file is not first)
    return Disc(tuple(file._replace(locked=False) for file in files), boot_option=BootOption.OFF)
