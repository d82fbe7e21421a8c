"""Fitting a closed run of straights and arcs to a line of points."""
