"""Discs and tapes: a model of one side, deterministic writers and careful readers."""

from hairpin.beeb.disc.images import read_disc, read_sides
from hairpin.beeb.disc.model import HOST, BootOption, Disc, DiscError, DiscFile
from hairpin.beeb.disc.reader import parse_image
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
