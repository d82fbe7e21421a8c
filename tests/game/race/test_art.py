"""The editable art: what it turns into, and what an artist is told when it is wrong."""

import pytest

from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError
from hairpin.game.drivers import NAME_LENGTH, NAMES
from hairpin.game.graphics.art import read_pictures
from hairpin.game.graphics.dashboard import GLYPHS, parse_dashboard, parse_font
from hairpin.game.graphics.pixels import (
    BACKDROP,
    BLACK,
    RED,
    WHITE,
    pack_pixels,
    parse_picture,
    screen_bytes,
)
from hairpin.game.graphics.shapes import SIDE, shape_records
from hairpin.game.race import build_race
from hairpin.game.tables.screen import KERB_WIDTHS
from hairpin.locations import ASM_FOLDER
from hairpin.tables.registry import get_table


def art(name):
    return (ASM_FOLDER / "race" / "art" / name).read_text(encoding="utf-8")


def unpack_pixels(byte):
    return [byte >> 6 - pixel & 2 | byte >> 3 - pixel & 1 for pixel in range(4)]


def test_pixels_pack_as_mode_5_has_them():
    assert [pack_pixels([ink] * 4) for ink in (BLACK, RED, WHITE, BACKDROP)] == [0, 15, 240, 255]
    assert pack_pixels([WHITE, BLACK, BLACK, RED]) == 0b1000_0001
    assert all(pack_pixels(unpack_pixels(byte)) == byte for byte in range(256))


def test_a_picture_is_stored_down_each_cell_and_then_across():
    rows = ["RRRR WWWW", *[".... ...."] * 6, "GGGG ...R"]
    assert list(screen_bytes(parse_picture("\n".join(rows), 8))) == [
        15,
        *[0] * 6,
        255,
        240,
        *[0] * 6,
        1,
    ]


def test_a_kerb_has_grass_outside_and_road_inside_and_the_two_sides_are_mirror_images():
    tables = {
        name: [unpack_pixels(byte) for byte in get_table(f"race{name[0].upper()}{name[1:]}").data]
        for name in ("leftKerbOuter", "leftKerbInner", "rightKerbInner", "rightKerbOuter")
    }
    styles = [(ink, width) for ink in (BLACK, RED, WHITE) for width in KERB_WIDTHS]
    for style, (ink, width) in enumerate(styles):
        for pixel in range(4):
            entry, mirrored = 4 * style + pixel, 4 * style + 3 - pixel
            left = tables["leftKerbOuter"][entry] + tables["leftKerbInner"][entry]
            assert left == [BACKDROP] * pixel + [ink] * width + [BLACK] * (8 - pixel - width)
            assert (
                tables["rightKerbInner"][mirrored] + tables["rightKerbOuter"][mirrored]
                == left[::-1]
            )


def test_every_glyph_differs_and_every_driver_is_named():
    font = parse_font(art("font.txt"))
    assert len({tuple(font[glyph]) for glyph in GLYPHS}) == len(GLYPHS)
    names = "".join(GLYPHS[glyph] for glyph in parse_dashboard(art("dashboard.toml"), font).names)
    assert names.startswith("".join(name.ljust(NAME_LENGTH) for name in ("", *NAMES[1:])))


def test_a_sprites_four_frames_are_one_picture_moving_right():
    """To save memory, a large one may move two pixels at a time."""
    for sprite in read_pictures(None).sprites:
        if sprite.name == "lamp":
            continue
        drawn = [
            {
                (4 * (index // sprite.height) + pixel - shift, index % sprite.height, colour)
                for index, pattern in enumerate(frame.patterns)
                for pixel, colour in enumerate(pattern)
                if colour != "-"
            }
            for shift, frame in enumerate(sprite.frames)
        ]
        lagging = {(x - 1, y, colour) for x, y, colour in drawn[0]}
        assert drawn[0] and drawn[2] == drawn[0], sprite.name
        assert drawn[1] == drawn[3] in (drawn[0], lagging), sprite.name


def test_nearer_things_never_get_smaller_pictures():
    pictures = read_pictures(None)
    for choices in pictures.sizes.values():
        assert choices == sorted(choices)
        assert pictures.sprites[choices[0]].half < pictures.sprites[choices[-1]].half


def test_a_shape_knows_its_extent():
    hut = {"square": [0.1, 0.1], "side": ["trim 0 f2 0 1"], "rectangles": ["body -4 2 1 6 thin"]}
    head, side, rear = shape_records("hut", hut, beside=False)
    assert divmod(head.rows, 16) == (6, 4)
    assert side.x0 & SIDE and (rear.x0, rear.x1, divmod(rear.rows, 16)) == (9, 4, (6, 1))


HUT = "\n[hut]\nsquare = [0.1, 0.1]\n"


def added(text):
    return lambda original: original + text


def changed(old, new):
    return lambda original: original.replace(old, new, 1)


@pytest.mark.parametrize(
    ("name", "edit", "complaint"),
    [
        ("shapes.toml", added(HUT), "'rectangles' is missing"),
        ("shapes.toml", added(HUT + "rectangles = ["), "end of document"),
        ("shapes.toml", added(HUT + 'rectangles = ["puce 0 1 0 1"]'), "unknown ink"),
        ("shapes.toml", added(HUT + 'rectangles = ["body 0 1 3 2"]'), "does not go upwards"),
        ("shapes.toml", added(HUT + 'rectangles = ["body 0 9 0 1"]'), "more than 7"),
        ("shapes.toml", added(HUT.replace("0.1", "9") + "rectangles = []"), "too big"),
        ("pictures.toml", changed('"""\nRR\n', '"""\nRX\n'), "row 1 of a picture"),
        (
            "pictures.toml",
            changed(
                "liveries =", 'scenery = [{picture = "fog", bearing = 0, lift = 0}]\nliveries ='
            ),
            "'fog' is missing",
        ),
        ("font.txt", changed("### .#. ###", "### ###"), "not 3 by 6"),
        ("dashboard.toml", changed('"PAUSED"', '"Paused"'), "capitals"),
        ("dashboard.toml", changed('text = """\n', 'text = """\nMORE\n'), "not 4 rows"),
        ("dashboard.toml", changed("MPH", "M%H"), "'%' is missing"),
        ("dashboard.toml", changed("tops = [24,", "tops = [23,"), "within one row"),
        ("dashboard.toml", changed("hub = 61", "hub = 99"), "no white rim"),
        ("dashboard.toml", changed('gear = "g"', 'gear = "z"'), "no 'z' for the field `gear`"),
    ],
)
def test_bad_art_is_refused_by_file_and_cause(tmp_path, name, edit, complaint):
    path = tmp_path / "asm" / "race" / "art" / name
    path.parent.mkdir(parents=True)
    path.write_text(edit(art(name)), encoding="utf-8")
    with pytest.raises(HairpinError, match=complaint) as refusal:
        build_race("fast", BuildSettings(tmp_path / "build", overrides=tmp_path / "asm"))
    assert str(path) in str(refusal.value)
