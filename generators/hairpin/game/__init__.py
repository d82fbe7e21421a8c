"""Hairpin's own racer: tracks in, disc out."""
