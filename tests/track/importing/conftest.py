import pytest

from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.reading import read_loops


@pytest.fixture
def saved(tmp_path):
    """Write a file, as text or bytes, and give its path."""

    def save(name, contents):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return save


@pytest.fixture
def loops_in(saved):
    """The loops that an import would choose among, which is all but the slow fitting."""

    def find(name, contents, **options):
        return read_loops(saved(name, contents), ImportOptions(**options))[1].loops

    return find
