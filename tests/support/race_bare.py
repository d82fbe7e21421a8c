"""The race program in py65, playing ticks of the real main loop without drawing them."""

from functools import cache
from itertools import accumulate

from support.compiling import track_bytes
from support.position_model import Position
from support.race import (
    CARS,
    PLAYER,
    TICKS_A_SECOND,
    ExactRoad,
    RaceState,
    Session,
    circuit,
    race_program,
)

RTS, JMP, CLC, SEC = 0x60, 0x4C, 0x18, 0x38
UNSET = 0xA5


def position_at(sizes, segment, progress=0, lap=1):
    """Worked out afresh, not by stepping."""
    starts = [0, *accumulate(sizes)]
    section = max(index for index, start in enumerate(starts) if start <= segment)
    return Position(lap, segment, progress, section, segment - starts[section])


def position_bytes(position):
    """A car's entry in each of the arrays that hold its position."""
    return {
        "carLap": position.lap,
        "objectSegmentLo": position.segment & 0xFF,
        "objectSegmentHi": position.segment >> 8,
        "carProgress": position.progress,
        "objTrackSection": position.section,
        "objSectionSegmt": position.section_segment,
    }


@cache
def _started(name, session, projection, file, overrides):
    program = race_program(projection, program=file, overrides=overrides)
    cpu = RaceState(program.symbols, circuit(name))
    cpu.load("RACE_ADDRESS", program.files[file].data)
    cpu.load("TRACK_START", track_bytes(cpu.track))
    for address, data in session.stores(program.symbols):
        cpu.load(address, data)
    # There is no screen to wait for, and tests work the wheel and pedals themselves.
    for routine in ("OpenViews", "ReadDrivingKeys"):
        cpu.poke(routine, RTS)
    cpu.poke("SYSTEM_VIA", 0, cpu.symbols["VIA_IFR"])
    cpu.call("StartRace", limit=20_000_000)
    if session.mode != "DEMO":  # The autopilot may have taken its place.
        cpu.load("ScanKeys", bytes([SEC, RTS]))  # Y is not down.
    cpu.load("keysDown", bytes(2))
    cpu.poke("phaseEdges", JMP)
    cpu.poke("phaseEdges", cpu.symbols["AimCamera"], 1, size=2)
    return cpu.memory


class BareRace(RaceState):
    """A session that has just been set up, with the lights out unless `lights` is set."""

    def __init__(
        self,
        name="oval",
        *,
        projection="fast",
        program="RACE",
        overrides=None,
        lights=False,
        **session,
    ):
        built = race_program(projection, program=program, overrides=overrides)
        super().__init__(built.symbols, circuit(name))
        self.memory[:] = _started(name, Session(**session), projection, program, overrides)
        self.code = built.files[program].data
        self.road = ExactRoad(self.track)
        self.sizes = [section.size for section in self.track.sections]
        if not lights:
            self["countdown"] = 0

    def __setitem__(self, name, value):
        self.poke(name, value)

    @property
    def ended(self):
        return self["sessionOutcome"] != UNSET

    def tick(self):
        self["fieldsOwed"] = self.symbols["TICK_FIELDS"]
        self.call("RaceLoop", limit=20_000_000)  # The last tick plays the rivals to the finish.

    def work(self, *, throttle=0, brake=0, steering=0):
        self["throttle"], self["brake"], self["steering"] = throttle, brake, steering

    def play(self, seconds, **controls):
        """Yield after each tick with these controls held."""
        self.work(**controls)
        for tick in range(round(seconds * TICKS_A_SECOND)):
            self.tick()
            yield tick

    def run(self, seconds, **controls):
        for _ in self.play(seconds, **controls):
            pass

    def run_physics(self, seconds, **controls):
        """Move the player's car alone, on an endless plain with the surface it now has."""
        self.work(**controls)
        for _ in range(round(seconds * TICKS_A_SECOND)):
            self.call("DrivePlayer")

    def position(self, car):
        names = ("carLap", "carProgress", "objTrackSection", "objSectionSegmt")
        lap, *within = (self.peek(name, car) for name in names)
        return Position(lap, self.segment(car), *within)

    def set_position(self, car, position):
        for name, value in position_bytes(position).items():
            self.poke(name, value, car)

    def set_speed(self, mph):
        self.poke("forwardSpeed", round(128 * mph), size=2)
        self["mph"], self["carSpeedHi"] = abs(mph), max(-mph if self["backwards"] else mph, 0)
        ratios = self.array("gearRatio", 6)
        gears = [gear for gear in range(1, 6) if mph * ratios[gear] < 32 * 240]
        self["gear"] = 0 if mph < 0 else min(gears, default=5)

    def shift_player(self, way):
        """Move the player's place, though not the camera, a segment, and the ring with it."""
        self["segmentsAhead"] -= way
        self.call("ShiftPlayer", a=way & 0xFF)
        self.call("StepForward" if way > 0 else "StepBack", x=PLAYER)
        self.call("AdvanceRing")

    def put_player(self, segment, line=128, mph=0, *, backwards=False):
        """Carry the player forwards to the middle of a segment."""
        while self.segment() != segment:
            self.shift_player(1)
        self["lapsBegun"], self["carProgress"] = self["carLap"], 128
        self.call("PlacePlayer", a=line)
        self.poke("heading", round(self.road.heading(segment)) + 0x8000 * backwards, size=2)
        self.call("LocatePlayer")
        for _ in range(self.symbols["RING_SPAN"]):
            self.call("AdvanceRing")
        for _ in range(16):
            self.call("AimCamera")
        self.set_speed(mph)

    def put_rival(self, car, place, line=128, mph=0, lap=1):
        segment, progress = divmod(round(256 * place), 256)
        self.set_position(car, position_at(self.sizes, segment, progress, lap))
        self.poke("carRacingLine", line, car)
        self.poke("carSpeedHi", mph, car)
        self.poke("carDrift", 0, car)
        self.call("SortTrackOrder")
        self.call("SortRaceOrder")

    def park_rivals(self, first_segment):
        """Stand the whole field in a row, out of the way."""
        for car in range(1, CARS):
            self.poke("sessionPace", 0, car)
            self.put_rival(car, first_segment + car)
