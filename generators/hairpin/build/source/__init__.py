"""Templates to plain beebasm source."""
