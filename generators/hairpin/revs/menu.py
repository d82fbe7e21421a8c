"""The names and limits of a disc of Revs tracks."""

DEFAULT_TITLE = "REVS TRACKS"
MAX_TRACKS = 20
"""As many as the menu has lines for."""
GAME_FILE = "REVS2"
LOADER_FILE = "MENU"
