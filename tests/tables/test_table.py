"""The built-in tables, their parameters, and registering others."""

import hashlib
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hairpin import verify_file
from hairpin.game.tables import screen, tuning
from hairpin.tables.builtin import BUILT_IN
from hairpin.tables.check import check_values
from hairpin.tables.registry import all_tables, get_table, register_table, tables_from
from hairpin.tables.routines.tables import TABLES as ROUTINE_TABLES
from hairpin.tables.source import as_source
from hairpin.tables.table import LAYOUTS, ROUNDINGS, Table, TableError
from hairpin.track.engine.step import QUARTER_SINE
from support.beebasm import code

REVS_HASHES = {
    "arctanY": "81d6363d70627cd8bbd89570fce41413ee74bc008032bea56baa3c07e8d6999d",
    "divideX": "b2415e802550529b3284b166bd14fa5d5574f1a91c4f7c970f7905dfefb19126",
    "xTrackCurve": "01ba06a6d235a91a9ccdcc95b1369b7d452d6e9e962aaed61a0aa3d5762b7d26",
    "zTrackCurve": "d0b635ed25aa7f147facafdd863c73157ba2ec9dcb82c805bc05516f7042f4cf",
}

built_in = pytest.mark.parametrize("table", BUILT_IN, ids=lambda table: table.name)


def ramp(**changes):
    """Entries of -1.5, -0.75, 0, 0.75 and 1.5."""
    fields = {
        "name": "ramp",
        "formula": "0.75 * i - 1.5",
        "generator": lambda i, size: 0.75 * i - 1.5,
        "reference": lambda i, size: (3 * i - 6) / 4,
        "size": 5,
        "signed": True,
    }
    return Table(**fields | changes)


@pytest.mark.parametrize("name", REVS_HASHES)
def test_the_tables_of_revs_have_the_originals_bytes(name):
    assert hashlib.sha256(get_table(name).data).hexdigest() == REVS_HASHES[name]


def test_segment_sine_is_the_table_that_laps_are_closed_with():
    assert get_table("segmentSine").values == QUARTER_SINE


@built_in
def test_generator_and_reference_agree_within_the_bound(table):
    check = check_values(table, table.values)
    assert not check.wrong
    assert check.worst_error <= check.error_bound <= 1


@built_in
@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_they_agree_at_other_sizes_and_scales(table, rounding):
    for size, scale in ((2, 1), (48, 24), (61, 30)):
        other = table.with_parameters(size=size, scale=scale, rounding=rounding, layout="words")
        assert not check_values(other, other.values).wrong


@pytest.mark.parametrize(
    ("rounding", "values"),
    [
        ("nearest", (-1, -1, 0, 1, 2)),
        ("floor", (-2, -1, 0, 0, 1)),
        ("ceiling", (-1, 0, 0, 1, 2)),
        ("truncate", (-1, 0, 0, 0, 1)),
    ],
)
def test_roundings(rounding, values):
    assert ramp(rounding=rounding).values == values


def test_a_whole_number_is_not_floored_to_the_one_below():
    assert 120 * math.sin(math.pi / 6) < 60
    assert get_table("sine", size=12, scale=120, rounding="floor").values[1] == 60


@pytest.mark.parametrize(
    ("layout", "data"),
    [
        ("split", "A8 D4 00 2C 58 FD FE 00 01 02"),
        ("words", "A8 FD D4 FE 00 00 2C 01 58 02"),
        ("low", "A8 D4 00 2C 58"),
        ("high", "FD FE 00 01 02"),
    ],
)
def test_layouts_of_16_bits(layout, data):
    assert ramp(scale=400, layout=layout).data == bytes.fromhex(data)


@given(st.sampled_from(list(LAYOUTS)), st.integers(0, 7), st.integers(-80, 80).filter(bool))
def test_decoding_undoes_encoding(layout, rotate, scale):
    table = ramp(layout=layout, rotate=rotate, scale=scale * (1 if layout == "bytes" else 250))
    assert table.decode(table.data) == table.values


@pytest.mark.parametrize("layout", LAYOUTS)
def test_source_assembles_to_the_tables_bytes(layout, tmp_path):
    table = get_table("sine", size=37, layout=layout, scale=100 if layout == "bytes" else 9000)
    assert code(tmp_path, as_source(table)) == table.data.hex(" ").upper()


