"""The public API, beyond the examples in docs/api.md."""

import sys

import pytest

import hairpin
from support.command import CHECKOUT, run


def test_every_public_name_exists_and_is_in_the_manual():
    page = (CHECKOUT / "docs/api.md").read_text(encoding="utf-8")
    for name in hairpin.__all__:
        assert getattr(hairpin, name)
        assert f"`{name}" in page
    assert not hasattr(hairpin, "nonesuch")


def test_importing_the_package_loads_nothing_else(tmp_path):
    script = "import sys, hairpin; print([m for m in sys.modules if m.startswith('hairpin.')])"
    assert run([sys.executable, "-c", script], tmp_path).stdout == "[]\n"


def test_check_track_lists_the_problems_of_a_file_that_cannot_be_loaded(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text("format = 1\nwidht = 13\n[[section]]\nstraight = -1\n", encoding="utf-8")
    assert [problem.line for problem in hairpin.check_track(path)] == [2, 4]
    with pytest.raises(hairpin.HairpinError):
        hairpin.load_track(path)


def test_a_wrong_option_is_a_hairpin_error(tmp_path):
    with pytest.raises(hairpin.HairpinError, match="fast or classic"):
        hairpin.build_disc(folder=tmp_path, projection="quick")
