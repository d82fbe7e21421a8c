"""Arithmetic routines for the 6502, each with its tables and at several sizes.

`operations` says what each must compute, and `variants` declares the templates in `asm/routines/`
that do so. `source` emits one, `running` runs it on a bare 6502, and `figures` holds what those
runs measured.
"""
