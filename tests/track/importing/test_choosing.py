"""Choosing the lap in a map or a drawing by its evidence, or asking. Nothing here is fitted."""

import json
import pickle

import numpy as np
import pytest
from PIL import Image

from hairpin.cli.main import main
from hairpin.errors import HairpinError, UsageError
from hairpin.track.importing.chosen_lap import choose_lap
from hairpin.track.importing.importer import list_loops
from hairpin.track.importing.options import ImportOptions, as_keys, options_from
from hairpin.track.importing.questions import QuestionError
from support.circuits import boot, driven, geojson_text, length_of, osm_text, ring

LAP = boot(spacing=5) * 2
LENGTH = length_of(LAP)
RACEWAY = {"highway": "raceway", "oneway": "yes"}


def named(name, **tags):
    return RACEWAY | {"name": name} | tags


def part(first, last):
    return ring(LAP)[first : last + 1 if last else None]


def beside(first, last, offset=25):
    """A road that swings out from the lap and back, smoothly."""
    points = part(first, last).copy()
    swing = offset * np.sin(np.linspace(0, np.pi, len(points))) ** 2
    way = points[-1] - points[0]
    return points + np.outer(swing, (-way[1], way[0])) / np.hypot(*way)


LINK = np.array([LAP[80], (LAP[80] + LAP[245]) / 2, LAP[245]])
SHORT = length_of(np.vstack([LAP[:80], LINK, LAP[246:]]))
# Two roads that part and meet alike, with nothing to choose between them.
TWINS = [(part(30, 0), RACEWAY), (beside(0, 30, 40), RACEWAY), (beside(0, 30, -90), RACEWAY)]
TWIN_LENGTHS = [length_of(np.vstack([way, LAP[31:]])) for way, _ in TWINS[1:]]


@pytest.fixture
def lap_in(saved):
    def choose(ways, name="map.osm", **options):
        text = ways if isinstance(ways, str) else osm_text(*ways)
        return choose_lap(saved(name, text), ImportOptions(**options))

    return choose


def length(chosen):
    return pytest.approx(chosen.loop.length, abs=0.5)


@pytest.mark.parametrize(
    "tags",
    [
        named("Long Lap Penalty"),
        named("Run-off"),
        named("Boxengasse"),
        RACEWAY | {"raceway": "pitlane"},
        named("MotoGP chicane"),
        RACEWAY,
    ],
    ids=lambda tags: list(tags.values())[-1],
)
def test_a_longer_way_round_is_not_the_lap(lap_in, tags):
    assert length(lap_in([(beside(5, 25, 40), tags), (ring(LAP), RACEWAY)])) == LENGTH


def test_no_number_of_lay_bys_hides_the_lap(lap_in):
    lay_bys = [(beside(first, first + 6, 12), RACEWAY) for first in range(1, 264, 8)]
    chosen = lap_in([*lay_bys, (ring(LAP), RACEWAY)], length=LENGTH + 12)
    assert len(lay_bys) == 33 and length(chosen) == LENGTH
    assert len(chosen.ranking.real) == 1


@pytest.mark.parametrize("tags", [named("Esses"), RACEWAY | {"raceway:corner_number": "2"}])
def test_a_corner_s_name_or_number_outweighs_the_straight_that_misses_it(lap_in, tags):
    ways = [(part(25, 0), RACEWAY), (part(0, 5), RACEWAY), (part(5, 25), RACEWAY)]
    chosen = lap_in([*ways, (beside(5, 25), tags)])
    assert length(chosen) == length_of(np.vstack([LAP[:5], beside(5, 25), LAP[26:]]))


def test_a_layout_called_grand_prix_is_taken_over_a_longer_one(lap_in):
    ways = [
        (ring(LAP), named("Grand Prix Circuit")),
        (beside(0, 30, 200), named("Endurance Course")),
    ]
    assert length(lap_in(ways)) == LENGTH
    assert lap_in(ways, loop="endurance").loop.length > LENGTH + 100


def with_relations(ways, **relations):
    text = osm_text(*ways).removesuffix("</osm>")
    for number, (name, members) in enumerate(relations.items()):
        text += f'<relation id="{number}"><tag k="type" v="circuit"/><tag k="name" v="{name}"/>'
        text += "".join(f'<member type="way" ref="{way}" role=""/>' for way in members)
        text += "</relation>"
    return text + "</osm>"


