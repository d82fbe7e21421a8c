import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hairpin.errors import HairpinError
from hairpin.files import LARGEST_FILE, decode_text, read_bytes, write_atomically, write_together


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


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "cp1252", "utf_16", "utf_16_be"])
@pytest.mark.parametrize("name", ["Nürburgring", "é", "“Arrabbiata” 90°", "£5", "plain"])
def test_short_text_is_read_and_can_be_saved_as_it_was(name, encoding, padding):
    text = f'name = "{name}"\n{padding}'
    decoded = decode_text(text.encode(encoding))
    assert decoded.text == text and text.encode(decoded.encoding) == text.encode(encoding)


@pytest.mark.parametrize("data", [b"", b"plain"])
def test_plain_text_is_saved_as_utf_8(data):
    assert decode_text(data) == (data.decode(), "utf_8")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(HairpinError, match="more than 64,000,000 bytes"):
        read_bytes(tmp_path / "huge")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=20))
def test_sound_utf_8_is_read_as_that_however_odd(text):
    assert decode_text(text.encode()).text == text
