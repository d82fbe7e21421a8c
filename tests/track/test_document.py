"""Editing a track's text keeps all that is not edited."""

from dataclasses import fields, replace

import pytest

from hairpin.track.file.document import TrackDocument
from hairpin.track.file.keys import SECTION_KEYS
from hairpin.track.file.starter import starter_text
from hairpin.track.model import Origin, Overrides
from hairpin.track.problems import TrackError

TABLES = """\
# My oval

Name = 'Oval'   # for now

# The long one
[[section]]
straight = 3_00
# speed_mph = 90

# The first bend
[[Section]]
RIGHT  = 180    # degrees
radius = 50
boards = TRUE
[section.roadside]
left = "trees"

[[section]]
straight = 300  # back straight
climb = 0       # or more

[[section]]
right = 180
radius = 50

# Safe to delete
[source]
points = [
  [0,0],
  [1,1],
  [2,0],
]"""

INLINE = """\
name = "Oval"
section = [  # in order
  # The long one
  { straight = 300 },
  { right = 180, radius = 50 },  # first
  { straight = 300 },
  { right = 180, radius = 50 }   # last
]
origin.x = 5
"""
ONE_LINE = (
    "section = [{straight=300}, {right=180, radius=50}, {straight=300}, {right=180, radius=50}]"
)
TEXTS = [TABLES, TABLES.replace("\n", "\r\n"), INLINE, ONE_LINE, starter_text("New")]
NAMES = ["tables", "CRLF", "inline", "one line", "starter"]


@pytest.mark.parametrize("text", TEXTS, ids=NAMES)
def test_saying_the_same_track_changes_nothing(text):
    document = TrackDocument(text)
    document.rewrite(document.track())
    assert document.text == text


IN_TABLES = pytest.mark.parametrize(
    "text", [*TEXTS[:2], TEXTS[4]], ids=["tables", "CRLF", "starter"]
)


def kept(indices):
    return [(index, {}) for index in indices]


def test_an_inline_list_becomes_tables_when_a_section_is_edited_and_keeps_its_comments():
    document = TrackDocument(INLINE)
    document.update({"name": "Bowl"})
    assert document.text == INLINE.replace("Oval", "Bowl")
    document.update_section(2, {"straight": 310.0})
    assert document.text == (
        'name = "Bowl"\norigin.x = 5\n\n'
        "# in order\n# The long one\n[[section]]\nstraight = 300\n\n"
        "[[section]]  # first\nright = 180\nradius = 50\n\n"
        "[[section]]\nstraight = 310\n\n"
        "[[section]]  # last\nright = 180\nradius = 50\n"
    )


@IN_TABLES
@pytest.mark.parametrize("index", [0, 2, 4])
def test_inserting_a_section_and_deleting_it_leaves_the_text_as_it_was(text, index):
    document = TrackDocument(text)
    count = len(document.track().sections)
    new = (None, {"name": 'a "b"\x1b\n[[section]]', "straight": 12.5})
    document.arrange([*kept(range(index)), new, *kept(range(index, count))])
    assert document.track().sections[index].straight == 12.5
    assert ("\r" in text) == (document.text.count("\r\n") == document.text.count("\n") > 0)
    document.arrange(kept(each for each in range(count + 1) if each != index))
    assert document.text == text


@IN_TABLES
def test_sections_can_be_put_in_any_order_and_back(text):
    document = TrackDocument(text)
    sections = document.track().sections
    backwards = [(index, {}) for index in reversed(range(len(sections)))]
    document.arrange(backwards)
    assert document.track().sections == sections[::-1]
    document.arrange(backwards)
    assert document.text == text


def test_a_changed_key_keeps_its_place_and_its_comment():
    document = TrackDocument(TABLES)
    document.update_section(1, {"right": None, "left": 170.0, "radius": 55.5})
    assert document.text == (
        TABLES.replace("[[Section]]\nRIGHT  = 180 ", "[[section]]\nleft  = 170 ").replace(
            "radius = 50\nboards = TRUE", "radius = 55.5\nboards = true"
        )
    )


