"""Pictures and packed data, made from a project's files."""
