"""Each thing that belongs on the screen is drawn there, by the real main loop in py65."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from hairpin.game.graphics.scenery import KINDS
from hairpin.track.model import Overrides, Roadside
from support.laps import edited, oval
from support.race_screen import BareScreen, changes, read_news

MIDDLE, HORIZON = 80, 40
GLASS = {"left": np.s_[16:24, 4:28], "right": np.s_[16:24, 132:156]}


def lined(left="none", right="none", **shape):
    """An oval with only these things beside it."""
    track = oval(**{"straight": 300.0, "radius": 35.0} | shape)
    for index in range(4):
        track = edited(track, index, overrides=Overrides(roadside=Roadside(left, right)))
    return track


def roadside(race, segment):
    """The view from a segment, and the lines and pixels of what stands beside the road in it."""
    race.put_player(segment)
    view = race.draw()
    race.clear_roadside()
    return view, *changes(view, race.draw())


def alone_with_rivals():
    race = BareScreen(lined(), mode="RACE")
    race.park_rivals(100)
    race.put_player(20)
    return race


def test_the_lights_come_on_one_by_one_and_go_out_together():
    race, lamps = BareScreen(mode="RACE", lights=True), []
    wait = race.symbols["LIGHT_TICKS"]
    dark = race.draw()
    for countdown in (3 * wait - 1, 2 * wait - 1, 1, 0):
        race["countdown"] = countdown
        view = race.draw(2)
        lamps.append(int(((view != dark) & (view == "R")).sum()))
    assert lamps[0] > 10
    assert lamps == [lamps[0], 2 * lamps[0], 3 * lamps[0], 0]


@pytest.mark.parametrize(
    ("variable", "value", "news"),
    [
        ("paused", 255, "PAUSED"),
        ("paused", 128, "RETIRE? Y/N"),
        ("crashTimer", 9, "RESCUE"),
        ("finishTimer", 9, "FINISH"),
        ("penalty", 255, "CUT"),
    ],
)
def test_news_is_on_a_banner_until_it_is_over(variable, value, news):
    race = BareScreen()
    before = race.draw()
    race[variable] = value
    assert read_news(race.draw(2), race.symbols) == news
    race[variable] = 0
    assert (race.draw(2) == before).all()


def test_a_gantry_spans_the_road_and_a_line_crosses_it():
    race = BareScreen(lined())
    view, lines, pixels = roadside(race, race.track.length - 6)
    overhead = lines[pixels == MIDDLE]
    assert overhead.max() > HORIZON + 20
    assert view[overhead.min(), MIDDLE] == "W" and overhead.min() < HORIZON
    posts = pixels[lines == HORIZON]
    assert posts.min() < MIDDLE - 20 and posts.max() > MIDDLE + 20


@pytest.mark.parametrize("kind", KINDS[1:])
def test_what_the_author_chose_stands_on_the_side_that_was_chosen(kind):
    _, _, on_left = roadside(BareScreen(lined(left=kind, straight=600.0)), 6)
    _, _, on_right = roadside(BareScreen(lined(right=kind, straight=600.0)), 6)
    assert min(on_left.size, on_right.size) > 5
    assert on_left.max() < MIDDLE < on_right.min()


def test_no_kind_of_object_is_drawn_as_a_post_or_as_another():
    views = [roadside(BareScreen(lined(left=kind, straight=600.0)), 6)[0] for kind in KINDS[1:]]
    assert all((one != other).sum() > 5 for one, other in combinations(views, 2))


def test_the_smooth_view_has_posts_for_scenery():
    def view(kind, **session):
        return roadside(BareScreen(lined(left=kind, straight=600.0), **session), 6)[0]

    assert (view("trees", scenery=False) == view("posts")).all()


def test_a_post_paints_over_nothing_but_its_own_pixels():
    race = BareScreen(lined(left="posts", right="posts"))
    view, lines, pixels = roadside(race, 56)
    assert set(view[lines, pixels]) == {"R"}
    assert (race.draw()[lines, pixels] == ".").any(), "it should stand in front of the road"


def test_the_fast_time_trial_has_corner_boards():
    race = BareScreen(lined(straight=600.0), program="TRIAL", scenery=False)
    first = next(segment for segment, board in enumerate(race.track.boards) if board)
    assert roadside(race, first - 8)[2].size > 60


def test_a_crowd_within_30_metres_is_all_drawn_and_so_are_six_beyond_it():
    race = alone_with_rivals()
    for car in range(1, 13):
        race.put_rival(car, race.place() + 3 + car / 4, 80 + 8 * car)
    crowd = race.draw()
    assert listed_cars(race) == {*range(1, 13)}
    assert (race.draw(1) == crowd).all()
    for car in range(1, 13):
        race.put_rival(car, race.place() + 8 + car)
    race.draw(race.symbols["LINGERING"] + 4)
    assert listed_cars(race) == {*range(1, 7)}


def listed_cars(race):
    looks = race.array("spriteLook", race["spriteCount"])
    return {look & 31 for look in looks if look & race.symbols["ON_ROAD"]}


def test_boards_stand_outside_the_bend_and_show_how_sharp_it_is():
    views = []
    for radius, way in ((35.0, 1), (35.0, -1), (55.0, 1), (70.0, 1)):
        race = BareScreen(lined(straight=600.0, radius=radius, way=way))
        first = next(segment for segment, board in enumerate(race.track.boards) if board)
        view, lines, pixels = roadside(race, first - 8)
        assert pixels.size > 60 and (way * (MIDDLE - pixels) > 0).all()
        views.append(view[lines, pixels].tolist())
    assert all(one != other for one, other in combinations(views, 2))


@pytest.mark.parametrize("way", [1, -1])
def test_the_barrier_is_seen_from_the_grass(way):
    race = BareScreen(lined())
    race.put_player(10, line=128 + 120 * way)
    race.poke("heading", -3000 * way, size=2)
    while race["overEdge"] < 128:
        race.set_speed(30)
        race.run(0.2)
    with_barrier = race.draw()
    race["AddBarrier"] = 0x60  # RTS
    _, pixels = changes(with_barrier, race.draw())
    assert pixels.size > 300 and way * (MIDDLE - pixels.mean()) > 0
    assert np.diff(np.unique(pixels)).max() == 1, "it has a gap"


@pytest.mark.parametrize("gap", [2.5, 6])
def test_there_are_four_liveries_near_and_far(gap):
    views = []
    for car in range(1, 5):
        race = alone_with_rivals()
        race.put_rival(car, race.place() + gap)
        views.append(race.draw())
    assert all(changes(*pair)[0].size > 5 for pair in combinations(views, 2))


def test_a_car_looms_as_the_player_closes_on_it():
    race, sizes = alone_with_rivals(), []
    empty = race.draw()
    for gap in (16, 8, 4, 2.5, 1.5):
        race.put_rival(1, race.place() + gap)
        sizes.append([np.ptp(axis) for axis in changes(empty, race.draw())])
    assert all(far[0] < near[0] and far[1] < near[1] for far, near in pairwise(sizes))
    assert sizes[-1][0] >= 15


@pytest.mark.parametrize(("side", "other", "line"), [("left", "right", 200), ("right", "left", 56)])
def test_a_car_behind_grows_in_the_mirror_on_its_side(side, other, line):
    race, pictures = alone_with_rivals(), []
    race.draw(4)
    empty = race.dashboard()
    for gap in (8, 3.5, 1.5, 15):
        race.put_rival(1, race.place() - gap, line)
        race.draw(4)
        assert (race.dashboard() == empty)[GLASS[other]].all()
        pictures.append((race.dashboard() != empty)[GLASS[side]].sum())
    assert 0 < pictures[0] < pictures[1] < pictures[2] and not pictures[3]


@pytest.mark.parametrize(
    ("variable", "values", "part"),
    [
        ("steering", (0, 100, -100), np.s_[4:16, 60:100]),
        ("carProgress", (128, 160, 192), np.s_[4:12, 20:32]),
        ("revs", (40, 120, 250), np.s_[16:27, 64:96]),
    ],
    ids=["wheel", "tyre", "revs"],
)
def test_the_cockpit_moves_and_moves_back(variable, values, part):
    race, pictures = BareScreen(), []
    race.put_player(10)
    for value in (*values, values[0]):
        race[variable] = value
        for _ in range(10):
            race.call("UpdateDashboard")
        pictures.append(race.dashboard()[part])
    assert all((one != other).any() for one, other in combinations(pictures[:3], 2))
    assert (pictures[3] == pictures[0]).all()


def test_the_map_has_the_circuit_and_one_dot_that_follows_the_player():
    race, dots = BareScreen(lined()), []
    left = 4 * race.symbols["MAP_CELL"]
    for segment in (2, 60, 100):
        race.put_player(segment)
        race.draw(16)
        picture = race.dashboard()[16:, left : left + race.symbols["MAP_WIDTH"]]
        assert (picture == "G").sum() > 40
        ((line, pixel),) = np.argwhere(picture == "W")
        dots.append((line, pixel))
    assert dots[1][0] < dots[0][0] - 15 and dots[2][1] > dots[1][1]


@pytest.mark.parametrize(("over_edge", "on_grass", "lines"), [(0, 0, 1), (5, 0, 2), (40, 255, 4)])
def test_kerbs_and_grass_shake_the_view(over_edge, on_grass, lines):
    race, levels = BareScreen(), set()
    race["mph"], race["overEdge"], race["onGrass"] = 60, over_edge, on_grass
    for tick in range(4):
        race["ticks"] = race["fractionX"] = tick
        race.call("FrameView")
        levels.add(race["floorLevel"])
    assert len(levels) == lines


def test_an_old_projection_never_seems_fresh_when_the_count_of_pictures_wraps():
    race = BareScreen()
    race.put_player(10)
    first, records = race.symbols["seenIn"], race.symbols["SEEN"]
    race.load(first, range(records))
    for picture in range(records + 4, 600):
        race["pictures"] = picture % 256
        race.call("ChooseStations")
        assert all((picture - made) % 256 > 4 for made in race.memory[first : first + records])
