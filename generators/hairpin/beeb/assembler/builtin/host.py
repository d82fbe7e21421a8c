"""The host's files as the source sees them. Nothing is written until the run has succeeded."""

import os
from collections.abc import Callable
from pathlib import Path

from hairpin.beeb.assembler.builtin.source import Program

_MOST_BYTES = 16_000_000


class Host:
    def __init__(self, base_dir: Path, supply: Callable[[str], bytes] | None = None) -> None:
        self.saved: dict[Path, bytes] = {}
        """Files waiting to be written, which the source may already read back."""
        self.programs: dict[str, Program] = {}
        self._base_dir = base_dir
        self._supply = supply
        self._contents: dict[str, bytes] = {}

    def path(self, name: str) -> Path:
        return self._base_dir / name

    def read(self, name: str) -> bytes:
        """Return a file's contents. Raises OSError."""
        if (saved := self.saved.get(self.path(name))) is not None:
            return saved
        if self._supply:
            return self._supply(name)
        if name not in self._contents:
            try:
                with self.path(name).open("rb") as file:
                    data = file.read(_MOST_BYTES)
                    if file.read(1):
                        raise OSError(0, f"it has more than {_MOST_BYTES:,} bytes")
            except ValueError as error:
                raise OSError(0, "that is not a possible file name") from error
            self._contents[name] = data
        return self._contents[name]

    def program(self, name: str) -> Program:
        """Return a source file's statements. Raises OSError."""
        if name not in self.programs:
            data = self.read(name)
            if data.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise OSError(0, "it is in UTF-16; save it as UTF-8 or ASCII")
            self.programs[name] = Program(data)
        return self.programs[name]

    def explain(self, name: str, error: OSError, source_name: str) -> str:
        """Say why a file named in a source file would not open, and what may have been meant."""
        reason = f"Cannot read {name}: {error.strerror}."
        slashed = name.replace("\\", "/")
        for guess in (slashed, (Path(source_name).parent / slashed).as_posix()):
            found = self._find_ignoring_case(guess)
            if found is not None and found != name:
                return f"{reason} Did you mean {found}? Paths start from the working directory."
        return reason

    def _find_ignoring_case(self, name: str) -> str | None:
        found = Path(Path(name).anchor)
        for part in Path(name).relative_to(found).parts:
            try:
                entries = [*os.listdir(self._base_dir / found), ".."]
            except (OSError, ValueError):
                return None
            matches = sorted(entry for entry in entries if entry.lower() == part.lower())
            if not matches:
                return None
            found /= part if part in matches else matches[0]
        return found.as_posix() if self.path(str(found)).is_file() else None
