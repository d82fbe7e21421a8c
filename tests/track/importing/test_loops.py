"""Finding the main loop among unordered ways, links and pit lanes."""

import numpy as np
import pytest

from hairpin.errors import HairpinError
from hairpin.track.importing import circuits
from hairpin.track.importing.describing import describe_loops
from hairpin.track.importing.vocabulary import is_pit_name
from support.circuits import boot, eight, geojson_text, length_of, osm_text, ring, svg_text

LAP = boot(spacing=5)
RACEWAY = {"highway": "raceway", "oneway": "yes"}


def row_at(x, z):
    return int(np.hypot(*(LAP - (x, z)).T).argmin())


def ways_of(lap, tags, cuts=(0, 50, 90, 170, 230)):
    ways = [ring(lap)[a : b + 1] for a, b in zip(cuts, [*cuts[1:], len(lap)], strict=True)]
    return [(ways[index], tags) for index in np.random.default_rng(3).permutation(len(ways))]


def turns_clockwise(loop):
    x, z = loop.lap.points[:, :2].T
    return np.sum(x * np.roll(z, -1) - z * np.roll(x, -1)) < 0


PITS = np.array([LAP[row_at(-200, 0)], (-150, 40), (50, 40), LAP[row_at(100, 0)]])
LINK = np.array([LAP[row_at(-30, -150)], (-260, -140), LAP[row_at(-280, -100)]])
MAP = [
    (PITS, RACEWAY | {"name": "Pit Lane"}),
    *ways_of(LAP, RACEWAY),
    (LINK, RACEWAY | {"name": "Club link"}),
    (ring(LAP * 2 + 2000), RACEWAY | {"surface": "dirt"}),
    (ring(LAP * 3), {"barrier": "fence"}),
    (ring(LAP * 4 + 30), {"highway": "service"}),
]


@pytest.mark.parametrize(("name", "write"), [("a.osm", osm_text), ("a.geojson", geojson_text)])
def test_real_layouts_come_before_a_lap_by_the_pit_lane(loops_in, name, write):
    loops = loops_in(name, write(*MAP))
    assert loops[0].length == pytest.approx(length_of(LAP), abs=0.1)
    assert turns_clockwise(loops[0]) and loops[0].is_directed
    assert describe_loops(loops) == [
        "unnamed",
        "by Club link",
        "a separate circuit; unpaved",
        "by Pit Lane; takes the pit lane",
    ]
    assert loops[3].length > loops[0].length


def test_one_way_roads_settle_the_direction(loops_in):
    (loop,) = loops_in("a.osm", osm_text(*ways_of(LAP, RACEWAY | {"oneway": "-1"})))
    assert not turns_clockwise(loop)


@pytest.mark.parametrize("tags", [{}, RACEWAY], ids=["two-way", "one way in error"])
def test_ways_drawn_against_the_rest_still_join(loops_in, tags):
    ways = ways_of(LAP, tags)
    ways[2] = (ways[2][0][::-1], tags)
    (loop,) = loops_in("a.geojson", geojson_text(*ways))
    assert loop.length == pytest.approx(length_of(LAP), abs=0.1)
    assert turns_clockwise(loop)


def test_a_figure_of_eight_goes_straight_over_its_crossroads(loops_in):
    ways = ways_of(eight(), RACEWAY, cuts=(0, 100, 300, 450))
    assert loops_in("a.osm", osm_text(*ways))[0].length == pytest.approx(length_of(eight()), abs=1)


def test_a_drawing_that_is_broken_at_a_bridge_is_mended(loops_in):
    (loop,) = loops_in("a.svg", svg_text(eight()[3:295], eight()[305:-2]), length=1500)
    assert len(loop.lap.points) == 292 + 293


def test_a_missing_way_is_refused_with_its_gap_and_no_fence_stands_in(loops_in):
    ways = [(LAP[20:100], RACEWAY), (ring(LAP)[99:], RACEWAY), MAP[-2]]
    with pytest.raises(HairpinError, match="gap of 100 m"):
        loops_in("a.osm", osm_text(*ways))


def test_circuits_far_apart_each_keep_their_size(loops_in):
    text = geojson_text((ring(LAP), {"name": "Near"}), (ring(LAP + np.array([4e6, 0])), {}))
    lengths = [loop.length for loop in loops_in("a.geojson", text)]
    assert lengths == pytest.approx([length_of(LAP)] * 2, abs=0.1)


def test_a_town_s_streets_are_refused(loops_in, monkeypatch):
    monkeypatch.setattr(circuits, "MAX_MOVES", 10_000)
    blocks = [0, 83, 197, 271, 409, 487, 613, 701]  # Even ones would look rounded
    avenues = [np.array([(x, z) for z in blocks]) for x in blocks]
    streets = [(way, {}) for avenue in avenues for way in (avenue, avenue[:, ::-1])]
    with pytest.raises(HairpinError, match="too many loops"):
        loops_in("a.geojson", geojson_text(*streets))


def test_pit_lanes_are_told_from_track_that_is_named_after_them():
    assert all(map(is_pit_name, ["Pit Lane", "pit_lane", "PITS", "Boxengasse", "Voie des stands"]))
    assert not any(
        map(
            is_pit_name, ["Pit Straight", "Subida dos Boxes", "Spitzkehre", "Snake Pit", "Pitt Row"]
        )
    )
