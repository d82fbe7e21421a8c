"""An assembler for beebasm 1.11's language.

`source` splits each file into statements. `statements` parses each distinct one, the first time
it is reached, into a closure over a `State`; `passes` runs them. docs/assembler.md has a map.
"""
