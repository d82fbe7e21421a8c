"""The pairs of bytes in which grass, kerb and road meet.

A style is an index into each table: the ink times 16, plus the width's number times 4. Adding an
edge's pixel within its byte gives the entry. A wider kerb is the widest here with a solid byte put
between the two.
"""

from hairpin.game.graphics.pixels import BACKDROP, BLACK, RED, WHITE, pack_pixels

INKS = (BLACK, RED, WHITE)
WIDTHS = (1, 2, 3, 5)


def kerb_patterns() -> dict[str, list[int]]:
    """The four tables, by label. An edge's own pixel is the outermost of its kerb."""

    def strip(ink: int, width: int, grass: int) -> list[int]:
        return ([BACKDROP] * grass + [ink] * width + [BLACK] * 8)[:8]

    entries = [(ink, width, pixel) for ink in INKS for width in WIDTHS for pixel in range(4)]
    left = [strip(ink, width, pixel) for ink, width, pixel in entries]
    right = [strip(ink, width, 3 - pixel)[::-1] for ink, width, pixel in entries]
    return {
        "leftKerbOuter": [pack_pixels(pixels[:4]) for pixels in left],
        "leftKerbInner": [pack_pixels(pixels[4:]) for pixels in left],
        "rightKerbInner": [pack_pixels(pixels[:4]) for pixels in right],
        "rightKerbOuter": [pack_pixels(pixels[4:]) for pixels in right],
    }
