"""The engine's maths routines, assembled on their own and called on a bare 6502."""

from typing import NamedTuple

from hairpin.beeb.emulator.cpu import Cpu
from hairpin.build.assemble import Program, build_program
from hairpin.build.settings import BuildSettings
from hairpin.game.models.accuracy import Offsets
from hairpin.game.models.fixed_point import Projected


class ProjectionRun(NamedTuple):
    """The result of projecting a point, and the cycles that each of the two routines took."""

    result: Projected
    project_cycles: int
    scale_cycles: int


def assemble_routines(projection: str, settings: BuildSettings, code_offset: int = 0) -> Program:
    """Assemble the maths alone, with its code starting `code_offset` bytes into a page."""
    context = {"projection": projection, "code_offset": code_offset}
    return build_program("maths/bench.asm", context, settings, name=f"maths-{projection}")


def load_program(program: Program) -> Cpu:
    """A processor with the program's files in memory, and junk everywhere else."""
    cpu = Cpu(program.symbols, fill=0xA5)
    for file in program.files.values():
        cpu.load(file.load, file.data)
    return cpu


def run_projection(
    cpu: Cpu, offsets: Offsets, camera: Offsets = (0, 0, 0), index: int = 0
) -> ProjectionRun:
    """Put a point at `offsets` from the camera, and call ProjectPoint and then PointScale."""
    for axis, offset, origin in zip("XYZ", offsets, camera, strict=True):
        cpu.poke(f"camera{axis}", origin, size=2)
        cpu.poke(f"point{axis}Lo", origin + offset, index)
        cpu.poke(f"point{axis}Hi", origin + offset >> 8, index)
    project_cycles = cpu.call("ProjectPoint", x=index).cycles
    scale_cycles = cpu.call("PointScale", x=cpu.x).cycles
    result = Projected(
        cpu.peek("yaw", size=2), cpu.peek("pitch", signed=True), cpu.peek("scale", size=2)
    )
    return ProjectionRun(result, project_cycles, scale_cycles)