def test_a_relation_says_which_is_the_circuit_and_names_it(lap_in):
    chosen = lap_in(with_relations(TWINS, Park=[0, 1]))
    assert length(chosen) == TWIN_LENGTHS[0] and chosen.loop.name == "Park"
    both = with_relations(TWINS, Summer=[0, 1], Winter=[0, 2])
    with pytest.raises(QuestionError) as raised:
        lap_in(both)
    assert {choice.name for choice in raised.value.choices} == {"Summer", "Winter"}
    assert length(lap_in(both, loop="winter")) == TWIN_LENGTHS[1]


@pytest.mark.parametrize(
    "name, tag",
    [
        ("Grand Prix Circuit (1972-89)", ""),
        ("Old Grand Prix Circuit", ""),
        ("Park", '<tag k="end_date" v="1989"/>'),
        ("Park", '<tag k="disused" v="yes"/>'),
    ],
)
def test_the_relation_of_a_former_layout_is_not_today_s_circuit(lap_in, name, tag):
    ways = [(part(30, 0), RACEWAY), (part(0, 30), RACEWAY)]
    ways += [(beside(0, 30, 90), {"highway": "service"})]
    text = with_relations(ways, **{name: [0, 2]}).replace("</relation>", f"{tag}</relation>")
    assert length(lap_in(text)) == LENGTH
    assert lap_in(text, loop=name).loop.length > LENGTH + 20


def test_a_question_offers_every_mixture_of_the_forks_that_are_in_doubt(lap_in):
    ways = [(part(30, 100), RACEWAY), (part(130, 0), RACEWAY)]
    ways += [(beside(at, at + 30, side), RACEWAY) for at in (0, 100) for side in (40, -40)]
    ways += [(beside(at, at + 12), named(f"Link {at}")) for at in (40, 60, 150, 180)]
    with pytest.raises(QuestionError) as raised:
        lap_in(ways)
    assert sum("Link" not in choice.name for choice in raised.value.choices) == 4


def test_two_roads_that_both_bear_the_circuit_s_name_need_more_than_flow_to_part_them(lap_in):
    kink = np.array([LAP[5], beside(5, 25, 45)[10], LAP[25]])
    ways = [(ring(LAP), named("Park Raceway")), (kink, named("Park Raceway"))]
    with pytest.raises(QuestionError):
        lap_in(ways)
    assert length(lap_in([ways[0], (kink, RACEWAY)])) == LENGTH


def test_with_nothing_to_choose_by_it_asks_and_each_answer_gives_its_layout(lap_in):
    with pytest.raises(QuestionError) as raised:
        lap_in(TWINS)
    question = pickle.loads(pickle.dumps(raised.value))
    assert sorted(choice.length for choice in question.choices) == pytest.approx(
        TWIN_LENGTHS, abs=0.5
    )
    assert len({choice.name for choice in question.choices}) == 2
    for choice in question.choices:
        assert length(lap_in(TWINS, **choice.answer)) == choice.length
        assert length_of(np.array(choice.outline)) == pytest.approx(choice.length, rel=0.005)
        assert choice.direction == "clockwise"
    assert "--loop 2" in str(question)
    question.spell = as_keys
    assert 'loop = "2"' in str(question)


def test_two_lesser_layouts_are_a_question_however_the_roads_flow(lap_in):
    ways = [(part(80, 245), named("North Circuit")), (LINK, named("South Circuit"))]
    with pytest.raises(QuestionError):
        lap_in([*ways, (np.vstack([LAP[245:], LAP[:81]]), RACEWAY)])


def test_a_length_picks_the_nearest_real_layout_within_2_percent(lap_in):
    for wanted in TWIN_LENGTHS:
        assert length(lap_in(TWINS, length=wanted * 1.004)) == wanted
    with pytest.raises(QuestionError):
        lap_in(TWINS, length=max(TWIN_LENGTHS) * 1.03)
    ways = [(ring(LAP), named("Park Ring")), (LINK, RACEWAY)]
    assert length(lap_in(ways, length=SHORT * 0.985)) == SHORT
    assert "none is near that length" in lap_in(ways, length=SHORT * 0.9).description


