"""Bit-exact models of the race's 6502 routines. No I/O."""