def test_keys_are_added_to_their_own_table_and_a_removed_one_leaves_its_comment():
    document = TrackDocument(TABLES)
    document.update_section(0, {"height": (4.0, 5.0)})
    document.update_section(1, {"name": "One"})
    document.update_section(2, {"climb": None})
    document.update({"width": 10.0, "name": "Bowl"})
    track = document.track()
    assert (track.name, track.width, track.sections[0].heights) == ("Bowl", 10, (4, 5))
    assert (track.sections[1].name, track.sections[1].overrides.roadside.left) == ("One", "trees")
    assert 'Name = "Bowl"   # for now\nwidth = 10\n\n# The long one' in document.text
    assert "# back straight\n# or more\n" in document.text


def test_comments_move_with_their_sections():
    document = TrackDocument(TABLES)
    document.arrange([(3, {}), (1, {}), (0, {})])
    assert "# The first bend\n[[Section]]" in document.text
    assert (
        "# The long one\n[[section]]\nstraight = 3_00\n# speed_mph = 90\n\n# Safe" in document.text
    )


def spaced(*parts):
    """Letters are sections of those names, and the rest are paragraphs."""
    table = '[[section]]\nname = "{}"\nstraight = 9\n'
    return "\n".join(table.format(part) if len(part) == 1 else f"{part}\n" for part in parts)


@pytest.mark.parametrize("tail", [[], ["[revs]\npace = 1"]], ids=["last", "before a table"])
@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("bc", ["# Sector 2", "b", "# Spare", "c"]),
        ("ac", ["a", "# Sector 2", "# Spare", "c"]),
        ("ab", ["a", "# Sector 2", "b", "# Spare"]),
        ("anbcn", ["a", "n", "# Sector 2", "b", "# Spare", "c", "n"]),
        ("anc", ["a", "# Sector 2", "n", "# Spare", "c"]),
        ("cba", ["# Spare", "c", "# Sector 2", "b", "a"]),
        ("nn", ["# Sector 2", "# Spare", "n", "n"]),
    ],
)
def test_comments_that_stand_apart_outlast_the_sections_beside_them(order, expected, tail):
    end = ["# To do:", "# trees", *tail]
    document = TrackDocument(spaced("a", "# Sector 2", "b", "# Spare", "c", *end))
    new = None, {"name": "n", "straight": 9.0}
    document.arrange([new if name == "n" else ("abc".index(name), {}) for name in order])
    assert document.text == spaced(*expected, *end)


def test_notes_before_the_source_outlast_it():
    document = TrackDocument(spaced("a", "# To do", '# Safe to delete\n[source]\nfile = "a.gpx"'))
    document.update({"file": None}, "source")
    assert document.text == spaced("a", "# To do")


@pytest.mark.parametrize("text", TEXTS, ids=NAMES)
def test_any_track_can_be_written_over_any_text(text):
    document = TrackDocument(text)
    old = document.track()
    first, bend, *rest = old.sections
    bend = replace(bend, angle=-30.0, name="", heights=(7.0,), overrides=Overrides(kerbs="both"))
    new = replace(old, sections=(bend, first, *rest[1:]), origin=Origin(1, 2, 3, 4), width=9.0)
    document.rewrite(new, [1, None, *range(3, len(old.sections))])
    assert document.track() == new


def test_a_file_with_wrong_values_can_be_mended_but_one_that_is_not_toml_cannot():
    document = TrackDocument("# Empty\n")
    document.update({"name": "A"})
    document.arrange([(None, {"raduis": 5})])
    document.update_section(0, {"raduis": None, "straight": 5})
    assert document.text == '# Empty\nname = "A"\n\n[[section]]\nstraight = 5\n'
    with pytest.raises(TrackError, match="not TOML"):
        TrackDocument("[[section")


def test_every_override_is_declared():
    assert {field.name for field in fields(Overrides)} <= SECTION_KEYS.keys()
