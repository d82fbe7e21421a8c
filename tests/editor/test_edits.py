"""Every edit leaves the lap closed, the rest of it in place and the rest of the file alone."""

import cmath
import difflib
import math
import random
from functools import partial

import pytest

from hairpin.editor import edits, forms, spots
from hairpin.editor.lap import Lap
from hairpin.editor.rewriting import rewrite
from hairpin.errors import HairpinError
from hairpin.locations import TRACKS_FOLDER
from hairpin.track.course.closure import close
from hairpin.track.course.geometry import Course
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.keys import SECTION_KEYS, TRACK_KEYS, Key
from hairpin.track.file.reader import parse_track
from hairpin.track.file.starter import starter_text

SILVERSTONE = (TRACKS_FOLDER / "silverstone.toml").read_text(encoding="utf-8")
BOX = "# My box\nname = 'Box'\n" + "".join(
    f"\n# Side {n}\n[[section]]\nstraight = {metres}  # as paced\n"
    f"\n[[section]]\nname = 'Corner {n}'\nright = 90\nradius = 40\n"
    for n, metres in enumerate((400, 250, 400, 250))
)
STARTER = starter_text("New")


def edited(text, edit, *arguments):
    return rewrite(Lap.read(text), lambda lap: edit(lap, *arguments)).text


def compiled(text):
    """The lap as a build would lay it out, which owes nothing to the editor."""
    return Course(close(parse_track(text)).track)


def place(course, section, share=0.5):
    pose = course.pose(course.starts[section] + share * course.track.sections[section].length)
    return complex(pose.x, pose.z)


def moved_joints(before, after):
    """Those of one text's lap that the other no longer has."""
    joints = [joint[:2] for joint in compiled(after).joints]
    return [
        index
        for index, joint in enumerate(compiled(before).joints[:-1])
        if min(math.dist(joint[:2], other) for other in joints) > 0.1
    ]


def changed_lines(before, after):
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line for line in lines if line[0] in "+-"]


def assert_is_closed(text):
    assert close(parse_track(text)).gap.is_rounding


def test_a_corner_follows_the_pointer_and_only_its_neighbours_give():
    text = edited(BOX, edits.pull, 3, 0.5, 30, -20)
    assert place(compiled(text), 3) - place(compiled(BOX), 3) == pytest.approx(30 - 20j, abs=0.05)
    assert moved_joints(BOX, text) == [2, 3, 4, 5]
    assert [section.radius for section in parse_track(text).sections] == [0, 40] * 4
    assert len(changed_lines(BOX, text)) == 2 * 5
    assert text.count("# as paced") == 4
    assert_is_closed(text)


def test_a_straight_slides_sideways_with_no_angle_changed():
    text = edited(BOX, edits.pull, 2, 0.3, 7, 25)
    assert (
        changed_lines(BOX, text)
        == [
            "- straight = 400  # as paced",
            "+ straight = 425  # as paced",
        ]
        * 2
    )


def test_any_section_of_a_real_circuit_can_be_dragged_and_the_start_line_stays():
    dice, before = random.Random(1), compiled(SILVERSTONE)
    count = len(before.track.sections)
    for index in [*range(0, count, 5), count - 1]:
        by = cmath.rect(12, dice.uniform(0, math.tau))
        text = edited(SILVERSTONE, edits.pull, index, 0.5, by.real, by.imag)
        after = compiled(text)
        assert_is_closed(text)
        reach = [
            min((joint - index) % count, (index - joint) % count)
            for joint in moved_joints(SILVERSTONE, text)
        ]
        assert 0 < max(reach) <= 5
        if before.track.sections[index].is_bend:
            assert place(after, index) - place(before, index) == pytest.approx(by, abs=0.1)
        if 6 < index < count - 6:
            line = after.pose(after.start_line)[:2]
            assert line == pytest.approx(before.pose(before.start_line)[:2], abs=0.1)


def test_rounding_does_not_add_up_over_many_edits():
    dice, text = random.Random(2), BOX
    for _ in range(40):
        text = edited(
            text, edits.pull, dice.randrange(8), 0.5, dice.uniform(-9, 9), dice.uniform(-9, 9)
        )
        assert close(parse_track(text)).gap.metres < 0.04


def test_a_pull_too_far_is_refused():
    with pytest.raises(HairpinError, match="cannot give that much"):
        edited(BOX, edits.pull, 2, 0.5, 0, -900)