def test_a_separate_circuit_is_passed_over_only_if_it_is_much_the_lesser(lap_in):
    main_lap = (ring(LAP), RACEWAY)
    assert length(lap_in([(ring(LAP / 3 + 900), RACEWAY), main_lap])) == LENGTH
    assert length(lap_in([(ring(LAP + 900), RACEWAY | {"sport": "karting"}), main_lap])) == LENGTH
    with pytest.raises(QuestionError):
        lap_in([(ring(LAP * 0.9 + 900), RACEWAY), main_lap])


def test_a_road_that_is_drawn_twice_makes_no_second_layout(lap_in):
    chosen = lap_in([(ring(LAP), RACEWAY), (beside(5, 25, 3), named("Club Circuit"))])
    assert len(chosen.ranking.loops) == 1


@pytest.mark.parametrize("pit_tags", [named("Pit Lane"), RACEWAY], ids=["named", "unnamed"])
def test_a_pit_loop_is_refused_unless_a_public_road_completes_the_lap(lap_in, pit_tags):
    ways = [(part(0, 30), named("Harbour Circuit")), (beside(1, 29, -25), pit_tags)]
    with pytest.raises(HairpinError, match=r"the lap is not in it.*download its relation"):
        lap_in(ways)
    street = {"highway": "secondary", "name": "Harbour Road"}
    assert length(lap_in([*ways, (part(30, 0), street)])) == LENGTH


def test_a_straight_that_is_a_drag_strip_too_is_not_lost(lap_in):
    rest = (part(30, 0), RACEWAY)
    assert length(lap_in([(part(0, 30), RACEWAY | {"sport": "motor;drag_racing"}), rest])) == LENGTH
    ways = [(part(0, 30), named("Drag Strip")), rest]
    with pytest.raises(HairpinError, match="add --loop 1"):
        lap_in(ways)
    assert length(lap_in(ways, loop="1")) == LENGTH


def test_a_scrap_is_refused_with_no_advice_to_enlarge_it(lap_in):
    scrap = driven((180, 20), 30, (180, 20), 30) + 2000
    with pytest.raises(HairpinError, match="is a scrap") as raised:
        lap_in([(part(0, 100), named("Harbour Circuit")), (ring(scrap), RACEWAY)], length=3000)
    assert "--scale" not in str(raised.value)


def test_a_kart_track_does_not_stand_in_for_a_circuit_with_a_way_missing(lap_in):
    karts = (ring(LAP / 3 + 900), RACEWAY | {"sport": "karting"})
    with pytest.raises(QuestionError, match="on no closed loop"):
        lap_in([(part(0, 230), RACEWAY), karts])


def test_every_loop_in_the_list_reads_differently_and_can_be_had(saved, lap_in):
    ways = [(ring(LAP), RACEWAY), (LINK, RACEWAY), (beside(5, 25), named("Pit Lane"))]
    ways += [(beside(first, first + 15), RACEWAY) for first in (100, 180)]
    listed = list_loops(saved("a.osm", osm_text(*ways)), ImportOptions())
    assert len({loop.description for loop in listed}) == len(listed) == 5
    for loop in listed:
        assert length(lap_in(ways, loop=str(loop.number))) == loop.length
    assert lap_in(ways, loop="pit lane").loop.detour == "pit lane"
    with pytest.raises(UsageError, match="from 1 to 5"):
        lap_in(ways, loop="6")


def test_a_direction_reverses_a_map_only_if_it_needs_it(lap_in):
    ways = [(ring(LAP), {})]
    found = [lap_in(ways, direction=way).is_backwards for way in ("clockwise", "anticlockwise")]
    assert found == [False, True]


