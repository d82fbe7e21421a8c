"""A track's TOML, in and out."""
