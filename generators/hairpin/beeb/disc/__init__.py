"""Acorn DFS disc images: a model of one side, a deterministic writer and a careful reader."""

from hairpin.beeb.disc.model import HOST, BootOption, Disc, DiscError, DiscFile
from hairpin.beeb.disc.reader import parse_image, read_disc, read_sides
from hairpin.beeb.disc.writer import disc_image, double_sided_image

__all__ = [
    "HOST",
    "BootOption",
    "Disc",
    "DiscError",
    "DiscFile",
    "disc_image",
    "double_sided_image",
    "parse_image",
    "read_disc",
    "read_sides",
]
