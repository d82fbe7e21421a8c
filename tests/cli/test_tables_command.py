import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from hairpin.cli.main import main
from hairpin.tables.builtin import BUILT_IN
from hairpin.tables.registry import get_table

CUBES = """\
from hairpin import Table, register_table

register_table(Table(name="cubes", formula="i^3 & <more>", size=40, layout="split",
                     generator=lambda i, size: i**3, reference=lambda i, size: i * i * i))
"""


@pytest.fixture
def tables(tmp_path, monkeypatch, capsys):
    """Run `hairpin tables` in an empty folder, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, expect=0):
        assert main(["tables", *words]) == expect
        return capsys.readouterr()

    return run


def test_list_describes_every_table(tables):
    assert all(table.name in tables("list").out for table in BUILT_IN)
    first = json.loads(tables("list", "--json").out)["tables"][0]
    assert first["formula"] == "round(256 * (atan(i / 256) * 4 / pi))"
    assert (first["name"], first["rounding"], first["error_bound"]) == ("arctanY", "nearest", 0.5)


def test_show_gives_formula_values_and_plot(tables):
    text = tables("show", "divideX").out
    assert "Formula: round(256 * (128 / (128 + i)))" in text
    assert "0: 255 254 252" in text
    assert "  -1.00 |*\n" in text  # Entry 0, which is clamped.
    assert json.loads(tables("show", "sine", "--size=4", "--json").out)["values"] == [
        0,
        127,
        0,
        -127,
    ]


def test_show_draws_pictures(tables):
    tables("show", "sine", "-o", "plot.png")
    with Image.open("plot.png") as picture:
        assert picture.convert("L").getextrema()[0] < 100
    tables("show", "sine", "--size=10", "-o", "plot.svg")
    assert len(ElementTree.parse("plot.svg").findall("{*}polygon")) == 20
    assert ".png or .svg" in tables("show", "sine", "-o", "plot.gif", expect=2).err


def test_dump_takes_its_format_from_the_name_unless_told(tables):
    for name in ("t.bin", "t.asm", "t.CSV"):
        tables("dump", "divideX", "-o", name)
    tables("dump", "divideX", "-o", "raw.csv", "--format", "raw")
    assert Path("t.bin").read_bytes() == Path("raw.csv").read_bytes() == get_table("divideX").data
    assert "\n.divideX\n EQUB 255, 254, 252," in Path("t.asm").read_text(encoding="ascii")
    rows = list(csv.DictReader(Path("t.CSV").read_text(encoding="ascii").splitlines()))
    assert rows[64] == {"index": "64", "value": "171", "exact": "170.666667", "error": "0.333333"}


def test_dump_prints_source_with_parameters(tables):
    words = "dump sine --size 4 --scale 1000 --split --label wave --format asm"
    assert ".waveHi\n EQUB   0,   3,   0, 252" in tables(*words.split()).out


def test_a_table_that_does_not_fit_writes_nothing(tables):
    assert "16-bit" in tables("dump", "arctanY", "--scale=1024", "-o", "t.bin", expect=1).err
    assert not Path("t.bin").exists()


def test_verify_names_the_first_wrong_entry(tables):
    data = bytearray(bytes(16) + get_table("arctanY").data)
    Path("good.bin").write_bytes(data)
    data[16 + 2] = data[16 + 77] = 9
    Path("bad.bin").write_bytes(data)
    assert "arctanY  good.bin  &0010" in tables("verify", "good.bin").out
    printed = tables("verify", "bad.bin", expect=1)
    assert "in arctanY, entry 2 is 9, not 3" in printed.err
    assert "&005D: entry 77 is 9, not 95" in printed.out
    report = json.loads(tables("verify", "bad.bin", "--json", expect=1).out)
    assert report["ok"] is False
    assert [entry["index"] for entry in report["tables"][0]["wrong"]] == [2, 77]


def test_verify_fails_when_there_is_nothing_to_check(tables):
    Path("empty.ssd").touch()
    assert "found no known table" in tables("verify", "empty.ssd", expect=1).err
    assert "cannot read it" in tables("verify", "absent.ssd", expect=1).err
    assert "Run `hairpin build` first" in tables("verify", expect=1).err
    assert "Add --table" in tables("verify", "empty.ssd", "--size=3", expect=2).err


def test_a_users_table_gets_every_command(tables):
    Path("mine.py").write_text(CUBES, encoding="utf-8")
    assert "cubes" in tables("list", "--load", "mine.py").out
    assert "no table called 'cubes'" in tables("show", "cubes", expect=1).err
    Path("hairpin.toml").write_text('tables = ["mine.py"]\n', encoding="utf-8")
    assert "59319" in tables("show", "cubes", "-o", "cubes.svg").out
    assert "<more>" in "".join(ElementTree.parse("cubes.svg").getroot().itertext())
    tables("dump", "cubes", "-o", "cubes.bin")
    assert "cubes  cubes.bin  &0000, &0028" in tables("verify", "cubes.bin").out


def test_a_generator_that_disagrees_with_its_reference_is_caught(tables):
    Path("mine.py").write_text(CUBES.replace("i**3", "i**3 + (i == 7)"), encoding="utf-8")
    assert "entry 7 is 344" in tables("dump", "cubes", "-o", "c.bin", "--load", "mine.py").err
    assert "entry 7 is 344" in tables("verify", "c.bin", "--load", "mine.py", expect=1).err


def test_a_table_that_is_cut_short_is_named(tables):
    Path("cut.bin").write_bytes(get_table("arctanY").data[:250])
    assert "cut.bin ends 6 bytes before arctanY" in tables("verify", "cut.bin", expect=1).err


@pytest.mark.parametrize("flag", ["--size=1", "--scale=nan"])
def test_an_impossible_parameter_is_wrong_usage(tables, flag):
    assert "cannot have" in tables("show", "sine", flag, expect=2).err