@pytest.mark.parametrize(
    ("key", "typed", "value"), [("right", "98°", 98), ("radius", "62,5 m", 62.5)]
)
@pytest.mark.parametrize("text", [BOX, BOX.replace("400", "403", 1)], ids=["exact", "nearly"])
def test_a_typed_size_is_exact_and_its_neighbours_close_the_lap(text, key, typed, value):
    after = forms.set_key(text, 3, key, typed).text
    assert f"\n{key} = {value}\n" in after
    assert after.split("# Side 3")[1] == text.split("# Side 3")[1]
    assert place(compiled(after), 7) == pytest.approx(place(compiled(text), 7), abs=0.5)
    assert close(parse_track(after)).gap.metres < 3.1


def test_autos_stay_if_they_give_the_same_lap_and_are_written_out_if_not():
    text = edited(STARTER, edits.pull, 3, 0.5, 10, 10)
    assert text.count('"auto"') == STARTER.count('"auto"')
    assert moved_joints(STARTER, text) == [2, 3, 4, 5]
    loose = BOX.replace("400", '"auto"').replace("250", '"auto"')
    change = rewrite(Lap.read(loose), partial(edits.pull, index=3, share=0.5, east=30, north=-20))
    assert moved_joints(loose, change.text) == [2, 3, 4, 5]
    assert '"auto"' in change.note


def test_a_chicane_comes_and_goes_without_a_trace():
    text = edited(BOX, edits.add_chicane, 250)
    sections = parse_track(text).sections
    assert [section.angle for section in sections[:5]] == [0, 35, -70, 35, 0]
    assert moved_joints(BOX, text) == []
    assert edits.chicane_at(sections, 2) == (1, 3)
    assert edits.chicane_at(sections, 5) is None
    back = edited(text, edits.delete, 1, 3)
    assert parse_track(back).sections[0].straight == pytest.approx(400, abs=0.011)
    assert len(changed_lines(BOX, back)) <= 2


@pytest.mark.parametrize("distance", [150, 420])
def test_a_split_changes_nothing_and_deleting_a_half_joins_them(distance):
    text = edited(BOX, edits.split, distance)
    assert compiled(text).length == pytest.approx(compiled(BOX).length, abs=0.02)
    assert min(abs(start - distance) for start in compiled(text).starts) < 0.01
    assert edited(text, edits.delete, compiled(text).section_at(distance + 1)) == BOX


@pytest.mark.parametrize(
    ("edit", "where", "count"),
    [(edits.add_bend, 600, 10), (edits.add_straight, 430, 10), (edits.delete, 3, 7)],
)
def test_adding_and_deleting_keep_the_lap_closed(edit, where, count):
    text = edited(BOX, edit, where)
    assert len(parse_track(text).sections) == count
    assert_is_closed(text)
    assert 6 not in moved_joints(BOX, text)


def test_hills_survive_every_kind_of_edit():
    for edit, where in (edits.split, 640), (edits.add_chicane, 640), (edits.delete, 5):
        text = edited(STARTER, edit, where)
        assert_is_closed(text)
        course = compiled(text)
        assert max(map(course.height, range(0, 1400, 10))) == pytest.approx(8, abs=0.05)


def test_a_wide_gap_can_be_closed():
    text = BOX.replace("right = 90", "right = 70", 1)
    assert Lap.read(text).gap is None
    assert_is_closed(edited(text, edits.close_lap))


def test_one_spot_height_makes_a_hill_and_leaves_the_grid_level():
    course = compiled(edited(BOX, spots.set_height, 4, 12.5))
    assert course.height(course.starts[4]) == pytest.approx(12.5)
    assert course.height(200) == pytest.approx(0)


def test_a_spot_height_among_climbs_leaves_the_other_hills_where_they_were():
    before, after = compiled(STARTER), compiled(edited(STARTER, spots.set_height, 8, -4))
    expected = [-4 if n == 8 else before.height(before.starts[n]) for n in range(9)]
    assert [after.height(start) for start in after.starts[:9]] == pytest.approx(expected, abs=0.01)


def test_a_spot_height_on_a_hilly_real_circuit_touches_only_the_lines_beside_it():
    text = (TRACKS_FOLDER / "laguna-seca.toml").read_text(encoding="utf-8")
    changed = edited(text, spots.set_height, 20, 25)
    before, after = compiled(text), compiled(changed)
    expected = [25 if n == 20 else before.height(at) for n, at in enumerate(before.starts[:-1])]
    assert list(map(after.height, after.starts[:-1])) == pytest.approx(expected, abs=0.03)
    assert len(changed_lines(text, changed)) <= 5


