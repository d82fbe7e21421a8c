"""The one rule for replacing a file, which every command but `asm` keeps.

A file is Hairpin's only if the journal has its digest, and then it is replaced unasked. Any other
needs `--force`, and is first copied to a folder called `NAME-rescued`.
"""
