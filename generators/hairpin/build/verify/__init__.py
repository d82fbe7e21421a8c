"""Checking a finished disc or binary: against what its build recorded, or else by searching."""
