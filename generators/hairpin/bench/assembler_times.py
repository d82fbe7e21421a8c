"""How long each assembler takes over one source, as a whole process."""

from pathlib import Path

from hairpin.beeb.assembler.beebasm import find_beebasm
from hairpin.bench.build_times import BuildTime, median_time, timed
from hairpin.build.project import HAIRPIN
from hairpin.build.settings import BuildSettings
from hairpin.game.race import build_race


def measure_assemblers(
    source: Path | None, settings: BuildSettings, rounds: int
) -> list[BuildTime]:
    """Time `hairpin asm`, and beebasm if there is one, turn about.

    A given source is assembled in the working directory, where it saves its files as usual.
    Without one, it is the race program.
    """
    folder = Path()
    if source is None:
        folder = settings.build_folder / build_race("fast", settings).name
        source = Path("race", "main.asm")
    commands = {"hairpin asm": [*HAIRPIN, "asm"]}
    if beebasm := find_beebasm():
        commands["beebasm"] = [beebasm]
    runs = [
        [timed([*command, "-i", str(source)], folder) for command in commands.values()]
        for _ in range(rounds)
    ]
    return list(map(median_time, commands, zip(*runs, strict=True)))
