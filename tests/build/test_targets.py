"""Every target goes through the same projects and cache."""

import hashlib
import math
import re
import sys

import pytest

from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.build import compose
from hairpin.build.target import TrackSource
from hairpin.game.target import GameTarget
from hairpin.locations import TRACKS_FOLDER
from hairpin.revs import release
from hairpin.track.file.writer import save_track
from hairpin.track.open import open_track
from support.command import hairpin, run
from support.projects import saving
from support.revs import TRACKS


def test_a_revs_project_takes_extra_programs_and_is_cached(project, monkeypatch):
    program = bytes(release.GAME_BYTES)
    monkeypatch.setattr(release, "_ACORNSOFT_BUILD", hashlib.sha256(program).hexdigest())
    project.write(
        {
            "hairpin.toml": 'target = "revs"\ntracks = ["k.toml"]\nprograms = ["a.asm"]\n'
            '[options]\ngame = "game.ssd"',
            "game.ssd": disc_image(Disc((DiscFile("REVS2", program),))),
            "asm/a.asm": saving("MINE"),
        }
    )
    save_track(TRACKS["kidney"], project / "k.toml")
    assert project.files().keys() >= {"KIDNEY", "REVS2", "MINE"}
    with monkeypatch.context() as patch:
        patch.delattr(compose, "compose_disc")
        assert project.build().path.name == "revs-tracks.ssd"
    project.write({"game.ssd": disc_image(Disc())})
    assert "no Revs game" in project.error()


def test_an_option_of_another_target_is_named_and_one_of_none_is_refused(project):
    project.set_up('programs = ["a.asm"]', {"a.asm": saving("A")})
    assert project.build(demo=True).notices == ("`demo` does nothing for target own",)
    assert "no option is called 'dmeo'" in project.error(dmeo=True)


def test_verify_finds_the_disc_that_a_variant_wrote(project):
    project.set_up('programs = ["a.asm"]\n[variant.b]\noutput = "b.ssd"', {"a.asm": saving("A")})
    project.build(variant="b")
    assert "as it was built" in hairpin(project.path, "tables", "verify").stdout


@pytest.mark.parametrize(
    "build", ["from hairpin.cli.main import main; main(['build'])", "hairpin.build_disc()"]
)
def test_a_demos_build_loads_nothing_of_tracks_or_the_games(plasma, build):
    script = f"import hairpin, sys; {build}; print(*sys.modules)"
    loaded = run([sys.executable, "-c", script], plasma).stdout.split()
    assert "hairpin.build.assemble" in loaded
    assert [name for name in loaded if re.match(r"hairpin\.(track|game|revs)\b", name)] == []


def test_a_program_of_ones_own_has_the_shared_figures(project):
    source = saving("A", "EQUB {{ hairpin_figures.CAR_COUNT }}")
    project.set_up('programs = ["a.asm"]', {"a.asm.j2": source})
    assert project.files() == {"A": bytes([20])}


@pytest.mark.long
def test_a_tracks_answers_reach_the_importer(project):
    turns = [math.radians(degrees) for degrees in range(0, 360, 3)]
    rows = "".join(f"{300 * math.cos(t):.1f},{150 * math.sin(t):.1f}\n" for t in turns)
    files = {"lap.csv": f"x_m,y_m\n{rows}", "a.asm": saving("A")}
    for name in ("One", "Two"):
        tracks = f'tracks = [{{ source = "lap.csv", name = "{name}" }}]'
        project.set_up(f'programs = ["a.asm"]\n{tracks}', files)
        assert project.build().tracks == (name,)


def test_answers_are_refused_for_a_track_that_is_not_imported(project):
    project.set_up('tracks = [{ source = "monza", loop = "2" }]')
    assert "`loop` is for importing" in project.error()


def test_a_track_can_be_opened_from_text(tmp_path):
    text = (TRACKS_FOLDER / "kestrel-ridge.toml").read_bytes().replace(b"Kestrel", b"Merlin")
    opened = open_track(TrackSource(tmp_path / "absent.toml", text), GameTarget)
    assert opened.sound().compiled.name == "Merlin Ridge"
