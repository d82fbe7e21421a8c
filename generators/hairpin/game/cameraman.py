"""The driver's view of any place on a lap, drawn by the race program itself."""

from PIL import Image

from hairpin.beeb.disc import DiscFile
from hairpin.beeb.emulator.machine import FIELD, Machine
from hairpin.build.assemble import Program
from hairpin.game.practice import start_practice

_IRQ1V = 0x0204
_SEI, _JMP, _RTI = 0x78, 0x4C, 0x40
_RESET_STACK = bytes([0xA2, 0xFF, 0x9A])  # LDX #&FF : TXS
_SETTLING = 16 * FIELD
"""Long enough for both screens to be drawn, with all their scenery, and the dashboard too."""


class Cameraman:
    """Stands in for the front end, under the contract in common/session.asm.

    It puts the race program and a track straight into memory, which saves the five seconds that
    the machine would spend on its disc. So one machine can show any number of tracks.
    """

    def __init__(self, bbc: Machine) -> None:
        self._bbc = bbc
        self._has_started = False

    def picture(
        self, race: Program, track: DiscFile, segment: int, *, raw: bool = False
    ) -> Image.Image:
        """The screen, with the car standing on the racing line of a track."""
        bbc, symbols = self._bbc, race.symbols
        code = bytes([_SEI]) + _RESET_STACK + _jump(symbols["StartRace"])
        launch = symbols["RESIDENT_END"] - len(code)
        bbc.poke(launch, code)
        if not self._has_started:  # The OS comes here at its next interrupt, and never runs again
            bbc.poke(_IRQ1V, launch.to_bytes(2, "little"))
            self._has_started = True
        bbc.run_to(launch)
        (program,) = race.files.values()
        bbc.poke(symbols["RACE_ADDRESS"] - 1, bytes([_RTI]) + program.data)
        bbc.poke(track.load & 0xFFFF, track.data)
        bbc.poke(symbols["sessionMode"], bytes(symbols["SESSION_END"] - symbols["sessionMode"]))
        bbc.poke(symbols["sessionScenery"], b"\xff")
        bbc.poke(symbols["sessionLaps"], bytes([1]))
        bbc.poke(symbols["sessionRecord"], symbols["NO_TIME"].to_bytes(2, "little"))
        bbc.poke(symbols["sessionOrder"], bytes(range(symbols["CAR_COUNT"])))
        start_practice(bbc, symbols, segment)
        bbc.run(_SETTLING)
        picture = bbc.screenshot(raw=raw)
        bbc.run_to(symbols["phaseEdges"])  # Clear of the instructions that are about to change
        bbc.poke(symbols["RaceLoop"], bytes([_SEI]) + _jump(launch))
        return picture


def _jump(address: int) -> bytes:
    return bytes([_JMP]) + address.to_bytes(2, "little")
