"""`hairpin init`, and the projects that it makes."""

import json
import re
import subprocess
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


@pytest.mark.parametrize("example", ["plasma", pytest.param("game", marks=pytest.mark.long)])
def test_vs_code_can_build_find_an_error_and_debug(example, tmp_path):
    create_project(tmp_path, example)

    def read(path):
        return json.loads((tmp_path / path.removeprefix("${workspaceFolder}/")).read_bytes())

    task = read(".vscode/tasks.json")["tasks"][0]
    build = [task["command"], *task["args"]]
    run(build, tmp_path)
    for configuration in read(".vscode/launch.json")["configurations"]:
        assert configuration["preLaunchTask"] == task["label"]
        assert Path(
            configuration["diskImage"].replace("${workspaceFolder}", str(tmp_path))
        ).exists()
        source_map = read(*configuration["sourceMapFiles"])
        assert all((tmp_path / path).exists() for path in source_map["sources"].values())
        used = {str(entry["file"]) for entry in source_map["addresses"].values()}
        assert used and used <= source_map["sources"].keys() - {"0"}

    (template,) = tmp_path.glob("asm/*.j2")
    template.write_bytes(b"\n LDA nothing\n" + template.read_bytes())
    said = subprocess.run(build, cwd=tmp_path, capture_output=True, text=True).stderr
    found = re.search(task["problemMatcher"]["pattern"]["regexp"], said, re.MULTILINE)
    assert (tmp_path / found[1], found[2], found[3]) == (template, "2", "error")


def test_a_repository_keeps_its_own_vs_code_settings(tmp_path):
    (tmp_path / ".vscode").mkdir()
    (tmp_path / ".vscode/tasks.json").write_bytes(b"mine")
    create_project(tmp_path, "plasma")
    assert (tmp_path / ".vscode/tasks.json").read_bytes() == b"mine"
    assert (tmp_path / ".vscode/launch.json").exists()
