"""Angles, exact reference maths and bit-exact models of the 6502 routines. No I/O."""
