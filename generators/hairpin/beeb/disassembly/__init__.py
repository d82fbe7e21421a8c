"""From bytes back to source."""
