import codecs
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hairpin.errors import HairpinError
from hairpin.text import printable
from hairpin.track.course.closure import close
from hairpin.track.course.gap import measure_gap
from hairpin.track.file.reader import load_track, parse_track
from hairpin.track.file.writer import format_track, rounded, save_track
from hairpin.track.model import Origin, Overrides, Section, Source
from hairpin.track.problems import TrackError
from support.laps import OVAL, edited, oval

FORMAT_1 = Path(__file__).parent / "data" / "format-1.toml"
ACCENTED = OVAL.replace("Oval", "Nürburgring")


def problems_of(text):
    with pytest.raises(TrackError) as raised:
        parse_track(text, Path("t.toml"))
    return raised.value.problems


def test_every_key_of_format_1_is_read():
    track = load_track(FORMAT_1)
    assert (track.name, track.credit) == ("Everything", "Invented for the tests")
    assert (track.width, track.start_line, track.lap_time) == (12.5, 150, 45)
    assert track.origin == Origin(10, -20, 100, 45)
    assert track.source == Source("everything.gpx", ((0, 0), (300, 300), (500, -100.5)))
    assert track.sections[1] == Section(
        name="First",
        angle=120,
        radius=50,
        climbs=(2.5,),
        overrides=Overrides((-4, 4, -4), 55, 120, "both", True),
    )
    assert track.sections[2].climbs == (3, -1)
    assert track.sections[3].angle == -30
    assert [s.auto for s in track.sections[-2:]] == [{"straight", "climb"}, {"angle", "radius"}]


def test_a_written_track_reads_back_the_same():
    track = load_track(FORMAT_1)
    assert parse_track(format_track(track, "A comment")) == track


@given(
    st.text(max_size=30).map(lambda text: unicodedata.normalize("NFC", f"A{text}Z")),
    st.text(max_size=30),
)
def test_names_and_comments_cannot_break_out(name, comment):
    track = replace(edited(oval(), 0, name=name), name=name)
    read = replace(edited(oval(), 0, name=printable(name)), name=printable(name))
    assert parse_track(format_track(track, comment)) == read


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + ACCENTED.encode(),
        ACCENTED.replace("\n", "\r\n").encode(),
        ACCENTED.replace("\n", "\r").encode(),
        ACCENTED.replace("ü", "u\u0308").encode(),
        ACCENTED.encode("utf-16"),
        ACCENTED.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + ACCENTED.replace("\n", "\r\n").encode("utf-16-be"),
        ACCENTED.replace("[[section]]", "[[Section]]", 2).replace("radius", "RADIUS").encode(),
        ACCENTED.replace("radius", '"Radius"').encode(),
    ],
    ids=["bom", "crlf", "cr", "nfd", "utf-16", "utf-16-bare", "utf-16-be", "case", "quoted-case"],
)
def test_files_as_people_save_them_read_alike(data):
    track = parse_track(data)
    assert track == parse_track(ACCENTED)
    assert track.sections[1].place.line_of("radius") == 12


def test_windows_1252_is_read():
    assert parse_track(ACCENTED.encode("cp1252")) == parse_track(ACCENTED)


def test_a_binary_file_is_refused():
    (problem,) = problems_of(bytes(range(1, 256)) + b"\0")
    assert problem.remedy == "Save it as UTF-8."


def test_control_codes_in_a_name_become_spaces():
    assert parse_track(OVAL.replace("Oval", r"A\u001b[2J\nB")).name == "A [2J B"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("radius", "raduis", 12, "Did you mean `radius`?"),
        ("straight =", "length =", 7, "Did you mean `straight`?"),
        ("radius = 40", "radius = 40\nangle = 9", 13, "as `left` or `right`"),
        ('"Oval"', "1979-05-27", 2, "`name` is 1979-05-27."),
        ("width", "widht", 3, "Did you mean `width`?"),
        ("radius = 40", "radius = 40\nlap_time = 90", 13, "move it to the top"),
        ("width = 13.0", "climb = 2", 3, "Move it below [[section]]"),
        ("13.0", "13,0", 3, "decimal point"),
        ("500", "500 m", 7, "without a unit"),
        ("500", '"500"', 7, "without quotes"),
        ("= 500", "=\u00a0500", 7, "not a plain space"),
        ("500", "nan", 7, "a number"),
        ("500", "1e300", 7, "a number"),
        ("500", "true", 7, "a number"),
        ("500", "0", 7, "more than 0"),
        ("right = 180", "right = -180", 11, "use `left`"),
        ('"Oval"', "Oval", 2, "double quotes"),
        ('"Oval"', "\u201cOval\u201d", 2, "curly"),
        ("radius = 40\n", "", 11, "no `radius`"),
        ("radius = 40", "radius = 40\nleft = 3", 11, "both `left` and `right`"),
        ("radius = 40", "radius = 40\nRadius = 3", 13, "given twice"),
        ("straight = 500", "straight = 500\nradius = 3", 8, "a straight has no `radius`"),
        ("straight = 500", "climb = 1", 5, "neither a straight nor a bend"),
        ("radius = 40", 'radius = 40\nkerbs = "inside"', 13, '"left", "right", "both"'),
        ("format = 1", "format = 2", 1, "Upgrade Hairpin"),
        ("format = 1", "My circuit\nformat = 1", 1, "start a comment with #"),
        ("13.0", "[" * 5000, 3, "nested more than 8 deep"),
        ("width", "a." * 5000 + "a", 3, "nested more than 8 deep"),
        ("13.0", "1" * 5000, 3, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_mistake_gives_one_message_with_its_line(old, new, line, words):
    (problem,) = problems_of(OVAL.replace(old, new, 1))
    assert str(problem).startswith(f"t.toml:{line}: ")
    assert words in str(problem)


def test_mistakes_are_listed_together():
    text = OVAL.replace("width", "wdth").replace("radius", "radus").replace("500", "-1")
    assert [problem.line for problem in problems_of(text)] == [3, 7, 12, 15, 20]


def test_lines_are_right_past_long_strings_and_in_inline_tables():
    text = 'credit = """\n[[section]]\n"""\nsection = [\n  {straight = 5},\n  {straight = -5},\n]'
    assert [problem.line for problem in problems_of(text)] == [6]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no sections"),
        ("[section]\nstraight = 5", "[[section]]"),
        ("[[section]]\nstraight = 5\n" * 1001, "limit is 1,000"),
        ("#" * 1_000_001, "1,000,000 bytes"),
        ('<?xml version="1.0"?>\n<gpx/>', "hairpin track import"),
    ],
    ids=["empty", "single-brackets", "sections", "bytes", "gpx"],
)
def test_what_is_not_a_track_is_refused(text, words):
    assert words in str(problems_of(text)[0])


def test_rounding_does_not_open_the_lap():
    track = rounded(close(load_track(FORMAT_1)).track)
    assert all(round(section.straight, 2) == section.straight for section in track.sections)
    assert measure_gap(track).is_rounding


def test_saving_does_not_overwrite_unless_forced(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("precious", encoding="utf-8")
    with pytest.raises(HairpinError, match="--force"):
        save_track(oval(), path)
    assert path.read_text(encoding="utf-8") == "precious"
    save_track(oval(), path, force=True)
    assert load_track(path) == oval()
