"""An export knows an earlier export from a survey with the same columns."""

import pytest

from hairpin.outputs.kinds import CENTRE_LINE


@pytest.mark.parametrize(
    ("step", "places", "is_ours"), [(4.6, 3, True), (5, 3, False), (4.6, 1, False)]
)
def test_a_survey_is_not_taken_for_an_export(step, places, is_ours):
    rows = (",".join(f"{v:.{places}f}" for v in (0, -n * step, 1)) + "\n" for n in range(9))
    assert CENTRE_LINE.recognise(("x_m,z_m,height_m\n" + "".join(rows)).encode()) == is_ours
