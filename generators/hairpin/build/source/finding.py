"""From a name in source to the file that it means."""

from collections.abc import Callable, Iterable
from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.locations import ASM_FOLDER

TEMPLATE_SUFFIX = ".j2"


class CycleError(HairpinError):
    """A file cannot be made until the thing that asks for it has been."""


def find_source(name: str, overrides: Path | None) -> Path | None:
    """The plain file or template for a path under `asm/`. A project's wins over ours."""
    return find_in(filter(None, (overrides, ASM_FOLDER)), name)


def find_in(
    folders: Iterable[Path], name: str, is_there: Callable[[Path], bool] = Path.is_file
) -> Path | None:
    """The plain file or template of that name in the first folder that has one."""
    names = [name.removesuffix(TEMPLATE_SUFFIX) + end for end in ("", TEMPLATE_SUFFIX)]
    for folder in folders:
        found = [path for each in names if is_there(path := folder / each)]
        if len(found) > 1:
            raise HairpinError(
                f"{found[1].relative_to(folder).as_posix()} would make a file of the same name",
                file=found[0],
                remedy="Keep one of the two.",
            )
        if found:
            return found[0]
    return None
