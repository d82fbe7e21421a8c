"""`.inf` files, as the tools of thirty years have written them."""

import pytest

from hairpin.beeb.disc import DiscError, DiscFile
from hairpin.beeb.disc.inf import read_loose_file


@pytest.mark.parametrize(
    ("text", "name", "locked"),
    [
        (b"$.DATA FF3000 FF8023 L", "DATA", True),
        (b"$.DATA FFFF3000 FFFF8023 00000002 08\n", "DATA", True),
        (b"$.DATA   FF3000 FF8023 Locked CRC=1A2B\r\n", "DATA", True),
        (b"\xef\xbb\xbfDATA\t&ff3000\t&ff8023\tlocked\r\n", "DATA", True),
        (b"\nD.LEVEL 33000 38023 000002\n", "D.LEVEL", False),
        (b'"$.A B" FF3000 FF8023', "A B", False),
        (b"FF3000 FF8023", "data.bin", False),
        (b"&FF3000 &FF8023 L", "data.bin", True),
        (b"FFFF3000 FFFF8023 00000002 08", "data.bin", True),
        (b"FACE FF3000 FF8023", "FACE", False),
        (b":0.$.GAME FF3000 FF8023", "GAME", False),
        (b":2.D.LEVEL FF3000 FF8023", "D.LEVEL", False),
        ("DATA FF3000 FF8023\r\n".encode("utf-16"), "DATA", False),
    ],
)
@pytest.mark.parametrize("suffix", ["inf", "INF"])
def test_name_addresses_and_lock_are_read(tmp_path, text, name, locked, suffix):
    (tmp_path / "data.bin").write_bytes(b"ab")
    (tmp_path / f"data.bin.{suffix}").write_bytes(text)
    wanted = DiscFile(name, b"ab", 0xFF3000, 0xFF8023, locked)
    assert read_loose_file(tmp_path / "data.bin") == (wanted, True)


@pytest.mark.parametrize("text", [b"", b"DATA", b"DATA here there", b"1900"])
def test_an_unreadable_one_is_an_error_and_is_not_ignored(tmp_path, text):
    (tmp_path / "a").touch()
    (tmp_path / "a.inf").write_bytes(text)
    with pytest.raises(DiscError, match=r"a\.inf:1: cannot read this"):
        read_loose_file(tmp_path / "a")
