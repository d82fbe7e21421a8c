"""Label files, laid out as ACME 0.97, 64tass 1.58 and ld65 2.19 write them."""

import pytest

from hairpin import HairpinError, load_cpu
from hairpin.beeb.symbol_files import routines_among, symbols_from
from support.probe import LOOP, probe_disc

WRITTEN = {
    "acme": (
        "al C:12345 .BIG\n\nal C:0070 .counter\n\nal C:1909 .Other\nal C:1900 .Start\n",
        {"BIG": 0x12345},
    ),
    "64tass": (
        "al 1900 .Start\nal 1902 .Start:_loop\nal 70 .counter\nal 1909 .Other\n",
        {"Start._loop": 0x1902},
    ),
    "ld65": (
        "al 001900 .Start\nal 001904 .loop\nal 00190B .loop\nal 001909 .Other\n"
        "al 001902 .@next\nal 000070 .counter\nal 001900 .Start\n",
        {"Start.loop": 0x1904, "Other.loop": 0x190B, "@next": 0x1902, "Start.@next": 0x1902},
    ),
}


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("assembler", WRITTEN)
def test_each_assemblers_labels_are_read(tmp_path, assembler, encoding):
    text, own = WRITTEN[assembler]
    (tmp_path / "a.lbl").write_text(text, encoding, newline="\r\n")
    symbols = symbols_from(tmp_path / "a.lbl")
    assert symbols == {"Start": 0x1900, "Other": 0x1909, "counter": 0x70, **own}
    assert routines_among(symbols).keys() - {"BIG"} == {"Start", "Other", "counter"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("al 1900 .Start\nOther = $1909\n", r"a\.lbl:2: this is not a VICE label.*--vicelabels"),
        ("\n", "no labels"),
        ("[1]", "not a JSON object"),
    ],
)
def test_any_other_file_is_refused(tmp_path, text, message):
    (tmp_path / "a.lbl").write_text(text, "ascii")
    with pytest.raises(HairpinError, match=message):
        symbols_from(tmp_path / "a.lbl")


def test_a_bare_processor_takes_a_label_file(tmp_path):
    (tmp_path / "a.lbl").write_text(f"al C:{LOOP:x} .Loop\n", "ascii")
    assert load_cpu(probe_disc(), symbols=tmp_path / "a.lbl")["Loop"] == 0xE6  # INC
