"""The build system: from a project to a verified disc. It knows nothing of tracks or the game."""
