"""Carrying saved games from one image to another, as a rebuild does."""

from hairpin.beeb.disc import disc_image, parse_image
from hairpin.game import carry_over


def keep_saved_games(image, previous):
    """The new image, and then every notice and loss."""
    disc = parse_image(image)[0]
    carried = carry_over.keep_saved_games(disc, parse_image(previous)[0])
    kept = image if carried.disc == disc else disc_image(carried.disc)
    return kept, [*carried.notices, *carried.losses]
