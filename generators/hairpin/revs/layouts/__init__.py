"""The ways that a Revs track file can hold a road."""
