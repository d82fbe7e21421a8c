"""What `revs build` tells an author about the tracks that it was given."""

import pytest

from hairpin.cli.main import main
from hairpin.revs.target import RevsTarget
from hairpin.track.model import REVS_CREDIT
from hairpin.track.open import open_track
from support.circuits import boot, length_of, osm_text, ring


@pytest.fixture
def build(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(name, text):
        (tmp_path / name).write_text(text)
        assert main(["revs", "build", name, "--tracks-only", "-o", "a.ssd"]) == 0
        return capsys.readouterr().err.splitlines()

    return run


def oval(radius):
    return f"[[section]]\nstraight = 700\n[[section]]\nright = 180\nradius = {radius}\n" * 2


def test_warnings_print_as_warnings_and_a_track_out_of_revs_gets_one(build):
    for _ in "built", "cached":
        said = build("a.toml", f'credit = "{REVS_CREDIT}"\n{oval(14)}')
        warnings = [line for line in said if "warning: " in line]
        assert sum("too tight" in line for line in warnings) == 2
        assert sum("do not share" in line for line in warnings) == 1


def test_a_bend_that_was_not_opened_is_not_said_to_be(tmp_path):
    half = "[[section]]\nstraight = 700\n" + "[[section]]\nright = 90\nradius = {}\n" * 2
    (tmp_path / "a.toml").write_text(half.format(17.4, 12) * 2)
    causes = [each.cause for each in open_track(tmp_path / "a.toml", RevsTarget).survey.problems]
    assert len(causes) == 2 and all("from 12.0 to 17.5 m" in cause for cause in causes)


@pytest.mark.long
def test_a_build_says_what_it_imported(build):
    lap, tags = boot(spacing=5) * 1.5, {"highway": "raceway", "oneway": "yes"}
    pits = lap[2:24] + [(0, 20 * (0 < row < 21)) for row in range(22)]
    text = osm_text((ring(lap), tags | {"name": "Park Ring"}), (pits, tags | {"name": "Pit Lane"}))
    said = build("a.osm", text)[0]
    assert f"imported Park Ring: {length_of(lap) // 10 * 10:,.0f}"[:-1] in said
    assert "clockwise" in said and "chose loop 1 of 2 (Park Ring)" in said
