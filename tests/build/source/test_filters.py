import pytest

from hairpin.build.source import filters
from hairpin.errors import HairpinError


def test_data_lines_wrap_and_hold_negative_numbers_as_twos_complement():
    assert filters.byte_lines([0, 255, -128], 2) == " EQUB &00, &FF\n EQUB &80"
    assert filters.word_lines([-2, 0x1900]) == " EQUW &FFFE, &1900"
    assert filters.byte_lines([]) == ""


@pytest.mark.parametrize("value", [256, -129])
def test_a_value_that_does_not_fit_is_named(value):
    with pytest.raises(HairpinError, match=f"item 1 is {value}"):
        filters.byte_lines([0, value])


def test_fractions_are_refused_rather_than_truncated():
    assert filters.byte_lines([2.0]) == " EQUB &02"
    with pytest.raises(HairpinError, match="not a whole number"):
        filters.byte_lines([1.5])


def test_lo_and_hi_take_a_number_or_a_list():
    assert (filters.lo(0x1234), filters.hi(0x1234)) == (0x34, 0x12)
    assert (filters.lo([-1, 256]), filters.hi([-1, 256])) == ([255, 0], [255, 1])


def test_printable_finds_the_nearest_ascii():
    assert filters.bbc_text("Nürburgring \u2013 Łódź, Straße £5 鈴") == (
        "Nurburgring - Lodz, Strasse `5 ?"
    )
