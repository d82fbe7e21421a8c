"""Table generators, and checking tables against exact maths."""
