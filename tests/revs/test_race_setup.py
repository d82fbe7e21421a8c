"""The grid, the gears, the signs and the rest of what a track brings to a race."""

import re
from dataclasses import replace

import numpy as np
import pytest

from hairpin.revs.extract import as_editable, find_circuits
from hairpin.revs.gearbox import choose_gears
from hairpin.revs.grid import place_revs_start_line
from hairpin.revs.layouts.decoder import decode
from hairpin.revs.play.viewpoints import choose_viewpoints
from hairpin.revs.signs import PICTURES
from hairpin.track.course.geometry import Course
from hairpin.track.file.reader import parse_track
from hairpin.track.file.writer import format_track
from hairpin.track.model import Overrides, RevsSetup, RoadSign
from hairpin.track.units import UNITS_PER_METRE
from support.compiling import compile_for_revs
from support.revs import all_game_discs, bend, compiled, file_of, oval, straight, twice

SETUP = RevsSetup((110, 85, 70, 58, 49), (170, 130, 111, 93, 80), (120, 130, 140), (75, 59), 70)


def two_straights(first, second, **keys):
    return twice("Box", straight(first), bend(90, 90), straight(second), bend(90, 90), **keys)


def with_signs(track, **signs):
    """`s1=[...]` gives signs to the second section."""
    sections = list(track.sections)
    for key, own in signs.items():
        index = int(key[1:])
        sections[index] = replace(sections[index], overrides=Overrides(signs=tuple(own)))
    return replace(track, sections=tuple(sections))


def standing_signs(circuit):
    """Each different sign: its picture, its metres from the line, and its side."""
    road, found = circuit.road, []
    steps = np.hypot(*np.diff(road.centre_line()[:, :2], axis=0).T)
    for sign in set(circuit.signs):
        offsets = sign.stands_at(road) - road.middle
        segment = np.hypot(*offsets.T).argmin()
        side = "left" if offsets[segment] @ (road.left - road.right)[segment] > 0 else "right"
        metres = steps[: (segment - road.start_line) % road.length].sum()
        found.append((PICTURES[sign.picture], pytest.approx(metres, abs=10), side))
    return sorted(found, key=lambda sign: sign[1].expected)


def test_all_forty_segments_of_the_grid_are_straight_when_there_is_room():
    track = compile_for_revs(oval(700, 30))
    grid = track.road.vectors[track.road.start_line - np.arange(1, 40)]
    assert np.ptp(grid[:, [0, 2]], axis=0).max() <= 1
    assert not track.warnings
    assert "start line 82 m on" in track.describe()


@pytest.mark.parametrize(
    ("track", "line", "warning"),
    [
        (oval(start_line=400), 400, None),
        (oval(start_line=110), 184, None),
        (oval(start_line=110, revs=RevsSetup(fixed_start_line=True)), 110, None),
        (two_straights(120, 500), 446, "so the race starts on section 3"),
        (two_straights(120, 500, start_line=110), 110, "bends through 47 degrees"),
        (two_straights(120, 120), 102, "Make a straight that long"),
    ],
)
def test_the_line_moves_only_to_straighten_the_grid_and_a_bent_one_is_reported(
    track, line, warning
):
    placed = place_revs_start_line(Course(track))
    assert placed.distance == pytest.approx(line, abs=1)
    assert [warning in str(problem) for problem in placed.warnings] == [True] * bool(warning)


@pytest.mark.parametrize("written", [None, 110])
def test_the_start_line_that_a_warning_offers_gives_a_straight_grid(written):
    track = two_straights(120, 500, start_line=written)
    (warning,) = place_revs_start_line(Course(track)).warnings
    offered = float(re.search(r"start_line = (\d+)", warning.remedy)[1])
    assert place_revs_start_line(Course(replace(track, start_line=offered))) == (offered, 0, [])


def test_a_slow_track_gets_lower_gears_than_a_fast_one():
    fast, slow = (compiled(name).contents.setup.gears for name in ("sweepers", "hairpins"))
    assert fast[0] == slow[0]
    assert all(high < low for high, low in zip(fast[1:], slow[1:], strict=True))


