"""The BBC Micro's keys, by the names on their caps."""

from hairpin.errors import HairpinError

# The keyboard matrix: eight rows of ten columns. Most of row 0 is start-up links, not keys.
_MATRIX = (
    "SHIFT CTRL",
    "Q 3 4 5 F4 8 F7 - ^ LEFT",
    "F0 W E T 7 I 9 0 _ DOWN",
    "1 2 D R 6 U O P [ UP",
    "CAPSLOCK A X F Y J K @ : RETURN",
    "SHIFTLOCK S C G H N L ; ] DELETE",
    "TAB Z SPACE V B M , . / COPY",
    "ESCAPE F1 F2 F3 F5 F6 F8 F9 \\ RIGHT",
)

BREAK = "BREAK"
"""It resets the processor, and is not in the matrix."""

KEYS = {
    name: (row, column)
    for row, names in enumerate(_MATRIX)
    for column, name in enumerate(names.split())
}

_SHIFTED = dict(zip("!\"#$%&'()=~|{}+*<>?£", "123456789-^\\[];:,./_", strict=True))
_UNPRINTED = {" ": "SPACE", "\n": "RETURN", "\r": "RETURN", "\t": "TAB"}


def check_name(key: str) -> None:
    """Raise unless there is such a key."""
    if key.upper() != BREAK:
        position(key)


def position(key: str) -> tuple[int, int]:
    """Return a key's row and column in the matrix."""
    try:
        return KEYS[key.upper()]
    except KeyError:
        raise HairpinError(
            f"the BBC Micro has no key called {key!r}",
            remedy=f"Use one of: {' '.join(KEYS)} {BREAK}",
        ) from None


def keys_for(character: str) -> tuple[str, ...]:
    """Return the keys to hold together to type a character."""
    if character in _SHIFTED:
        return ("SHIFT", _SHIFTED[character])
    return (_UNPRINTED.get(character, character),)
