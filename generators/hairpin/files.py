"""Reading and writing whole files, with errors a user can act on."""

import codecs
import contextlib
import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from hairpin.errors import HairpinError

LARGEST_FILE = 64_000_000
"""The most bytes that are read from a file, unless its reader gives a limit of its own."""

_NARROW = ["utf_8", "cp1252", "latin_1"]
"""Unicode, what Windows and Excel write in the West, and one that takes any bytes at all."""
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
"""These spell ASCII with zero bytes. Offered for text that has none, they would misread it."""


class Decoded(NamedTuple):
    """A file's text, and the encoding that would save it as it was."""

    text: str
    encoding: str


def decode_text(data: bytes) -> Decoded:
    """The text of a file that a person or their program saved, in whatever encoding."""
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    is_wide = b"\0" in data[:99] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    offered = [any_specified_encoding(data) or "utf_8", *_NARROW, *_WIDE * is_wide]  # XML may say
    # How text looks tells only the wide encodings apart. Of the others, the first that fits is
    # right, however odd the result, so the library is given nothing to judge them by.
    sample = 512 if is_wide else 1
    match = from_bytes(data, 1, sample, threshold=math.inf, cp_isolation=offered)[0]
    has_mark = match.bom and match.encoding == "utf_8"
    return Decoded(str(match), "utf_8_sig" if has_mark else match.encoding)


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    """Return a file's contents. One of more than `most` bytes is refused, without being read."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size <= most and len(data := file.read(most + 1)) <= most:
                return data
        cause = f"it has more than {most:,} bytes, which is the most that this can take"
        raise HairpinError(cause, file=path, remedy="Check that it is the right file, or split it.")
    except OSError as error:
        raise HairpinError(
            f"cannot read it: {error.strerror}", file=path, remedy="Check the path."
        ) from error


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was: never half-written."""
    write_together({path: data})


def write_together(files: Mapping[Path, bytes], *, make_folders: bool = True) -> None:
    """Write every file, or if one cannot be written, leave them all as they were.

    Links are followed, and a device or a pipe is written to, not replaced. Permissions are kept.
    """
    staged: dict[Path, tuple[Path, Path]] = {}
    try:
        for path, data in files.items():
            with _explained(path):
                if path.is_dir():
                    cause = "cannot write it: it is a folder"
                    raise HairpinError(cause, file=path, remedy="Name a file in it.")
                if path.exists() and not path.is_file():
                    path.write_bytes(data)
                    continue
                target = Path(os.path.realpath(path))
                if make_folders:
                    target.parent.mkdir(parents=True, exist_ok=True)
                scratch = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
                staged[path] = scratch, target
                if is_there := target.exists():
                    scratch.touch(0o600)  # Private until it has the old file's permissions
                scratch.write_bytes(data)
                if is_there:
                    with contextlib.suppress(OSError):  # Some file systems have none
                        scratch.chmod(target.stat().st_mode & 0o777)
        for path, (scratch, target) in staged.items():
            with _explained(path):
                try:
                    scratch.replace(target)
                except PermissionError:
                    _write_in_place(target, files[path])
    finally:
        for scratch, _ in staged.values():
            with contextlib.suppress(OSError, ValueError):
                scratch.unlink()


def _write_in_place(path: Path, data: bytes) -> None:
    """Windows will not rename over a file that is open, as BeebEm's disc is, but lets us write."""
    with path.open("r+b", buffering=0) as file:
        before = file.readall()

        def fill(contents: bytes) -> None:
            file.seek(0)
            while file.tell() < len(contents):
                file.write(contents[file.tell() :])
            file.truncate()

        try:
            fill(data)
        except BaseException:
            fill(before)
            raise


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError) as error:
        cause = "cannot write it: a file has the name of one of its folders"
        raise HairpinError(cause, file=path, remedy="Rename that file.") from error
    except OSError as error:
        raise HairpinError(
            f"cannot write it: {error.strerror}",
            file=path,
            remedy="Check the folder's permissions and free space, close any program that has "
            "the file open, or write somewhere else.",
        ) from error
    except ValueError as error:
        raise HairpinError("cannot write it: no file can have that name", file=path) from error
