"""The time trial's figures, from made-up fields."""

import pytest

from hairpin.bench.trial import count_pictures


def test_the_worst_second_is_any_fifty_fields_in_a_row():
    is_new = [True] * 200
    is_new[40:60:2] = [False] * 10
    figures = count_pictures("Oval", is_new)
    assert (figures.seconds, figures.worst_second) == (4, 40)
    assert figures.mean_fps == pytest.approx(47.5)
