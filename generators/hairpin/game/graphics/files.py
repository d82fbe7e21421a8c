"""Opening the files in `race/art`, of which a project may have its own copies."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hairpin.build.source.finding import find_source
from hairpin.errors import HairpinError
from hairpin.files import decode_text, read_bytes
from hairpin.locations import ASM_FOLDER

ART = "race/art"


@contextmanager
def art_text(name: str, overrides: Path | None) -> Iterator[str]:
    """Give a file's text, and blame the file for whatever cannot be made of it."""
    path = find_source(f"{ART}/{name}", overrides) or ASM_FOLDER / ART / name
    remedy = "The comments in the file describe its form."
    try:
        yield decode_text(read_bytes(path)).text
    except KeyError as error:
        raise HairpinError(f"{error} is missing", file=path, remedy=remedy) from error
    except (ValueError, TypeError, AttributeError) as error:
        raise HairpinError(str(error), file=path, remedy=remedy) from error


def our_art(name: str) -> dict[str, Any]:
    """Our own copy of a TOML file, to supply what a project's older copy does not have."""
    return tomllib.loads((ASM_FOLDER / ART / name).read_text(encoding="utf-8"))


def is_replaced(name: str, overrides: Path | None) -> bool:
    """Whether a project has its own copy of a file."""
    return find_source(f"{ART}/{name}", overrides) != find_source(f"{ART}/{name}", None)