@built_in
def test_source_has_a_banner_and_fits_80_columns(table):
    source = as_source(table, "mine")
    assert "\n.mine" in source
    assert f"Units: {table.units}" in source
    assert max(map(len, source.splitlines())) <= 80


def test_a_description_cannot_become_code(tmp_path):
    table = ramp(summary="caf\xe9\nEQUB 1\rEQUB 2 : EQUB 3", formula="x\nEQUB 4", units="{{ u }}")
    assert code(tmp_path, as_source(table)) == "FF FF 00 01 02"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: get_table("arctany"), "Did you mean arctanY"),
        (lambda: get_table("sine", sise=3), "no parameter 'sise'"),
        (lambda: get_table("sine", size=1), "from 2 to 32768"),
        (lambda: get_table("sine", size=2.5), "whole number"),
        (lambda: get_table("sine", scale=math.nan), "cannot have scale nan"),
        (lambda: get_table("sine", rounding="up"), "one of nearest, floor"),
        (lambda: get_table("sine", scale=200).data, "outside -128 to 127. Use a smaller scale"),
        (lambda: get_table("sine", signed=False).data, "entry 129 .* Make the table signed"),
        (lambda: as_source(get_table("sine"), "a b"), "cannot name a table"),
        (lambda: ramp(generator=lambda i, size: 1 / (i - 2)).data, "entry 2: ZeroDivisionError"),
        (lambda: ramp(generator=lambda i: i).data, r"must take \(i, size\)"),
        (lambda: ramp(reference=lambda i, size: math.inf).exact, "reference of table ramp fails"),
        (lambda: register_table(ramp(name="sine")), "is a built-in table"),
    ],
)
def test_mistakes_are_explained(make, message):
    with pytest.raises(TableError, match=message):
        make()


def test_a_faulty_generator_does_not_pass_its_own_check():
    table = replace(
        get_table("arctanY"), generator=lambda i, size: math.atan(i / 255) * 4 / math.pi
    )
    assert check_values(table, table.values).wrong


def test_an_approximation_may_be_off_by_its_tolerance():
    table = ramp(tolerance=2)
    assert [entry.index for entry in check_values(table, (0, 0, 2, 3, 0)).wrong] == [3]


def test_a_files_tables_last_only_as_long_as_the_block(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "from dataclasses import replace\n"
        "from hairpin.tables.registry import get_table, register_table\n"
        "register_table(replace(get_table('sine'), name='mine', size=4))\n",
        encoding="utf-8",
    )
    with tables_from([path]):
        assert get_table("mine").values == (0, 127, 0, -127)
    assert all_tables() == [*BUILT_IN, *ROUTINE_TABLES, *screen.TABLES, *tuning.TABLES]


@pytest.mark.parametrize(
    ("python", "message"),
    [("x = 1\ny = (\n", r"mine.py:2: '\(' was never"), ("\n\n1 / 0\n", "mine.py:3: ZeroDivision")],
)
def test_an_error_in_a_users_file_gives_its_line(tmp_path, python, message):
    (tmp_path / "mine.py").write_text(python, encoding="utf-8")
    with pytest.raises(TableError, match=message), tables_from([tmp_path / "mine.py"]):
        pass


def test_a_users_file_imports_its_neighbours_afresh_each_time(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from dataclasses import replace\n"
        "from hairpin import get_table, register_table\n"
        "from neighbour import SIZE\n"
        "register_table(replace(get_table('sine'), name='mine', size=SIZE))\n",
        encoding="utf-8",
    )
    for size in (4, 8):
        (tmp_path / "neighbour.py").write_text(f"SIZE = {size}\n", encoding="utf-8")
        with tables_from([tmp_path / "mine.py"]):
            assert get_table("mine").size == size
    assert not (tmp_path / "__pycache__").exists()


def test_a_table_needs_only_a_name_and_a_function_and_verify_says_what_that_leaves(tmp_path):
    table = Table("ramp", lambda i, size: i * i / size)
    assert table.values[16::100] == (1, 53, 182)
    (tmp_path / "ramp.bin").write_bytes(table.data)
    report = verify_file(tmp_path / "ramp.bin", [table])
    assert report.ok
    assert any("ramp" in line and "no second formula" in line for line in report.unknown)
