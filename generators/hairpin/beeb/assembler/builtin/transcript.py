"""What the second pass prints: the listing, PRINT's output and notices of progress."""

from collections.abc import Iterator

from hairpin.beeb.assembler.builtin.values import decimal_text, hex_text, is_whole

_BYTES_WIDTH = 11
_SHOWN_BYTES = 3


class Transcript:
    """Text is kept with one character for each byte, as the source is."""

    def __init__(self) -> None:
        self.output: list[str] = []
        """The lines for standard output: listing and PRINT together."""
        self.printed: list[str] = []
        self.is_open = True
        """False after an error, when nothing more is worth showing."""
        self._notices: list[tuple[int, str]] = []
        self.hex_left_on = False
        """In a listing, beebasm prints whole numbers in hex from a SKIP until the next code."""

    def chunks(self) -> Iterator[tuple[bool, str]]:
        """Yield all the text in order, each piece with whether it is for standard error."""
        done = 0
        for position, notice in self._notices:
            yield False, "".join(self.output[done:position])
            yield True, notice
            done = position
        yield False, "".join(self.output[done:])

    def notice(self, text: str) -> None:
        if self.is_open:
            self._notices.append((len(self.output), text + "\n"))

    def line(self, text: str) -> None:
        if self.is_open:
            self.output.append(text + "\n")

    def skip(self, address: int) -> None:
        self.line(f"     {address:04X}")
        self.hex_left_on = True

    def code(self, address: int, data: bytes, text: str = "") -> None:
        self._bytes_line(address, data.hex(" ").upper(), text)

    def long_data(self, address: int, data: bytes, text: str = "") -> None:
        shown = "".join(f"{byte:02X} " for byte in data[:_SHOWN_BYTES])
        if len(data) > _SHOWN_BYTES:
            shown += "... " if text else "..."
        self._bytes_line(address, shown, text)

    def print(self, items: list[str | float | int]) -> None:
        """Add a line of PRINT's output; an int is an item that was marked with `~`."""
        plain, listed = "", ""
        for item in items:
            if isinstance(item, str):
                text = shown = item
            elif isinstance(item, int):
                text = shown = f"&{hex_text(item)} "
                self.hex_left_on = False
            else:
                text = shown = f"{decimal_text(item)} "
                if self.hex_left_on:
                    shown = f"{int(item):X} " if is_whole(item) else text.upper()
            plain, listed = plain + text, listed + shown
        self.printed.append(plain + "\n")
        self.line(listed)

    def _bytes_line(self, address: int, shown: str, text: str) -> None:
        self.line(f"     {address:04X}   {shown.ljust(_BYTES_WIDTH) if text else shown}{text}")
        self.hex_left_on = False
