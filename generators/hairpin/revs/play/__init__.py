"""Playing the real game in an emulator."""
