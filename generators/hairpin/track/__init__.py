"""The track model, its TOML form, fitting, importers and pictures."""
