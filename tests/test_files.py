import os

import pytest

from hairpin.errors import HairpinError
from hairpin.files import write_atomically


def test_folders_are_made_and_no_scratch_file_is_left(tmp_path):
    write_atomically(tmp_path / "a/b", b"one")
    write_atomically(tmp_path / "a/b", b"two")
    assert [path.read_bytes() for path in (tmp_path / "a").iterdir()] == [b"two"]


def test_a_file_in_the_way_of_a_folder_is_explained(tmp_path):
    (tmp_path / "a").touch()
    with pytest.raises(HairpinError, match="name of one of its folders"):
        write_atomically(tmp_path / "a/b", b"")


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(HairpinError, match="it is a folder"):
        write_atomically(tmp_path, b"")


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_atomically(tmp_path / "link", b"data")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"data"


def test_a_folder_in_place_of_the_file_is_explained(tmp_path):
    with pytest.raises(HairpinError, match="it is a folder"):
        write_atomically(tmp_path, b"one")
