"""Maths that gives the same bits on every platform."""
