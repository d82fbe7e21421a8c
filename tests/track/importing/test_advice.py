"""Doing what an import's error says gives a track."""

import re

import numpy as np
import pytest

from hairpin.cli.main import main
from hairpin.errors import HairpinError
from hairpin.track.file.reader import load_track
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.prepared_lap import prepare
from hairpin.track.importing.reading import read_loops
from support.circuits import boot, csv_text, driven, geojson_text, length_of, ring, svg_text

LAP = boot(spacing=5)
OVAL = driven(150, (180, 50), 300, (180, 50), 150, spacing=5)
WEAVING = np.vstack([OVAL * 2 + (0, 3 * lap) for lap in range(3)])

FILES = {
    "too long": ("a.csv", csv_text(OVAL * 25.01), 21_196),
    "too short": ("a.csv", csv_text(OVAL * 0.4), 600),
    "only just long enough": ("a.csv", csv_text(OVAL * 590 / length_of(OVAL)), 600),
    "tenths of a metre": ("a.csv", csv_text(np.round(OVAL * 20)), 1828),
    "laps in centimetres": ("a.csv", csv_text(np.round(WEAVING * 100)), 1828),
    "kilometres": ("a.csv", csv_text(OVAL / 500), 1828),
    "a gap": ("a.csv", csv_text(OVAL[:-20]), 914),
    "two gaps": ("a.geojson", geojson_text((OVAL[15:90], {}), (OVAL[110:], {})), 914),
    "no scale": ("a.svg", svg_text(ring(OVAL)), 3900),
}


@pytest.mark.parametrize("case", FILES)
def test_the_first_option_that_is_advised_gives_a_lap_to_fit(saved, case):
    name, text, metres = FILES[case]

    def subject(options):
        return prepare(read_loops(saved(name, text), options)[1].loops[0], options)

    with pytest.raises(HairpinError) as raised:
        subject(ImportOptions())
    flag, value = re.search(r"--([a-z-]+) ([\d.]*\d)", raised.value.remedy).groups()
    advised = ImportOptions(**{flag.replace("-", "_"): float(value)})
    assert length_of(subject(advised).outline) == pytest.approx(metres, rel=0.01)


@pytest.mark.long
@pytest.mark.parametrize("case", FILES)
def test_the_first_option_that_is_advised_gives_the_lap(saved, tmp_path, capsys, case):
    name, text, metres = FILES[case]
    command = ["track", "import", str(saved(name, text)), "-o", str(tmp_path / "a.toml")]
    assert main(command) == 1
    advice = re.search(r"(--[a-z-]+) ([\d.]*\d)", capsys.readouterr().err)
    assert main([*command, *advice.groups()]) == 0
    assert load_track(tmp_path / "a.toml").length == pytest.approx(metres, rel=0.01)


def test_a_gap_that_cannot_be_bridged_is_not_advised(saved, capsys):
    assert main(["track", "import", str(saved("a.csv", csv_text(LAP[:60])))]) == 1
    error = capsys.readouterr().err
    assert "open road" in error and "--max-gap" not in error


def test_advice_from_another_command_names_the_one_that_takes_it(saved, capsys):
    assert main(["track", "check", str(saved("a.csv", csv_text(OVAL * 0.4)))]) == 1
    assert re.search("--scale .* `hairpin track import`", capsys.readouterr().err)
