"""Turning what the video hardware put out into text and pictures."""

from PIL import Image

TELETEXT_COLUMNS = 40

# Raw pictures have 16 pixels to the microsecond; square pixels on a PAL set come at 14.75.
_PIXEL_ASPECT = 14.75 / 16
_TELEVISION = (768, 576)
_FIELD_LINES = 312

# Teletext shuffles three ASCII characters; the OS moves them when it prints.
_TELETEXT_GLYPHS = {0x23: "£", 0x5F: "#", 0x60: "_"}


def teletext_text(memory: bytes) -> str:
    """Return the words on a MODE 7 screen, with spaces for control codes and block graphics."""
    lines = []
    for start in range(0, len(memory), TELETEXT_COLUMNS):
        line, graphics = "", False
        for byte in memory[start : start + TELETEXT_COLUMNS]:
            code = byte & 0x7F
            if code < 0x20 and 1 <= code & 0x0F <= 7:  # a colour, for letters or for graphics
                graphics = code > 0x10
            if code < 0x20 or code == 0x7F or (graphics and code & 0x20):
                line += " "
            else:
                line += _TELETEXT_GLYPHS.get(code, chr(code))
        lines.append(line.rstrip())
    return "\n".join(lines)


def both_fields(raw: Image.Image) -> Image.Image:
    """Give a raw picture two rows a scan line, as an interlaced one has already."""
    if raw.height > _FIELD_LINES:
        return raw
    return raw.resize((raw.width, raw.height * 2), Image.Resampling.NEAREST)


def centred(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Put a picture in the middle of a black screen."""
    screen = Image.new("RGB", size)
    screen.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return screen


def on_television(raw: Image.Image) -> Image.Image:
    """Give a raw picture the shape it has on a 4:3 PAL television."""
    picture = both_fields(raw)
    size = (round(picture.width * _PIXEL_ASPECT), picture.height)
    return centred(picture.resize(size, Image.Resampling.HAMMING), _TELEVISION)
