"""The program for circuits beyond a race's limits: its road, its clock and its map."""

import pytest

from hairpin.game.track_checker import closure_fault
from hairpin.game.track_layout import HEIGHT_DIVISOR, LONG_LAYOUT, layout_of, read_values
from hairpin.track.engine.compiled import MAX_SEGMENTS
from support.compiling import track_bytes
from support.race import PLAYER, TICKS_A_SECOND, circuit, long
from support.race_bare import BareRace
from support.road_model import Slot, make_slot

CIRCUITS = ["winding", *long("epic")]


def started(name, **session):
    return BareRace(name, program="LONG", **session)


def head(race):
    def bytes_of(name, size):
        return int.from_bytes(bytes(race.array(name, 2 * size)[::2]), "little")

    return [bytes_of(f"walker{axis}", 3) for axis in "XYZ"] + [bytes_of("walkerHeading", 2)]


@pytest.mark.parametrize("name", CIRCUITS)
def test_its_file_closes_and_needs_more_than_a_byte_to_count(name):
    track = circuit(name)
    assert track.is_trial_only and len(track.sections) > 256 and track.length > MAX_SEGMENTS
    data = track_bytes(track)
    assert layout_of(data) == LONG_LAYOUT
    values = read_values(LONG_LAYOUT, data)
    assert closure_fault(values) is None
    values["sectionTurn"][270] += 1
    assert "does not close" in closure_fault(values)


@pytest.mark.parametrize("name", CIRCUITS)
@pytest.mark.parametrize("routine", ["WalkForward", *long("WalkBack")])
def test_a_walker_follows_the_compiled_line_and_ends_where_it_began(name, routine):
    race = started(name)
    walker, cursors, start = race.symbols["RING_HEAD"], list(race.track.walk()), head(race)
    for _ in range(race.track.length):
        race.call(routine, x=walker)
        x, y, z, heading, _ = cursors[race.segment(walker)]
        assert head(race) == [n % 2**24 for n in (x, y // HEIGHT_DIVISOR, z)] + [heading]
    assert head(race) == start


@pytest.mark.long
@pytest.mark.parametrize("name", ["winding", "epic"])
def test_the_ring_holds_the_models_edges_and_knots_all_the_way_round(name):
    race = started(name)
    track, left = race.track, race.symbols["LEFT_EDGE"]
    cursors = list(track.walk())
    turns = [section.turn for section in track.sections for _ in range(section.size)]
    lines = read_values(LONG_LAYOUT, track_bytes(track))["knotLine"]

    def word(axis, index):
        return race.peek(f"point{axis}Lo", index) | race.peek(f"point{axis}Hi", index) << 8

    for _ in range(track.length):
        race.shift_player(1)
        at, slot = race.segment(), race["playerSlot"]
        edges = [(word("X", slot + side), word("Z", slot + side)) for side in (0, left)]
        wanted = make_slot(cursors[at][:3], cursors[at].heading, turns[at], track.half_width_at(at))
        assert Slot(*edges, word("Y", slot), race.peek("ringHeading", slot)) == wanted
        assert race.peek("ringLine", slot) == lines[at // 4]


def finish_lap(race, hundredths):
    race.poke("lapTime", hundredths & 0xFFFF, size=2)
    race["lapTop"], race["lapsBegun"], race["carLap"] = hundredths >> 16, 1, 2
    race["carProgress"], race["carSpeedHi"] = 0, 100
    race.call("BeginLap")
    return race.peek("sessionBestLap", size=3)


def test_laps_of_more_than_ten_minutes_are_timed_and_compared():
    race = started("winding")
    assert [finish_lap(race, time) for time in (140_000, 150_000, 70_000, 65_535)] == [
        *(140_000, 140_000, 70_000),
        65_534,
    ]
    race.poke("lapTime", 0xFFFC, size=2)
    race.call("KeepTime")
    assert (race["lapTop"], race.peek("lapTime", size=2)) == (1, 0)


@pytest.mark.parametrize(
    ("hundredths", "digits"), [(75_432, "123432"), (359_999, "595999"), (9, "00009")]
)
def test_the_clock_shows_tens_of_minutes(hundredths, digits):
    race = started("winding")
    race.poke("lapTime", hundredths & 0xFFFF, size=2)
    race["lapTop"] = hundredths >> 16
    race.call("ShowLapTime")
    cells = range(race.symbols["CELL_TIME"] - 1, race.symbols["CELL_TIME"] + 7)
    glyphs = (race.peek("textShown", cell) for cell in cells)
    assert "".join(str(glyph) for glyph in glyphs if glyph < 10) == digits


@pytest.mark.long
def test_the_map_never_wraps():
    race = started("epic")
    walker, places = race.symbols["RING_HEAD"], []
    for _ in range(race.track.length):
        race.call("WalkForward", x=walker)
        found = race.call("PlaceOnLongMap", x=walker)
        places.append(
            ((found.a - race["trackMapWest"]) % 256, (race["trackMapNorth"] - found.x) % 256)
        )
    for axis in zip(*places, strict=True):
        assert max(abs(a - b) for a, b in zip(axis, axis[1:] + axis[:1], strict=True)) <= 1
    assert max(max(place) for place in places) * race["trackMapScale"] // 256 in range(28, 40)


@pytest.mark.long
def test_the_autopilot_laps_without_leaving_the_road():
    race = started("winding", mode="DEMO", laps=1)
    for _ in range(600 * TICKS_A_SECOND):
        race.tick()
        assert not race["onGrass"], race.segment(PLAYER)
        if race["lapsBegun"] == 2:
            break
    assert race.peek("sessionBestLap", size=3) not in (0, 0xFFFF)