@pytest.mark.parametrize("fastest", [30, 90, 130, 152])
@pytest.mark.parametrize("share", [0.15, 0.5, 1])
def test_each_gear_is_higher_than_the_last_at_any_speeds(fastest, share):
    assert np.all(np.diff(choose_gears(share * fastest, fastest)) < 0)


def test_the_authors_setup_is_in_the_file_where_the_game_reads_it():
    track = compile_for_revs(oval(revs=SETUP))
    data = file_of(track.contents, track.stretches)
    assert data[0x700:0x706].hex(" ") == "15 59 00 01 00 00"
    assert list(data[0x706:0x717]) == [110, 0, *SETUP.gears, 170, 0, *SETUP.power, *SETUP.pace]
    assert data[0x719] == 70


def test_a_slower_pace_lengthens_the_qualifying_times_and_leaves_the_gears():
    usual, slow = (
        compile_for_revs(oval(revs=RevsSetup(pace=pace))).contents.setup
        for pace in ((), (100, 110, 120))
    )
    assert slow.qualifying[0] > 1.2 * usual.qualifying[0]
    assert slow.gears == usual.gears


def test_written_signs_stand_where_they_are_put_and_replace_the_computed_ones():
    three = [RoadSign("straight", 20), RoadSign("blank", 250, "left"), RoadSign("chicane", 450)]
    track = compile_for_revs(
        with_signs(oval(start_line=300), s1=[RoadSign("left")], s2=three, s3=[])
    )
    assert not track.warnings
    assert standing_signs(track.contents) == [
        ("start", 0, "right"),
        ("left", 190, "left"),
        ("straight", 603, "right"),
        ("blank", 833, "left"),
        ("chicane", 1033, "right"),
    ]
    # The game shows a section's first sign and the next, so each must be one of those.
    firsts = {looks.sign for looks in track.contents.dressing}
    assert all({number, (number - 1) % 5} & firsts for number in range(5))


def test_a_written_sign_that_cannot_be_shown_is_reported():
    crowd = [RoadSign("blank", at) for at in (40, 120, 200)]
    (warning,) = compile_for_revs(with_signs(oval(), s1=crowd)).warnings
    assert 'the "blank" sign is left out' in warning.cause


def remixed(circuit):
    track = compile_for_revs(parse_track(format_track(as_editable(circuit)[0])))
    assert not [problem for problem in track.warnings if "sign" in problem.cause]
    return decode(file_of(track.contents, track.tables or track.stretches))


def check_remix(circuit):
    again = remixed(circuit)
    assert again.setup == circuit.setup
    plain = [(shows, at.expected, side) for shows, at, side in standing_signs(again)]
    assert plain == standing_signs(circuit)
    moved = again.road.centre_line()[0, :2] - circuit.road.centre_line()[0, :2]
    assert np.hypot(*moved) < 120 / UNITS_PER_METRE


def test_extracting_and_rebuilding_keeps_the_setup_and_the_signs():
    written = with_signs(oval(revs=SETUP), s2=[RoadSign("straight", 60, "left")])
    track = compile_for_revs(written)
    check_remix(decode(file_of(track.contents, track.stretches)))


@pytest.mark.long
def test_a_remix_of_the_games_own_circuits_keeps_them_too():
    for circuit in max(map(find_circuits, all_game_discs().values()), key=len):
        check_remix(circuit)


def test_the_sheet_has_one_view_just_before_each_corner_under_its_name():
    kink, corner = bend(8, 200), replace(bend(100, 60), name="Copse")
    track = twice(
        "Named",
        straight(400),
        corner,
        bend(32, 90),
        straight(300),
        kink,
        straight(50),
        bend(40, 70),
    )
    track = replace(track, sections=(*track.sections[:8], bend(100, 60), *track.sections[9:]))
    result = compile_for_revs(track)
    views = choose_viewpoints(result, backwards=False)
    assert [view.caption for view in views] == ["Copse", "Section 7", "Section 9", "Section 14"]
    assert [result.section_at(view.segment + 8) for view in views] == [1, 6, 8, 13]
    assert [result.section_at(view.segment) for view in views] == [0, 5, 7, 12]
