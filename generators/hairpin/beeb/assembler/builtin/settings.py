"""What one run of the built-in assembler is asked to do."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from hairpin.beeb.assembler.builtin.budget import DEFAULT_STEPS
from hairpin.beeb.assembler.builtin.values import Value


class Settings(NamedTuple):
    source: str
    base_dir: Path = Path()
    defines: Mapping[str, Value] = MappingProxyType({})
    verbose: bool | None = None
    """Whether to list the code; None leaves it to the symbol VERBOSE."""
    distinct_mnemonics: bool = False
    """A mnemonic needs a space after it, and so may begin a macro's name."""
    visual_c: bool = False
    default_output: bytes | None = None
    """The name for a SAVE that gives none."""
    disc_name: str = "disc"
    """What messages call the disc image."""
    lock_files: bool = False
    map_lines: bool = False
    max_steps: int = DEFAULT_STEPS
    supply: Callable[[str], bytes] | None = None
    """Gives the files that the source reads, in place of the host."""
