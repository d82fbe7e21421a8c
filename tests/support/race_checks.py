"""What must hold at any moment of any race."""

from itertools import accumulate, pairwise

from hairpin.game.roadside import scenery_for
from support.race import CARS, PLAYER, metres

RACE_SORT_TICKS = 16
STORES_TO_A_NAMED_ADDRESS = {0x8C, 0x8D, 0x8E, 0xCE, 0xEE}  # STY, STA, STX, DEC and INC


def check_positions(state):
    """Each car's section, segment in section and segment in lap tell one story."""
    sizes = [section.size for section in state.track.sections]
    starts = [0, *accumulate(sizes)]
    for car in range(state["lastCar"] + 1):
        section, offset = state.peek("objTrackSection", car), state.peek("objSectionSegmt", car)
        assert offset < sizes[section], f"car {car} is past the end of its section"
        assert state.segment(car) == starts[section] + offset, f"car {car} has slipped"


def check_orders(state):
    if not state["lastCar"]:
        return
    track_order, race_order = state.array("trackOrder"), state.array("raceOrder")
    assert sorted(track_order) == sorted(race_order) == list(range(CARS))
    assert track_order[state["playerIndex"]] == race_order[state["playerPlace"]] == PLAYER
    places = [state.place(car) for car in track_order]
    assert places == sorted(places), "the track order is wrong"
    # Between sorts, one car can gain most of a segment a tick on another.
    slack = state["ticks"] % RACE_SORT_TICKS
    for ahead, behind in pairwise(race_order):
        lead = state.raced(ahead) - state.raced(behind)
        # Backing over the line before the first lap has begun does not lose a lap.
        if PLAYER not in (ahead, behind) or state["carLap"] > 0:
            assert lead >= -slack, f"car {behind} is ahead of car {ahead} but placed behind it"


def is_located(state, road):
    """Whether the place that the program has found for the player is where the camera is."""
    if state["onGrass"] or state["crashTimer"]:
        return metres(state.camera - road.point(state.place())) < 45
    found = road.point(state.place(), state["carRacingLine"])
    return metres(state.camera - found) < 2 + state["mph"] / 25


def check_screen(race):
    """The interrupts have built a steady picture: blank sky, one clean skyline, and the rest."""
    symbols, screen = race.symbols, race.screen()
    rows = sum(symbols[name] for name in ("SKY_ROWS", "VIEW_ROWS", "DASH_ROWS"))
    assert screen.shape == (8 * rows, symbols["VIEW_WIDTH"])
    scenery = scenery_for(race.road.track)
    sky, ground = (screen == ".RGYBMCW"[colour] for colour in (scenery.sky, scenery.ground))
    assert sky[: 8 * symbols["SKY_ROWS"]].all(), "memory shows through the sky"
    has_sky, has_grass = (pixels.any(axis=1).nonzero()[0] for pixels in (sky, ground))
    assert has_sky.max() <= has_grass.min(), "the skyline is ragged"
    if has_sky.max() == has_grass.min():  # Both may show in gaps that sprites leave in the horizon
        backdrop = (sky | ground)[has_sky.max()].sum()
        assert backdrop < symbols["VIEW_WIDTH"] / 2, "the skyline is ragged"


def hidden_view(state):
    """The addresses of the view that is about to be drawn."""
    start = state.symbols["VIEW_1" if state["viewBase"] else "VIEW_0"]
    return range(start, start + state.symbols["VIEW_BYTES"])


def check_painting(race, state):
    """Let the emulator paint by differences, and py65 paint the same frame on a blank view.

    `state` must be fresh from `race.state()`, and is used up.
    """
    symbols, view = state.symbols, hidden_view(state)
    shown = symbols["VIEW_0"] + symbols["VIEW_1"] - view.start
    shown_before = bytes(state.memory[shown : shown + len(view)])
    race.run_to("RaceLoop")
    assert race.bbc.peek(shown, len(view)) == shown_before, "the view on show was drawn on"
    painted = race.bbc.peek(view.start, len(view))

    state.call("EraseSprites")
    for line in range(symbols["VIEW_LINES"]):
        state.call("ClearLine", x=state["viewBase"] + line)
    state.load(view.start, bytes([symbols["INK_BACKDROP"]]) * len(view))
    state["oldSkyline"] = skyline = state["newSkyline"]  # And the horizon has no height
    state["oldFacing"] = 0xFF
    foot = (state["storeBias"] + 3 * skyline) % 256
    state.load(state.peek("horizonTops", size=2), [foot] * symbols["COLUMNS"])
    state.call("PaintRoad")
    state.call("DrawSprites")
    stale = [offset for offset, byte in enumerate(painted) if byte != state.memory[view[offset]]]
    cells = [(offset % 320 // 8, 79 - offset // 320 * 8 - offset % 8) for offset in stale]
    assert not cells, f"stale bytes at these columns and lines: {cells}"


class WriteGuard:
    """Watches the memory that a race must leave alone: its own code, the track and others' RAM.

    The code may alter itself only with an instruction that names its target outright, or by
    planting an RTS among the column stores or aiming them at a view.
    """

    def __init__(self, race):
        self._bbc = race.bbc
        symbols = race.symbols
        self._code = range(symbols["RACE_ADDRESS"], symbols["DASHBOARD"])
        track = symbols["TRACK_ADDRESS"]
        self._guarded = {
            *range(0x00FD, 0x0100),
            *range(0x0200, 0x0400),
            *range(symbols["RESIDENT_START"], symbols["RESIDENT_END"]),
            *range(symbols["NMI_ROUTINE"], self._code.stop),
            *range(symbols["TRACK_KEPT"], track + symbols["TRACK_SIZE"]),
            *range(0x8000, 0xFE00),
        }
        self._guarded -= {
            symbols["sessionMute"],
            *range(symbols["sessionOrder"], symbols["SESSION_END"]),
        }
        self._guarded -= set(range(symbols["timings"], symbols["fastestCar"] + 1))
        stores = symbols["lineStores"]
        for start in range(stores, symbols["lineStoresEnd"], 256):
            end = start + 3 * symbols["VIEW_LINES"]
            self._guarded -= {*range(start, end, 3), *range(start + 2, end, 3)}
        self._watch()
        # A watch keeps only so many records, so learn the busy places before they can hide others.
        for _ in range(10):
            race.run(0.04)
            self.check()

    def check(self):
        patches = {(write.address, write.pc) for write in self._bbc.writes()}
        for address, pc in patches:
            is_named = (
                self._bbc.byte(pc) in STORES_TO_A_NAMED_ADDRESS
                and self._bbc.word(pc + 1) == address
            )
            assert is_named and address in self._code, f"&{pc:04X} wrote to &{address:04X}"
        if patches:
            self._guarded -= {address for address, _ in patches}
            self._watch()

    def _watch(self):
        starts = sorted(address for address in self._guarded if address - 1 not in self._guarded)
        ends = sorted(address for address in self._guarded if address + 1 not in self._guarded)
        self._bbc.watch_writes(range(a, b + 1) for a, b in zip(starts, ends, strict=True))
