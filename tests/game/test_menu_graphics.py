"""The menus' maps and title picture."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairpin.errors import HairpinError
from hairpin.game.menu_art import read_picture
from hairpin.game.menu_map import COLUMNS, DIRECTIONS, END, ROWS, START_LINE_STEPS, encode_map
from support.front_end import circuit


def follow(data):
    halves = [half for byte in data[2:] for half in (byte & 15, byte >> 4)]
    path = [tuple(data[:2])]
    for half in halves[: halves.index(END)]:
        path.append((path[-1][0] + DIRECTIONS[half][0], path[-1][1] + DIRECTIONS[half][1]))
    return path


@settings(max_examples=15)
@given(st.sampled_from(["silverstone", "kestrel-ridge"]), st.integers(0, 0xFFFF))
def test_a_map_is_a_closed_unmirrored_loop_that_fills_its_box_at_any_angle(stem, heading):
    track = circuit(stem)
    flat = tuple(replace(section, bias_x=0, bias_z=0) for section in track.sections)
    turned = replace(track, start=track.start._replace(heading=heading), sections=flat)
    path = follow(encode_map(turned))
    xs, ys = zip(*path, strict=True)
    assert path[0] == path[START_LINE_STEPS] == path[-1]
    assert min(xs) >= 0 and max(xs) < 2 * COLUMNS and min(ys) >= 0 and max(ys) < 3 * ROWS
    assert max(xs) - min(xs) >= 2 * COLUMNS - 5 or max(ys) - min(ys) >= 3 * ROWS - 5

    area_downwards = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise(path))
    turning_right = sum(section.kink + section.turn * section.size for section in track.sections)
    assert area_downwards * turning_right > 0


def picture(tmp_path, text):
    (tmp_path / "art.txt").write_text(text, encoding="utf-8")
    return read_picture(tmp_path / "art.txt", max_rows=1)


def test_a_picture_puts_colour_codes_in_the_cells_before_each_colour(tmp_path):
    row = picture(tmp_path, "\\ A remark\n..R.RR...W\n...RRR\n..R.RR\n")
    assert list(row) == [145, 0xA0 + 1 + 8 + 16, 0xFF, 151, 0xA0 + 2] + [0xA0] * 35


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("..\n..RW\n..\n", r"art.txt:1: teletext cannot change colour at column 3"),
        ("RR\n..\n..\n", "cannot change colour at column 1"),
        ("..RRWW\n..\n..\n", "cannot change colour at column 5"),
        ("..\n..x\n..\n", r"art.txt:2: this is not a line of teletext pixels"),
        ("..\n" * 6, "has 6 lines"),
        ("", "has 0 lines"),
    ],
)
def test_a_picture_that_teletext_cannot_show_is_an_error(tmp_path, text, message):
    with pytest.raises(HairpinError, match=message):
        picture(tmp_path, text)
