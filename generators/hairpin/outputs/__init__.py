"""The one rule for replacing a file, which every command but `asm` keeps.

A command replaces its own earlier output unasked. It replaces one of its sources, or a file
that it did not make or that has been edited since, only with `--force`.
"""
