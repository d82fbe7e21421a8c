"""Teletext as text, and fields as a GIF."""

import io
import random

from PIL import Image, ImageSequence

from hairpin.beeb.emulator.picture import both_fields, teletext_text
from hairpin.beeb.emulator.recording import gif_bytes


def test_teletext_keeps_words_and_drops_colours_and_graphics():
    top = b"\x81LAP \x5f1\x92\xff\x35A\x87\xa35".ljust(40)
    assert teletext_text(top + b"next".ljust(40, b"\0")) == " LAP #1   A £5\nnext"


def noise(seed, size=(64, 32)):
    generator = random.Random(seed)
    return Image.frombytes(
        "RGB", size, bytes(generator.choice((0, 255)) for _ in range(3 * size[0] * size[1]))
    )


def frames_of(gif):
    with Image.open(io.BytesIO(gif)) as image:
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(image)]


def test_a_gif_keeps_exact_colours_and_each_pictures_time():
    a, b, c = map(noise, range(3))
    frames = frames_of(gif_bytes([a, a, b, c, c, c]))
    assert [duration for _, duration in frames] == [40, 20, 60]
    assert [frame.tobytes() for frame, _ in frames] == [both_fields(x).tobytes() for x in (a, b, c)]


def test_a_gif_of_a_still_screen_is_one_long_frame():
    assert [duration for _, duration in frames_of(gif_bytes([noise(0)] * 50))] == [1000]


def test_a_gif_across_a_mode_change_crops_neither():
    frames = frames_of(gif_bytes([noise(0, (64, 20)), noise(1, (48, 32))]))
    assert [frame.size for frame, _ in frames] == [(64, 64)] * 2
