"""Acorn DFS disc images."""
