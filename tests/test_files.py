import os

import pytest

from hairpin.errors import HairpinError
from hairpin.files import write_atomically, write_together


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


def test_if_one_file_cannot_be_written_none_is(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(HairpinError, match="cannot write it"):
        write_together({tmp_path / "a": b"new", tmp_path / "no/b": b""}, make_folders=False)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("data", [b"short", b"a good deal longer"])
def test_a_file_that_windows_holds_open_is_written_in_place(tmp_path, monkeypatch, data):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    (tmp_path / "a.ssd").write_bytes(b"the old disc")
    monkeypatch.setattr(os, "replace", refuse)
    with (tmp_path / "a.ssd").open("rb") as held:
        write_atomically(tmp_path / "a.ssd", data)
        assert held.read() == data
    assert os.listdir(tmp_path) == ["a.ssd"]
