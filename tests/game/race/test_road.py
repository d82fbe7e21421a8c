"""Making the road, and going between track and world: the 6502, its model, and exact geometry."""

import random
from functools import cache

import pytest

from hairpin.game.models import projection
from hairpin.game.track_layout import HEIGHT_DIVISOR
from hairpin.track.units import HEIGHT_UNITS_PER_METRE
from support.race import PLAYER, ExactRoad, circuit, long, metres
from support.race_bare import BareRace
from support.road_model import Slot, locate, make_slot, place_on_track

SMALL_CIRCUITS = ["narrowest", "widest", "steepest", "waisted"]
LONG_CIRCUITS = long("runway", "silverstone")
WALKER_FIELDS = {"walkerX": 3, "walkerY": 3, "walkerZ": 3, "walkerHeading": 2, "walkerSlope": 2}


def head_walker(race):
    """The two walkers' bytes alternate, the head's first."""
    return [bytes(race.array(name, 2 * size)[::2]) for name, size in WALKER_FIELDS.items()]


def as_walker(cursor):
    sizes = WALKER_FIELDS.values()
    cursor = cursor._replace(y=cursor.y // HEIGHT_DIVISOR, slope=cursor.slope // HEIGHT_DIVISOR)
    return [(n % 256**size).to_bytes(size, "little") for n, size in zip(cursor, sizes, strict=True)]


def ring_point(race, axes, index):
    return tuple(
        race.peek(f"point{axis}Lo", index) | race.peek(f"point{axis}Hi", index) << 8
        for axis in axes
    )


def ring_slot(race, ahead):
    index = (race["playerSlot"] + ahead) % race.symbols["RING_SLOTS"]
    right, left = (ring_point(race, "XZ", index + edge) for edge in (0, race.symbols["LEFT_EDGE"]))
    return Slot(right, left, *ring_point(race, "Y", index), race.peek("ringHeading", index))


@cache
def model_slots(name):
    """A function from any segment number to its slot."""
    track = circuit(name)
    turns = [section.turn for section in track.sections for _ in range(section.size)]
    slots = [
        make_slot(at[:3], at.heading, turn, track.half_width_at(segment))
        for segment, (at, turn) in enumerate(zip(track.walk(), turns, strict=False))
    ]
    return lambda segment: slots[segment % len(slots)]


def walk(race, routine, segments):
    head = race.symbols["RING_HEAD"]
    for _ in range(segments):
        race.call(routine, x=head)
        yield race.segment(head)


@pytest.mark.parametrize("name", [*SMALL_CIRCUITS, *LONG_CIRCUITS])
@pytest.mark.parametrize("routine", ["WalkForward", "WalkBack"])
def test_a_walker_visits_the_compiled_centre_line_and_ends_where_it_began(name, routine):
    race = BareRace(name)
    cursors, start = list(race.track.walk()), head_walker(race)
    for segment in walk(race, routine, race.track.length):
        assert head_walker(race) == as_walker(cursors[segment]), segment
    assert head_walker(race) == start


@pytest.mark.long
@pytest.mark.parametrize("routine", ["WalkForward", "WalkBack"])
def test_nothing_drifts_in_100_laps(routine):
    race = BareRace("steepest")
    start = head_walker(race)
    assert len(set(walk(race, routine, 100 * race.track.length))) == race.track.length
    assert head_walker(race) == start


@pytest.mark.parametrize("name", ["widest", "steepest", "waisted", *LONG_CIRCUITS])
@pytest.mark.parametrize("way", [1, -1])
def test_the_ring_holds_the_models_edges_whichever_way_it_slides(name, way):
    race, slots = BareRace(name), model_slots(name)
    span = race.symbols["RING_SPAN"]
    for _ in range(race.track.length):
        race.shift_player(way)
        for ahead in (race["segmentsAhead"] - span, 0, race["segmentsAhead"]):
            assert ring_slot(race, ahead) == slots(race.segment() + ahead)


@pytest.mark.parametrize("name", [*SMALL_CIRCUITS, *LONG_CIRCUITS])
def test_the_6502_places_cars_as_the_model_does(name):
    race, slots, chance = BareRace(name), model_slots(name), random.Random(5)
    for _ in range(race.track.length):
        race.shift_player(1)
        ahead, progress, line = chance.randrange(50), *chance.randbytes(2)
        race["placeSlot"] = (race["playerSlot"] + ahead) % race.symbols["RING_SLOTS"]
        race["placeProgress"], race["placeLine"] = progress, line
        race.call("PlaceOnTrack")
        segment = race.segment() + ahead
        expected = place_on_track(slots(segment), slots(segment + 1), progress, line)
        assert ring_point(race, "XYZ", race.x) == expected


def random_places(name, count, lines):
    chance = random.Random(6)
    length = circuit(name).length
    return [(chance.randrange(256 * length) / 256, chance.choice(lines)) for _ in range(count)]


@pytest.mark.parametrize("name", [*SMALL_CIRCUITS, "oval"])
def test_the_model_places_cars_where_geometry_does(name):
    road, slots = ExactRoad(circuit(name)), model_slots(name)
    errors = []
    for place, line in random_places(name, 2000, range(256)):
        segment, progress = divmod(round(256 * place), 256)
        x, y, z = place_on_track(slots(segment), slots(segment + 1), progress, line)
        errors.append(metres(complex(x, z) - road.point(place, line)))
        rise = (y - road.height(place) + 0x8000) % 0x10000 - 0x8000
        assert abs(rise) < 0.01 * HEIGHT_UNITS_PER_METRE
    assert sum(errors) / len(errors) < 0.1
    assert max(errors) < 0.3


def locate_by_model(race, name, camera, guess, from_left, method="fast"):
    return locate(
        (round(camera.real), round(camera.imag)),
        guess,
        model_slots(name),
        from_left=from_left,
        half_width_at=lambda segment: race.track.half_width_at(segment % race.track.length),
        project=projection.model(method),
    )


@pytest.mark.parametrize(
    ("name", "method"),
    [("narrowest", "fast"), ("widest", "fast"), ("steepest", "classic"), ("waisted", "fast")],
)
def test_the_6502_locates_the_player_as_the_model_does(name, method):
    race, chance = BareRace(name, projection=method), random.Random(7)
    while race["carLap"] < 2:
        guess, from_left = race.segment(), chance.random() < 0.5
        camera = race.road.point(guess + chance.uniform(-2, 5), chance.randint(-200, 456))
        race.poke("cameraX", round(camera.real), size=2)
        race.poke("cameraZ", round(camera.imag), size=2)
        race["carRacingLine"] = 200 if from_left else 50
        race.call("LocatePlayer")
        segment, progress, line = locate_by_model(race, name, camera, guess, from_left, method)
        assert race.segment(PLAYER) == segment % race.track.length
        assert race["carProgress"] == progress
        assert race.peek("playerLine", size=2, signed=True) == line
        assert race["carRacingLine"] == min(max(line, 0), 255)
        assert bool(race["onGrass"]) == (abs(line - 127.5) > 128 + race.symbols["KERB_LINES"])
        for _ in range(2):
            race.call("AdvanceRing")


@pytest.mark.parametrize(
    ("name", "worst"),
    [("oval", 0.5), ("steepest", 0.5), ("narrowest", 1.5), ("widest", 1.5), ("waisted", 1.5)],
)
@pytest.mark.parametrize("method", ["fast", "classic"])
def test_the_model_finds_a_point_on_the_road_again(name, worst, method):
    """In metres. A segment is far from square where one of the tightest bends meets another."""
    race, chance = BareRace(name), random.Random(8)
    errors = []
    for place, line in random_places(name, 1000, range(256)):
        camera, guess = race.road.point(place, line), int(place) + chance.randint(-1, 1)
        found = locate_by_model(race, name, camera, guess, line >= 128, method)
        errors.append(
            metres(race.road.point(found.segment + found.progress / 256, found.line) - camera)
        )
    assert sum(errors) / len(errors) < 0.2
    assert max(errors) < worst