@pytest.mark.parametrize("command", [("track", "import"), ("track", "check")], ids=" ".join)
def test_the_command_asks_with_a_picture_and_writes_no_track(
    command, saved, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    saved("park.geojson", geojson_text(*TWINS))
    assert main([*command, "park.geojson"]) == 1
    said = capsys.readouterr().err
    assert all(f"{metres:,.0f} m" in said for metres in TWIN_LENGTHS)
    assert "park-layouts.png" in said and not (tmp_path / "park.toml").exists()
    assert Image.open("park-layouts.png").width > 800


def test_the_picture_never_replaces_someone_s_own(saved, tmp_path, capsys):
    own = saved("park-layouts.png", "mine")
    source = saved("park.geojson", geojson_text(*TWINS))
    assert main(["track", "import", str(source), "-o", str(tmp_path / "a.toml"), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert own.read_text() == "mine" and report["picture"] is None
    assert [choice["answer"] for choice in report["choices"]] == [{"loop": "1"}, {"loop": "2"}]


def test_a_project_s_keys_become_options(tmp_path):
    options = options_from({"loop": 2, "length": 900, "others": ["b.gpx"]}, tmp_path)
    assert options == ImportOptions(loop="2", length=900.0, others=(tmp_path / "b.gpx",))
    for table in {"lop": "2"}, {"mirror": "yes"}, {"length": True}:
        with pytest.raises(UsageError):
            options_from(table, tmp_path)


def path(points, style, close="z"):
    steps = " ".join(f"{x:.1f},{-z:.1f}" for x, z in points)
    return f'<path fill="none" {style} d="M{steps}{close}"/>'


ROAD = path(LAP, 'stroke="black" stroke-width="12"')
THIN = 'stroke="grey" stroke-width="2"'
BORDER = np.array([(-700, 100), (500, 100), (500, -500), (-700, -500)])
KEY = [[(x, z) for z in range(0, 900, 100)] for x in range(500, 1400, 100)]
KEY += [[(z + 500, x - 500) for x, z in rule] for rule in KEY]
DRAWINGS = {
    "border": ROAD + path(BORDER, THIN),
    "heavy border": ROAD + path(BORDER, 'stroke="black" stroke-width="30"'),
    "ruled key": ROAD + "".join(path(rule, THIN, "") for rule in KEY),
    "thin old layout": ROAD + path(beside(0, 30, 200), THIN, ""),
    "thick dashed layout": ROAD
    + path(LAP * 1.3, 'stroke="red" stroke-width="20" stroke-dasharray="30"'),
    "faint layout": ROAD + path(LAP * 1.3, 'stroke="red" stroke-width="12" opacity=".3"'),
    "faint stroke": ROAD + path(LAP * 1.3, 'stroke="red" stroke-width="20" stroke-opacity=".3"'),
    "thick badge": ROAD + path(LAP / 9, 'stroke="red" stroke-width="40"'),
    "thickened by a transform": path(LAP * 1.4, 'stroke="red" stroke-width="4"')
    + f'<g transform="scale(10)">{path(LAP / 10, THIN)}</g>',
    "animated": ROAD.replace("stroke=", 'stroke-dasharray="3000" stroke=') + path(LAP * 1.4, THIN),
    "sectors over a thin line": path(LAP * 1.4, THIN)
    + "".join(
        path(part(*ends), 'stroke="red" stroke-width="9"', "") for ends in [(0, 99), (99, 0)]
    ),
    "filled, with a key": ROAD.replace('fill="none" stroke="black"', 'fill="black"')
    + "".join(path(np.array(rule) / 5, THIN, "") for rule in KEY),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_s_road_is_its_thick_stroke(lap_in, name):
    loop = lap_in(f"<svg>{DRAWINGS[name]}</svg>", "a.svg", length=LENGTH).loop
    assert loop.length / loop.site.frame.scale == pytest.approx(LENGTH, rel=0.002)


def test_a_thin_loop_does_not_stand_in_for_a_thick_road_with_a_gap(lap_in):
    road = path(part(0, 230), 'stroke="black" stroke-width="12"', "")
    with pytest.raises(HairpinError, match="open road"):
        lap_in(f"<svg>{road}{path(LAP * 0.7 - 60, THIN)}</svg>", "a.svg", length=LENGTH)


def test_two_roads_drawn_alike_are_a_question(lap_in):
    other = path(LAP * 0.9 + 1000, 'stroke="black" stroke-width="12"')
    with pytest.raises(QuestionError):
        lap_in(f"<svg>{ROAD}{other}</svg>", "a.svg", length=LENGTH)
