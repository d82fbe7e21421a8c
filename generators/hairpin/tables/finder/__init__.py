"""Finding tables in a binary with no hints, and naming their formulas.

`scan` looks for smooth runs of bytes, words and split words. `curves` fits each family to a run
by least squares, and follows it as far as it holds. `naming` then looks for the simplest
constants, from `constants`, that give exactly the stored entries. `search` drives them.
"""
