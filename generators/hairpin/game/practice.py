"""Starting the race program alone, at a chosen place on the lap."""

from collections.abc import Mapping

from hairpin.beeb.emulator.machine import Machine


def start_practice(bbc: Machine, symbols: Mapping[str, int], segment: int) -> None:
    """Turn the race that a demo disc is loading into practice from a segment of the lap.

    This returns at the top of the main loop, before the first picture. The car stands on the
    racing line in the middle of the segment, and `symbols` are the race program's.
    """
    bbc.run_to(symbols["StartRace"])
    bbc.poke(symbols["sessionMode"], bytes([symbols["MODE_PRACTICE"]]))
    bbc.poke(symbols["practiceStart"], segment.to_bytes(2, "little"))
    bbc.run_to(symbols["RaceLoop"])
