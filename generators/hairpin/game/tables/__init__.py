"""The racer's own tables."""
