"""Pictures as screen bytes."""

import random

import pytest
from PIL import Image

from hairpin import SECOND, HairpinError
from hairpin.beeb.disc import BootOption, Disc, DiscFile, disc_image
from hairpin.build.assets.bitmaps import screen_bytes
from support.emulators import booted

RGB = [tuple(255 * (colour >> channel & 1) for channel in range(3)) for colour in range(8)]


def save(tmp_path, rows, kind="RGB"):
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    image.putdata([RGB[colour] for row in rows for colour in row])
    image.convert(kind, dither=Image.Dither.NONE).save(tmp_path / "a.png")
    return tmp_path / "a.png"


@pytest.mark.long
def test_the_bbc_shows_the_picture_in_every_mode(tmp_path):
    two, four = [0, 7], [0, 1, 3, 7]
    modes = [(0, 640, two), (1, 320, four), (2, 160, range(8)), (4, 320, two), (5, 160, four)]
    modes += [(3, 640, two), (6, 320, two)]
    starts = [0x3000, 0x3000, 0x3000, 0x4000, 0x5800, 0x5800, 0x6000]
    dice = random.Random(1)
    with booted(disc_image(Disc((DiscFile("!BOOT", b"\r"),), "", BootOption.EXEC))) as bbc:
        bbc.run(2 * SECOND)
        for mode, width, colours in modes:
            path = save(tmp_path, [dice.choices(colours, k=width) for _ in range(8)])
            bbc.type(f"MO.{mode}:V.21\n", hold=SECOND // 20)
            bbc.run(SECOND // 4)
            bbc.poke(starts[mode] + 4 * len(data := screen_bytes(path, mode)), data)
            bbc.run(SECOND // 10)
            shown = bbc.screenshot(raw=True)
            wanted = Image.open(path).resize((640, 8), Image.Resampling.NEAREST)
            assert wanted.tobytes() in shown.tobytes(), mode
            bbc.press("CTRL", "F")


@pytest.mark.parametrize("kind", ["RGB", "RGBA", "P"])
def test_layouts_and_palettes(tmp_path, kind):
    path = save(tmp_path, [[6, 0, 0, 4, 0, 0, 0, 0], [0, 0, 0, 0, 5, 5, 5, 5]], kind)
    palette = ["black", 6, "#0000f0", "Magenta"]
    assert screen_bytes(path, 5, palette, "rows") == bytes([0x18, 0, 0, 0xFF])
    assert screen_bytes(path, 1, palette, "columns") == bytes([0x18, 0, 0, 0xFF])
    assert screen_bytes(path, 2, layout="rows") == bytes([0x28, 0x10, 0, 0, 0, 0, 0x33, 0x33])
    assert screen_bytes(path, 2, layout="columns") == bytes([0x28, 0, 0x10, 0, 0, 0x33, 0, 0x33])


def test_colour_numbers_can_be_the_files_own_and_clear_pixels_are_zero(tmp_path):
    image = Image.new("P", (2, 1))
    image.putpalette(range(48))
    image.putdata([15, 8])
    image.save(tmp_path / "a.png")
    assert screen_bytes(tmp_path / "a.png", 2, "indexed", "rows") == b"\xea"
    Image.new("RGBA", (8, 1), (255, 128, 9, 0)).save(tmp_path / "a.png")
    assert screen_bytes(tmp_path / "a.png", 4, layout="rows") == b"\0"


def test_a_screen_drawn_with_wide_pixels_is_the_same(tmp_path):
    row = random.Random(2).choices(range(8), k=160)
    narrow = screen_bytes(save(tmp_path, [row] * 8), 2)
    assert screen_bytes(save(tmp_path, [[c for c in row for _ in "ab"]] * 8), 2) == narrow
    with pytest.raises(HairpinError, match="320 pixels wide and MODE 2 has 160"):
        screen_bytes(save(tmp_path, [row * 2] * 8), 2)


@pytest.mark.parametrize(
    ("rows", "arguments", "message"),
    [
        ([[0, 0, 2, 0]] * 8, (5,), "pixel at 2, 0 is #00ff00, and the palette is black, red"),
        ([[0] * 6] * 8, (5,), "multiple of 4"),
        ([[0] * 8] * 9, (5,), "multiple of 8"),
        ([[0] * 8] * 8, (7,), "not a bitmap mode"),
        ([[0] * 8] * 8, (4, [0, 1, 2]), "up to 2 colours"),
        ([[0] * 8] * 8, (4, [0, "redd"]), "'redd' is not a colour"),
        ([[0] * 8] * 8, (4, "indexed"), "not an indexed picture"),
    ],
)
def test_what_cannot_be_shown_is_refused(tmp_path, rows, arguments, message):
    with pytest.raises(HairpinError, match=f"a.png: .*{message}"):
        screen_bytes(save(tmp_path, rows), *arguments)


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    path = save(tmp_path, [[1] * 8] * 8)
    path.write_bytes(path.read_bytes()[:45])
    with pytest.raises(HairpinError, match="cannot read it as a PNG"):
        screen_bytes(path, 2)
