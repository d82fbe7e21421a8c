"""A cross-assembly build system, track toolkit and 3D racer for the BBC Micro."""

__version__ = "0.1.0"
