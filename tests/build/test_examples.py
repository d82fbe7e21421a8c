"""`hairpin init`, and the projects that it makes."""

import sys
from pathlib import Path

import pytest

from hairpin import SECOND, HairpinError, build_disc
from hairpin.scaffold import EXAMPLES, create_project
from support.command import hairpin, run
from support.emulators import booted, need_emulator


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_new_project_builds_verifies_and_passes_its_own_tests(example, tmp_path):
    hairpin(tmp_path, "init", "mon été", "--example", example)
    folder = tmp_path / "mon été"
    assert not hairpin(folder, "build").stderr
    if own_table := {"game": "stoppingDistance", "plasma": "swell"}.get(example):
        assert own_table in hairpin(folder, "tables", "verify").stdout
    need_emulator()
    run([sys.executable, "-m", "pytest"], folder)


def test_the_game_example_draws_its_chart_from_its_table(tmp_path):
    create_project(tmp_path)
    settings = tmp_path / "hairpin.toml"
    settings.write_bytes(b'boot = "BRAKES"\n' + settings.read_bytes())
    with booted(build_disc(folder=tmp_path).image) as bbc:
        bbc.run_to_text("160")
        bbc.run(SECOND // 4)
        # From 100 mph at 11 m/s/s takes 91 m, which starts a twelfth block of 8 m.
        assert bbc.peek(0x7C00 + 10 * 40, 40).rstrip() == b"100 \x93" + b"\xff" * 12


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "tables.py").write_bytes(b"mine")
    with pytest.raises(HairpinError, match="--force"):
        create_project(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_a_repository_keeps_its_own_gitignore(tmp_path):
    (tmp_path / ".gitignore").write_bytes(b"mine")
    create_project(tmp_path)
    assert (tmp_path / ".gitignore").read_bytes() == b"mine"


def test_an_interrupted_init_leaves_no_files(tmp_path, monkeypatch):
    def write_until_the_track(path, data, write=Path.write_bytes):
        if "home.toml" in path.name:
            raise KeyboardInterrupt
        write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_until_the_track)
    with pytest.raises(KeyboardInterrupt):
        create_project(tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
