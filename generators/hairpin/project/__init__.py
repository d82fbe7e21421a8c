"""Project files, the cache, watching and benchmarks."""
