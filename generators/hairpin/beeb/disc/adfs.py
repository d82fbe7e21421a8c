"""ADFS discs of the BBC's own formats, read and written through oaknut-adfs."""

from collections.abc import Iterator
from typing import Any

from hairpin.beeb.disc.model import (
    SECTOR_BYTES,
    BootOption,
    Disc,
    DiscError,
    DiscFile,
    Side,
    full_address,
    name_key,
    placing_faults,
    sectors_for,
)
from hairpin.files import LARGEST_FILE

_MARK = b"Hugo"
_MARKS_AT = (0x201, 0x6FB)  # Each end of the root directory
_SECTORS_AT = slice(0xFC, 0xFF)
_FLOPPY_SECTORS = (640, 1280, 2560)
_TRACK_SECTORS = 16
_FIRST_FREE_SECTOR = 7
_RESERVED = frozenset(' ":#*$&%@^\\|')


def is_adfs(data: bytes) -> bool:
    first, last = (data.startswith(_MARK, at) for at in _MARKS_AT)
    return first and (last or len(data) < _FIRST_FREE_SECTOR * SECTOR_BYTES)


def read_adfs(image: bytes, suffix: str) -> Side:
    """Read every directory's files. An image may stop short of the end of its disc."""
    from oaknut.adfs import ADFS
    from oaknut.adfs.exceptions import ADFSError

    if len(image) < _FIRST_FREE_SECTOR * SECTOR_BYTES:
        cause = "it is an ADFS disc, but is cut short within its root directory"
        raise DiscError(cause, remedy="Get another copy of the image.")
    sectors = int.from_bytes(image[_SECTORS_AT], "little")
    # oaknut goes by an image's length, and would take a short floppy for a hard disc.
    length = (sectors if sectors in _FLOPPY_SECTORS else sectors_for(len(image))) * SECTOR_BYTES

    def filled_with(byte: bytes) -> Any:
        whole = memoryview(bytearray(image.ljust(length, byte)))
        return ADFS.from_buffer(whole, prefer_sequential=suffix == ".adf")

    try:
        adfs = filled_with(b"\0")
        other = filled_with(b"\xff") if len(image) < length else adfs
        entries = list(_entries(adfs))
        placed = sorted(_files(entries, other), key=lambda each: each[0])
        has_more = any(_is_unusual(path) for _, path in entries)
        faults = [str(fault) for fault in adfs.validate()]
        title, option, free = adfs.title, adfs.boot_option, adfs.free_space
    except (ADFSError, ValueError, IndexError, RecursionError) as error:
        cause = f"it is an ADFS disc, but is damaged: {error}"
        raise DiscError(cause, remedy="Get another copy of the image.") from error
    starts, files = tuple(start for start, _ in placed), tuple(file for _, file in placed)
    faults += placing_faults(files, starts, range(_FIRST_FREE_SECTOR, sectors))
    disc = Disc(files, title, BootOption(option & 3), sectors // _TRACK_SECTORS)
    return Side(disc, starts, free, tuple(faults), has_more)


def _entries(adfs: Any) -> Iterator[tuple[int, Any]]:
    """The start and the path of every file and directory."""
    folders, seen = [adfs.root], set()
    while folders:
        for path in folders.pop().iterdir():
            start = path._resolve()[1].start_sector  # oaknut has no public way to ask
            if path.is_dir() and start not in seen:
                folders.append(path)
                seen.add(start)
            yield start, path


def _is_unusual(path: Any) -> bool:
    """An empty directory, or a file whose owner has other rights than to read and write it."""
    if path.is_dir():
        return not list(path.iterdir())
    stat = path.stat()
    return bool(stat.owner_execute or not stat.owner_read or not (stat.owner_write or stat.locked))


def _files(entries: list[tuple[int, Any]], other: Any) -> Iterator[tuple[int, DiscFile]]:
    """Each file and its start. What differs in `other` is filling, which the image lacks."""
    from oaknut.adfs.exceptions import ADFSBeyondImageError

    total = 0
    for start, path in entries:
        if (stat := path.stat()).is_directory:
            continue
        try:
            data = _agreed(path.read_bytes(), other.path(path.path).read_bytes())
        except ADFSBeyondImageError:
            data = b""
        if (total := total + len(data)) > LARGEST_FILE:
            raise ValueError("its files add up to far more than it holds")
        name, addresses = path.path.removeprefix("$."), (stat.load_address, stat.exec_address)
        yield start, DiscFile(name, data, *addresses, stat.locked, stat.length - len(data))


def _agreed(one: bytes, other: bytes) -> bytes:
    if one == other:
        return one
    return one[: next(at for at in range(len(one)) if one[at] != other[at])]


def adfs_image(disc: Disc, *, is_large: bool) -> bytes:
    """A disc of 320K, or of 640K with its sides interleaved. DFS directories become ADFS's."""
    from oaknut.adfs import ADFS, ADFS_L, ADFS_M
    from oaknut.adfs.exceptions import ADFSDiscFullError, ADFSError

    size = ADFS_L if is_large else ADFS_M
    blank = ADFS.create(size, title=disc.title, boot_option=int(disc.boot_option))
    image = bytearray(size.total_bytes)
    image[: _FIRST_FREE_SECTOR * SECTOR_BYTES] = blank._disc.sector_range(0, _FIRST_FREE_SECTOR)[:]
    adfs = ADFS.from_buffer(memoryview(image))
    for index, file in enumerate(disc.files):
        if any(name_key(file.name) == name_key(other.name) for other in disc.files[:index]):
            raise DiscError(f"two files are called {file.name}", remedy="ADFS ignores case.")
        name = file.name.removeprefix("$.")
        try:
            if marks := _RESERVED & set(name):
                raise ValueError(f"{min(marks)!r} has a meaning of its own in a name")
            path = adfs.path(f"$.{name}")
            if not path.parent.exists():
                path.parent.mkdir(parents=True)
            load, exec_ = full_address(file.load), full_address(file.exec)
            path.write_bytes(file.data, load_address=load, exec_address=exec_)
            if file.locked:
                path.lock()
        except ADFSDiscFullError as error:
            raise DiscError(
                f"no room on the ADFS disc for {file.name}, which needs {file.length:,} bytes",
                remedy="Leave something out" + ", or end the name in .adl" * (not is_large) + ".",
            ) from error
        except (ADFSError, ValueError) as error:
            cause = f"ADFS cannot hold the file {file.name}: {error}"
            raise DiscError(cause, remedy="Rename it, or leave it out.") from error
    return bytes(image)
