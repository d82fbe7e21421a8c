"""Overrides that replace nothing, and the paths of a release that must still be replaceable."""

import pytest

from hairpin.build.source.finding import find_source
from hairpin.build.source.moved import MOVED
from hairpin.build.source.strays import stray_overrides
from hairpin.locations import ASM_FOLDER


def warnings_for(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return list(stray_overrides(folder))


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("race/car/handeling.asm", "race/car/handling.asm"),
        ("race/view/handling.asm", "race/car/handling.asm"),
        ("handling.asm", "race/car/handling.asm"),
        ("races/start.asm", "race/start.asm"),
        ("race/mian.asm.j2", "race/main.asm.j2"),
        ("race/font.txt", "race/art/font.txt"),
    ],
)
def test_a_misplaced_or_misspelt_override_is_told_the_nearest_name(tmp_path, name, nearest):
    (warning,) = warnings_for(tmp_path, {name: ""})
    assert str(tmp_path / name) in warning and warning.endswith(f"asm/{nearest}")


def test_true_overrides_and_a_project_s_own_files_get_no_warning(tmp_path):
    files = {
        "race/extras.asm.j2": 'INCLUDE "race/limiter.asm"',
        "race/limiter.asm": "",
        "race/handling.asm": "",
        "race/car/handling.asm.bak": "",
        "race/.hidden.asm": "",
        "invaders.asm": "",
    }
    assert not warnings_for(tmp_path, files)


def test_every_former_path_leads_to_a_file_that_we_have():
    for former, now in MOVED.items():
        assert find_source(now, None) and not (ASM_FOLDER / former).exists()
