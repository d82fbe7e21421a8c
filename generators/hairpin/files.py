"""Reading and writing whole files, with errors a user can act on."""

import contextlib
import os
from pathlib import Path

from hairpin.errors import HairpinError


def read_bytes(path: Path) -> bytes:
    """Return a file's contents."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise HairpinError(
            f"cannot read it: {error.strerror}", file=path, remedy="Check the path."
        ) from error


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was: never half-written."""
    if path.is_dir():
        raise HairpinError(
            "cannot write it: it is a folder", file=path, remedy="Name a file in it."
        )
    target = Path(os.path.realpath(path))  # A link to the file stays a link
    scratch = target.parent / f".{target.name[:100]}.{os.urandom(4).hex()}.tmp"
    try:
        if path.is_dir():
            raise HairpinError("it is a folder", file=path, remedy="Name a file.")
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced by a file
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_bytes(data)
        scratch.replace(target)
    except (FileExistsError, NotADirectoryError) as error:
        cause = "cannot write it: a file has the name of one of its folders"
        raise HairpinError(cause, file=path, remedy="Rename that file.") from error
    except OSError as error:
        raise HairpinError(
            f"cannot write it: {error.strerror}",
            file=path,
            remedy="Check the folder's permissions and free space, or write somewhere else.",
        ) from error
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()
