"""A track in the game's own integers."""
