"""A cross-assembly build system, track toolkit and 3D racer for the BBC Micro."""
