"""Measuring routines, frame rates and build times."""
