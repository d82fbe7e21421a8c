import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

from hairpin import canvas
from hairpin.track.engine.compiler import centre_line
from hairpin.track.model import Source
from hairpin.track.picture import palette
from hairpin.track.picture.poster import draw_sketch, draw_track
from support.laps import compiled, edited, oval


def texts(picture):
    root = ElementTree.fromstring(picture.svg())
    return {
        element.text: (float(element.get("x")), float(element.get("y")))
        for element in root.iter("{http://www.w3.org/2000/svg}text")
    }


def test_names_stay_text():
    name = '</text><script a="&">é'
    track = replace(edited(oval(), 1, name=name), name=name + "\0!", credit="©" + name)
    assert {name, name + " !", "©" + name, "Start", "N"} <= texts(
        draw_track(compiled(track))
    ).keys()


def test_the_worst_error_is_marked_where_it_is():
    points = [(x, z) for x, z, _ in centre_line(oval())]
    points[100] = (points[100][0] - 0.3, points[100][1] + 4)
    track = edited(edited(oval(source=Source("", tuple(points))), 1, name="Here"), 3, name="Far")
    places = texts(draw_track(compiled(track)))
    (mark,) = (
        complex(*at) for text, at in places.items() if (text or "").startswith("worst error 3.")
    )
    assert abs(mark - complex(*places["Here"])) < abs(mark - complex(*places["Far"])) / 4


def test_an_open_lap_is_drawn_with_its_gap():
    assert "gap 100 m, 0 degrees" in texts(draw_sketch(edited(oval(), 0, straight=600)))


@pytest.mark.parametrize("fonts", [canvas._FONT_FILES, ()], ids=["system font", "built-in font"])
def test_the_png_shows_road_and_speeds(fonts, monkeypatch):
    monkeypatch.setattr(canvas, "_FONT_FILES", fonts)
    monkeypatch.setattr(canvas, "_font", canvas._font.__wrapped__)
    image = Image.open(io.BytesIO(draw_track(compiled(oval())).png()))
    counts = {colour: n for n, colour in image.crop((0, 130, 1400, 780)).getcolors(1 << 20)}
    assert counts[ImageColor.getrgb(palette.ROAD)] > 10_000
    for share in (0, 1):
        assert counts[ImageColor.getrgb(palette.speed_colour(share))] > 20
