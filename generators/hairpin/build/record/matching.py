"""Telling which files on an old disc a build put there. All the others are the player's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from hairpin.beeb.disc import Disc, DiscFile
from hairpin.beeb.disc.model import name_key
from hairpin.build.fingerprint import digest
from hairpin.build.project import Project
from hairpin.build.record.builds import builds_near
from hairpin.build.record.manifest import file_crc, file_key
from hairpin.build.record.seal import read_seal, without_seal
from hairpin.outputs.journal import Journal, entry

_Key = tuple[int, bytes]
"""A side and a name."""

_FILE = "a file on a disc"


def journal_entries(sides: Sequence[Disc]) -> Iterator[bytes]:
    """What lets a disc's files be known far from their project, or once its record has gone."""
    return (_entry(_FILE, sides, file) for side in sides for file in side.files)


def players_files(
    old: Sequence[Disc], project: Project, journal: Journal
) -> list[tuple[int, DiscFile]] | None:
    """Each with its side: those that the build which the disc best matches does not have.

    None if it matches no build. A !BOOT or an empty file is too common to make a match.
    """
    placed = [(number, file) for number, side in enumerate(old) for file in side.files]
    files = {(number, name_key(file.name)): file for number, file in reversed(placed)}

    def in_journal(tag: str) -> set[_Key]:
        return {key for key, file in files.items() if _entry(tag, old, file) in journal}

    def sound(matches: Iterable[set[_Key]]) -> list[set[_Key]]:
        boot = name_key("!BOOT")
        return [each for each in matches if any(k[1] != boot and files[k].data for k in each)]

    # Release 0.2.0 kept no records, and filed its files in the journal under the kind of disc
    known = [*_recorded(old, files, project), *_sealed(files), in_journal(project.target.product)]
    if not (matches := sound(known) or sound([in_journal(_FILE)])):
        return None
    built = max(matches, key=len)
    return [
        (number, file)
        for number, file in placed
        if (key := (number, name_key(file.name))) not in built or files[key] is not file
    ]


def _recorded(
    old: Sequence[Disc], files: Mapping[_Key, DiscFile], project: Project
) -> Iterator[set[_Key]]:
    """A stranger's disc may share a file with ours, so one of another title must have them all."""
    found = {key: digest(file.data).hex() for key, file in files.items()}
    for build in builds_near(project.output, project.build_folder) if files else ():
        same = {
            file_key(name)
            for name, each in build.digests.items()
            if found.get(file_key(name)) == each
        }
        if build.title == old[0].title or len(same) == len(build.digests):
            yield same


def _sealed(files: Mapping[_Key, DiscFile]) -> Iterator[set[_Key]]:
    for sealed in files.values():
        if seal := read_seal(sealed):
            yield {
                key
                for record in seal.files
                if (file := files.get(key := file_key(record.name)))
                and file_crc(without_seal(file) if file is sealed else file) == record.crc
            }


def _entry(tag: str, sides: Sequence[Disc], file: DiscFile) -> bytes:
    return entry(tag, sides[0].title, name_key(file.name), file.data)
