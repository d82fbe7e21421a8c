import pytest

from hairpin.track.importers.formats.detect import read_drawing
from hairpin.track.importers.loops import find_loops
from hairpin.track.importers.options import MAX_GAP
from hairpin.track.importers.sites import lay_out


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

    def find(name, contents, length=None, columns=()):
        return find_loops(lay_out(read_drawing(saved(name, contents), columns), length), MAX_GAP)

    return find
