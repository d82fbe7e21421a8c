"""Inventing circuits. The same seed and options give the same track on every platform."""
