"""The hook's 6502 code, run in py65 with none of the game present."""

from dataclasses import replace

import numpy as np
import pytest
from py65.devices.mpu6502 import MPU

from hairpin.revs.layouts import hook_tables, track_file
from hairpin.revs.road import RevsRoad
from support.revs import compiled, file_of, track_file_of

RETURN = 0xFF00
GAME_ROUTINES = FETCH_STEP, FIND_PLAYER, TEST_POINT, DRAW_ROAD = 0x1442, 0x125A, 0x1933, 0x1A20
BEFORE_STEP, AFTER_SEGMENT, MAP_EDGE, BEFORE_DRAWING = 0x1335, 0x13D3, 0x1946, 0x171F
SECTION_POINT, SEGMENT_POINT, FIND_LINE = 0x237F, 0x23FC, 0x2285
SIDE_BAR, HORIZON_BAR = 0x247F, 0x2613
SCAN_COUNT, HORIZON_LINE, HORIZON_POINT, POINT_LINE = 0x42, 0x1F, 0x51, 0x8D
EDGE_YAWS = 0x5E90
EDGE_LINES = 0x5F20


class Hooked:
    """A 6502 on which a track file's installer has run."""

    def __init__(self, data):
        self.cpu = MPU()
        self.memory = self.cpu.memory
        start = track_file.RUN_ADDRESS
        self.memory[start : start + track_file.BODY_BYTES] = data[: track_file.BODY_BYTES]
        self.run(start + track_file.HOOK)

    def run(self, address):
        """Run until the code returns or goes back into the game, and say which."""
        self.cpu.sp = 0xFF
        self.cpu.stPushWord(RETURN - 1)
        self.cpu.pc = address
        for _ in range(20_000):
            if self.cpu.pc in (RETURN, *GAME_ROUTINES):
                assert self.cpu.sp == (0xFF if self.cpu.pc == RETURN else 0xFD)
                return self.cpu.pc
            self.cpu.step()
        raise AssertionError("the hook never finished")

    def follow(self, instruction):
        """Run whatever the installer pointed one of the game's instructions at."""
        return self.run(self.cpu.WordAt(instruction + 1))

    def build_segment(self, road, segment, backwards):
        section = road.section_of(segment)
        self.memory[0x06FF], self.memory[0x0897] = 8 * section, segment - int(road.firsts[section])
        self.memory[0x08FF], self.memory[0x08E7] = divmod(
            (segment - road.start_line) % road.length, 256
        )
        self.memory[0x25] = 0x80 if backwards else 0
        assert self.follow(BEFORE_STEP) == FETCH_STEP
        assert self.cpu.y == self.memory[0x02]
        self.memory[0x700 + 57] = self.cpu.y
        self.memory[0x24] = 57
        assert self.follow(AFTER_SEGMENT) == FIND_PLAYER
        return self.memory[0x700 + 57]

    def vector(self, slot):
        values = [self.memory[track_file.RUN_ADDRESS + p + slot] for p in track_file.VECTOR_PAGES]
        return [value - 256 * (value > 127) for value in values]


def hooked(name):
    track = compiled(name)
    return track.road, Hooked(track_file_of(name))


@pytest.mark.parametrize(("name", "backwards"), [("sweepers", False), ("hairpins", True)])
def test_every_vector_of_a_lap_matches_the_model(name, backwards):
    road, machine = hooked(name)
    for segment in range(road.length)[:: -1 if backwards else 1]:
        slot = machine.build_segment(road, segment, backwards)
        assert machine.vector(slot) == road.vectors[segment].tolist(), segment


def test_the_ring_keeps_the_last_forty_vectors_whichever_way_the_car_went():
    road, machine = hooked("sweepers")
    visits = [(s, False) for s in range(100, 160)] + [(s, True) for s in range(158, 140, -1)]
    slots = [machine.build_segment(road, *visit) for visit in visits]
    assert sorted(slots[-40:]) == list(range(40))
    for (segment, _), slot in zip(visits[-40:], slots[-40:], strict=True):
        assert machine.vector(slot) == road.vectors[segment].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_random_full_tables_match_the_model(seed):
    random = np.random.default_rng(seed)
    piece_sizes = random.integers(1, 60, hook_tables.MAX_PIECES)
    piece_sizes[:2] = 207, 1
    cuts = [0, *range(1, 25, 2), *range(25, 72, 3), 71]
    sizes = tuple(np.add.reduceat(piece_sizes, cuts).tolist())
    assert len(sizes) == hook_tables.MAX_SECTIONS
    tables = hook_tables.HookTables(
        section_headings=random.integers(0, 0x10000, len(sizes)),
        piece_sizes=piece_sizes,
        piece_turns=random.integers(-6000, 6000, len(piece_sizes)),
        sines=hook_tables.sine_table(7686),
        width_factor=int(random.integers(132, 256)),
        slopes=random.integers(-100, 101, hook_tables.MAX_SLOPES),
        slope_shift=hook_tables.slope_shift(sum(sizes)),
    )
    road = RevsRoad.joined(np.zeros(3, int), sizes, tables.vectors(sizes, 77), 77)
    contents = compiled("sweepers").contents
    contents = replace(
        contents,
        place_names=(),
        road=road,
        driving=contents.driving[:1] * 30,
        dressing=contents.dressing[:1] * 30,
    )
    machine = Hooked(file_of(contents, tables))
    for segment in [*road.firsts, *(road.firsts - 1), *random.integers(0, road.length, 150)]:
        slot = machine.build_segment(road, int(segment) % road.length, False)
        assert machine.vector(slot) == road.vectors[segment].tolist()


