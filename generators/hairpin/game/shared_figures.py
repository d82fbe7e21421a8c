"""The figures in `asm/common/figures.toml`, which the 6502 source works with too."""

from hairpin.locations import shared_figures

MAX_PITCH = shared_figures()["MAX_PITCH"]
AXIS_OCTAVES = shared_figures()["AXIS_OCTAVES"]
NO_DISTANCE = shared_figures()["NO_DISTANCE"]

CAR_COUNT = shared_figures()["CAR_COUNT"]
NO_TIME = shared_figures()["NO_TIME"]