def test_a_spot_lies_between_the_nearest_heights_that_are_fixed():
    lap = Lap.read(edited(BOX, spots.set_height, 2, 1))
    before, _ = spots.spots_of(lap.shaped, lap.course)[2]["between"]
    assert before == pytest.approx((400, 0))


def test_deleting_a_bend_leaves_the_next_straight_all_that_is_its_own():
    stoop = '# Flat out\n[[section]]\nname = "The Stoop"  # a dive\nroadside = { left = "stand" }\n'
    text = (TRACKS_FOLDER / "kestrel-ridge.toml").read_text(encoding="utf-8")
    text = text.replace('[[section]]\nname = "The Stoop"\n', stoop)
    after = edited(text, edits.delete, 8)
    assert stoop in after
    assert "climb = [-12, -10]" in after
    assert "Hover" not in after
    assert_is_closed(after)


def test_a_misspelt_key_elsewhere_neither_opens_the_lap_nor_stops_an_edit():
    text = BOX.replace("radius = 40", "radius = 40\nkerb = 'left'", 1)
    after = forms.set_key(text, 3, "right", "110").text
    assert_is_closed(after.replace("kerb =", "kerbs ="))
    opened = text.replace("right = 90", "right = 70", 1)
    assert_is_closed(edited(opened, edits.close_lap).replace("kerb =", "kerbs ="))


def test_moving_the_start_line_renumbers_the_turns():
    text = BOX
    for corner in range(4):
        text = text.replace(f"Corner {corner}", f"Turn {corner + 1}")
    sections = parse_track(edited(text, edits.move_start, 1000)).sections
    assert [section.name for section in sections[1::2]] == ["Turn 3", "Turn 4", "Turn 1", "Turn 2"]


@pytest.mark.parametrize("typed", ["4500", "4,500", "4 500 m", "4.5 km", "4,5KM", "4,500 km"])
def test_a_length_is_read_as_people_type_it(typed):
    assert forms.parse_length(typed) == 4500


def test_every_declared_key_has_a_field_and_a_new_one_appears_by_itself():
    names = {field["key"].partition(".")[0] for field in forms.fields(SECTION_KEYS, {})}
    assert names == set(SECTION_KEYS)
    (field,) = forms.fields({"camber": Key("number", "Its tilt.", "degrees", 0, 9)}, {})
    assert (field["label"], field["unit"], field["help"]) == (
        "Camber",
        "°",
        "Its tilt. From 0 to 9.",
    )


@pytest.mark.parametrize(
    ("section", "key", "typed", "shown"),
    [
        (None, "name", 'The "Box" \\ <b>', 'The "Box" \\ <b>'),
        (None, "scenery", "forest", "forest"),
        (None, "revs.pace", "100,110, 120", "100, 110, 120"),
        (1, "roadside.left", "trees", "trees"),
        (1, "boards", "false", "false"),
        (1, "line", "1,5; -2", "1.5, -2"),
        (1, "signs", '[{shows="right"}]', '[{ shows = "right" }]'),
        (0, "straight", "Auto", "auto"),
    ],
)
def test_a_field_sets_its_key_and_nothing_else(section, key, typed, shown):
    text = forms.set_key(BOX, section, key, typed).text
    values = TrackDocument(text).values()
    table, keys = (
        (values, TRACK_KEYS) if section is None else (values["section"][section], SECTION_KEYS)
    )
    assert forms.texts(table, keys)[key] == shown
    assert len([line for line in changed_lines(BOX, text) if line[0] == "-"]) <= 1
    if key not in ("name", "straight"):
        cleared = forms.set_key(text, section, key, "").text
        assert parse_track(cleared) == parse_track(BOX)


@pytest.mark.parametrize(
    ("key", "typed", "words"),
    [
        ("radius", "wide", "not a number"),
        ("radius", "nan", "not a number"),
        ("radius", "1,200", "Type 1200 or 1.200"),
        ("radius", "2", "too tight"),
        ("radius", "", "no `radius`"),
        ("speed_mph", "-3", "more than 0"),
    ],
)
def test_a_field_refuses_what_would_break_the_file(key, typed, words):
    with pytest.raises(HairpinError, match=words):
        forms.set_key(BOX, 1, key, typed)
