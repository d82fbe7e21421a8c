"""The ghost of a best lap. `race/trial/ghost.asm` describes its bytes."""

GHOST_SPAN = 8
"""Segments for each pair of bytes."""