def test_steps_average_to_the_true_direction_along_a_straight():
    for heading in range(0, 0x10000, 997):
        tables = hook_tables.HookTables(
            *(np.array([value]) for value in (heading, 200, 0)),
            hook_tables.sine_table(7680), 188, np.zeros(121, int), 5,
        )  # fmt: skip
        travelled = tables.vectors((200,), 0)[:, 0:3:2].sum(axis=0)
        angle = heading * 2 * np.pi / 0x10000
        assert np.abs(travelled - 200 * 120 * np.array([np.sin(angle), np.cos(angle)])).max() < 8


def project(scanned, line, *, too_steep=False, call=SEGMENT_POINT):
    """Project a point, with a stand-in for the game's routine that gives this answer."""
    _, machine = hooked("hairpins")
    stand_in = [0xA9, line % 256, 0x85, POINT_LINE, 0x38 if too_steep else 0x18, 0x60]
    machine.memory[FIND_LINE : FIND_LINE + len(stand_in)] = stand_in
    machine.memory[SCAN_COUNT], machine.cpu.x = scanned, 57
    assert machine.follow(call) == RETURN
    assert machine.cpu.x == 57
    is_seen = not machine.cpu.p & (machine.cpu.CARRY | machine.cpu.NEGATIVE)
    return machine.memory, machine.memory[POINT_LINE] if is_seen else None


@pytest.mark.parametrize(("scanned", "bars"), [(0, [255, 255]), (9, [255, 255]), (10, [20, 0])])
def test_only_a_near_point_ends_the_scan_and_only_a_far_one_is_the_horizon(scanned, bars):
    memory, _ = project(scanned, 50)
    assert [memory[SIDE_BAR], memory[HORIZON_BAR]] == bars


@pytest.mark.parametrize("call", [SECTION_POINT, SEGMENT_POINT])
@pytest.mark.parametrize(("line", "held"), [(-90, 24), (-1, 24), (3, 24), (50, 50), (80, 78)])
def test_a_far_point_above_or_below_the_screen_is_held_on_it(call, line, held):
    assert project(0, line, call=call)[1] == held
    assert project(5, line, too_steep=True, call=call)[1] == 24


def test_a_near_point_is_left_to_the_game():
    assert [project(12, line)[1] for line in (-1, 3, 90)] == [None, 3, 90]
    assert project(12, 50, too_steep=True)[1] is None


@pytest.mark.parametrize("first", [10, 50])
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([70, 52, 50, 58, 55, 40, 75], [70, 59, 59, 58, 55, 40, 75]),
        ([60, 59, 59, 50, 30, 20, 2], [60, 59, 59, 50, 30, 20, 2]),
    ],
)
def test_points_behind_a_crest_are_lifted_and_no_others(first, lines, expected):
    _, machine = hooked("sweepers")
    start = EDGE_LINES + first
    machine.memory[start : start + len(lines)] = lines
    machine.cpu.x = first
    assert machine.follow(MAP_EDGE) == TEST_POINT
    assert machine.cpu.x == first
    assert machine.memory[start - 1 : start + len(lines) + 1] == [0, *expected, 0]


@pytest.mark.parametrize("yaws", [(-9, -3), (70, 66), (-66, -70)], ids=["swapped", "right", "left"])
@pytest.mark.parametrize(
    ("turned", "horizon"), [((), (6, 70)), ((6, 7, 8), (10, 57)), ((15,), (6, 70))]
)
def test_drawing_starts_at_the_highest_point_before_the_road_turns_back(yaws, turned, horizon):
    _, machine = hooked("hairpins")
    machine.memory[HORIZON_POINT], machine.memory[HORIZON_LINE] = 6, 70
    for point, line in enumerate([70, 66, 62, 55, 57, 54, 52, 50, 48, 45], 6):
        right, left = yaws if point in turned else (4, -4)
        machine.memory[EDGE_YAWS + point], machine.memory[EDGE_YAWS + 40 + point] = (
            right % 256,
            left % 256,
        )
        machine.memory[EDGE_LINES + point] = machine.memory[EDGE_LINES + 40 + point] = line
    assert machine.follow(BEFORE_DRAWING) == DRAW_ROAD
    assert (machine.memory[HORIZON_POINT], machine.memory[HORIZON_LINE]) == horizon
