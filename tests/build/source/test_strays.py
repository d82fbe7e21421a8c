"""Overrides that replace nothing."""

import pytest

from hairpin.build.source.strays import stray_overrides
from hairpin.errors import HairpinError


def warnings_for(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return list(stray_overrides(folder))


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("race/car/handeling.asm", "race/car/handling.asm"),
        ("handling.asm", "race/car/handling.asm"),
        ("races/start.asm", "race/start.asm"),
        ("race/mian.asm.j2", "race/main.asm.j2"),
    ],
)
def test_a_misplaced_or_misspelt_override_is_told_the_nearest_name(tmp_path, name, nearest):
    (warning,) = warnings_for(tmp_path, {name: ""})
    assert str(tmp_path / name) in warning and warning.endswith(f"asm/{nearest}")


def test_true_overrides_and_a_project_s_own_files_get_no_warning(tmp_path):
    files = {
        "race/extras.asm.j2": 'INCLUDE "race/limiter.asm" : INCLUDE "race/handling.asm"',
        "race/limiter.asm": "",
        "race/handling.asm": "",
        "race/car/handling.asm.bak": "",
        "race/.hidden.asm": "",
        "invaders.asm": "",
        "race/art/scenery/shapes.toml": "",
    }
    assert not warnings_for(tmp_path, files)


@pytest.mark.parametrize("name", ["race/laps.asm", "race/laps.asm.j2", "race/view/Laps.asm"])
def test_one_of_our_names_in_the_wrong_place_is_an_error_that_gives_our_path(tmp_path, name):
    files = {name: "", "race/extras.asm.j2": f'\\ INCLUDE "{name}"'}
    with pytest.raises(HairpinError, match=r"Ours is asm/race/car/laps\.asm") as caught:
        warnings_for(tmp_path, files)
    assert caught.value.file == tmp_path / name
