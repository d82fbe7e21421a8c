"""Naming the tables in a binary, with no hints. The tables here are made without Hairpin."""

import json
import math
import random
from pathlib import Path

import pytest

import hairpin
from hairpin.beeb.disc import Disc, DiscFile, disc_image, read_disc
from hairpin.cli.main import main
from hairpin.locations import ASM_FOLDER
from hairpin.tables.finder.search import find_formulas


def nearest(value):
    return math.floor(value + 0.5)


def stored(values, layout):
    low, high = (bytes(value >> shift & 255 for value in values) for shift in (0, 8))
    words = bytes(byte for pair in zip(low, high, strict=True) for byte in pair)
    return {"bytes": low, "words": words, "split": low + high}[layout]


def hidden(data, seed=1):
    dice = random.Random(seed)
    return dice.randbytes(301) + data + dice.randbytes(200)


def remade(found):
    return eval(found.call, {"table": hairpin.get_table}).data


def sine(degrees):
    return math.sin(math.radians(degrees))


@pytest.mark.parametrize(
    ("formula", "size", "layout", "entry"),
    [
        (
            "round(127 * sin(45 * i / 32 degrees))",
            256,
            "bytes",
            lambda i: nearest(127 * sine(i * 45 / 32)),
        ),
        (
            "floor(100 * cos(7.2 * i degrees) + 128)",
            50,
            "bytes",
            lambda i: int(128 + 100 * sine(90 + 7.2 * i)),
        ),
        ("truncate(32767 * sin(3 * i degrees))", 120, "words", lambda i: int(32767 * sine(3 * i))),
        ("round(16384 * sin(i degrees))", 91, "split", lambda i: nearest(16384 * sine(i))),
        (
            "round(128 / pi * atan(i / 32))",
            32,
            "bytes",
            lambda i: nearest(128 / math.pi * math.atan(i / 32)),
        ),
        ("floor(4096 / (20 + i))", 100, "bytes", lambda i: 4096 // (20 + i)),
        ("floor(65535 / (1 + i))", 64, "words", lambda i: 65535 // (1 + i)),
        ("round(i^2 / 4)", 512, "split", lambda i: i * i // 4),
        ("floor(i^2 / 2)", 40, "split", lambda i: i * i // 2),
        ("floor(16 * sqrt(i))", 256, "bytes", lambda i: math.isqrt(256 * i)),
        (
            "round(255 * log2(1 + i / 128))",
            128,
            "bytes",
            lambda i: nearest(255 * math.log2(1 + i / 128)),
        ),
        ("floor(256 * 2^(i / 12))", 96, "words", lambda i: int(256 * 2 ** (i / 12))),
    ],
)
def test_each_family_and_layout_is_named_with_its_constants(formula, size, layout, entry):
    data = stored([entry(i) for i in range(size)], layout)
    (found,) = find_formulas(hidden(data))
    assert (found.formula, found.offset, found.entries, found.layout) == (
        formula,
        301,
        size,
        layout,
    )
    assert not found.odd_entries
    assert found.worst_error <= (0.5 if formula.startswith("round") else 1)
    assert remade(found) == data


@pytest.mark.parametrize("seed", range(6))
def test_constants_that_are_not_round_still_give_every_entry(seed):
    dice = random.Random(seed)
    scale, step, size = dice.uniform(60, 127), dice.uniform(1, 9), dice.randint(60, 200)
    data = stored([nearest(scale * sine(step * i)) for i in range(size)], "bytes")
    (found,) = find_formulas(hidden(data))
    assert (found.function, found.odd_entries) == ("sin", ())
    assert found.parameters["step"] == pytest.approx(step, rel=0.002)
    assert remade(found) == data


def test_entries_that_break_the_pattern_are_named_and_kept():
    values = [0, *(nearest(32 * math.log2(i)) for i in range(1, 128))]
    values[40] += 1
    values[90] = 3
    (found,) = find_formulas(hidden(bytes(values)))
    assert found.odd_entries == ((0, 0, None), (40, 171, 170), (90, 3, 208))
    assert remade(found) == bytes(values)


def test_halves_are_paired_from_anywhere_in_the_file():
    both = stored([nearest(40000 * math.atan(i / 50)) for i in range(200)], "split")
    (found,) = find_formulas(hidden(both[200:]) + both[:200])
    assert (found.high_offset, found.offset, found.entries) == (301, 701, 200)


def towards_zero(scale, period=256):
    return [int(scale * math.sin(2 * math.pi * i / period)) for i in range(256)]


@pytest.mark.parametrize("scale", [9, 20, 40, 100, 170.7, 300])
def test_a_small_split_sine_is_found_whole(scale):
    data = stored(towards_zero(scale), "split")
    found, _ = find_formulas(hidden(data + stored(towards_zero(25), "split")))
    assert (found.offset, found.entries, found.high_offset) == (301, 256, 557)
    assert (found.parameters["step"], found.odd_entries) == (45 / 32, ())
    assert remade(found) == data


def test_signed_bytes_do_not_borrow_another_tables_high_bytes():
    wide, narrow = stored(towards_zero(170), "split"), stored(towards_zero(30), "bytes")
    found = find_formulas(hidden(hidden(wide, 2) + b"\1" * 7 + narrow))
    assert [(each.layout, each.entries) for each in found] == [("split", 256), ("bytes", 256)]


def test_no_part_of_a_curve_with_no_known_formula_is_named():
    wobble = [int(10 * sine(360 * sine(i * 45 / 32))) for i in range(256)]
    assert not find_formulas(hidden(stored(wobble, "bytes")))


@pytest.mark.parametrize(
    ("size", "entry"),
    [
        (128, lambda i: 255 * (3 * (i / 127) ** 2 - 2 * (i / 127) ** 3)),
        (128, lambda i: 127 * math.tanh((i - 64) / 30)),
        (100, lambda i: math.sqrt(100**2 - i * i)),
        (256, lambda i: 255 * (i / 255) ** 3),
        (256, lambda i: 128 + 60 * sine(i * 45 / 32) + 40 * sine(i * 135 / 32)),
    ],
    ids=["smoothstep", "tanh", "circle", "cube", "two sines"],
)
def test_awkward_constants_are_not_fitted_to_another_kind_of_curve(size, entry):
    assert not find_formulas(hidden(stored([nearest(entry(i)) for i in range(size)], "bytes")))


@pytest.mark.parametrize(("size", "scales"), [(100, (93.7, 88.3)), (40, (30, 33, 37))])
def test_waves_that_run_into_one_another_are_each_found(size, scales):
    values = [nearest(scale * sine(360 * i / size)) for scale in scales for i in range(size)]
    found = find_formulas(hidden(stored(values, "bytes")))
    assert [(each.offset - 301, each.entries) for each in found] == [
        (at, size) for at in range(0, len(values), size)
    ]


def test_neighbours_and_padding_do_not_become_part_of_a_table():
    half = bytes(min(nearest(256 * sine(i * 180 / 32)), 255) for i in range(32))
    slopes = bytes(nearest(1024 / math.pi * math.atan(i / 256)) for i in range(256))
    squares = bytes(i * i // 256 for i in range(256))
    found = find_formulas(hidden(half + slopes + bytes(100) + squares + bytes(range(256)) + slopes))
    places = [(each.offset - 301, each.entries) for each in found]
    assert places == [(0, 32), (32, 256), (388, 256), (900, 256)]
    assert found[0].clamped == (16,)


def test_nothing_is_found_in_noise_text_or_patterns():
    text = (ASM_FOLDER / "common/zx0.asm").read_bytes()
    patterns = (
        bytes(500) + bytes(range(256)) + b"\x0f\xf0\x55" * 90 + bytes(i // 3 for i in range(700))
    )
    for data in (random.Random(1).randbytes(32768), text, patterns, b"", bytes(32)):
        assert not find_formulas(data)


def test_nothing_is_found_in_code():
    disc = read_disc(Path(__file__).parents[1] / "outputs/data/plasma.ssd")
    assert not find_formulas(disc.file("PLASMA").data[:0x100])


def test_the_command_reports_a_call_that_a_project_builds_and_verifies(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    data = stored([0, *(50000 // i for i in range(1, 64))], "split")
    Path("a.ssd").write_bytes(disc_image(Disc((DiscFile("GAME", hidden(data), 0xFF1900),))))
    assert main(["tables", "find", "a.ssd"]) == 0
    assert "GAME +&012D (loads at &1A2D): floor(50000 / i)" in capsys.readouterr().out
    assert main(["tables", "find", "a.ssd", "--json"]) == 0
    (found,) = json.loads(capsys.readouterr().out)["tables"]
    assert (found["file"], found["offset"], found["entries"]) == ("GAME", 301, 64)
    Path("a.asm.j2").write_text(f'{{{{ {found["call"]} }}}}\nSAVE "T", 0, P%', encoding="ascii")
    Path("hairpin.toml").write_text('target = "own"\nprograms = ["a.asm"]', encoding="ascii")
    assert read_disc(hairpin.build_disc().path).file("T").data == data
    assert main(["tables", "verify"]) == 0


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, r"1 / \(0\) has no value.*exceptions=\{0: 0\}"),
        ({"start": "x"}, "cannot have start 'x'"),
        ({"start": 1, "exceptions": {256: 1}}, "entries from 0 to 255"),
        ({"span": 90}, "no parameter 'span'"),
    ],
)
def test_wrong_constants_are_explained(parameters, message):
    with pytest.raises(hairpin.HairpinError, match=message):
        _ = hairpin.get_table("reciprocal", **parameters).data
