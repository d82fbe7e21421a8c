"""The directives, grouped by what they act on. Each module has a table of its parsers."""
