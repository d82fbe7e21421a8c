"""The racing line, its speeds, and what stands beside it."""
