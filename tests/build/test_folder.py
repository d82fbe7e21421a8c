"""In the build folder, only what is provably ours is replaced or deleted."""

import json
import os
import pickle
import shutil
from hashlib import sha256
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from hairpin.cli.main import main
from support.projects import saving

THEIRS = {
    f"build/{name}": f"my {name}".encode()
    for name in ("Makefile", "a/a.asm", "saved/A", "saved/notes", "tracks/old one.toml", ".cache/x")
}


def left_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".record" not in path.parts)
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in files}


def test_a_users_files_stay_through_builds_and_cleaning(project):
    files = {"a.asm": saving("A"), "b.asm": saving("B", 'INCBIN "A"')}
    project.set_up('programs = ["b.asm", "a.asm"]', files | THEIRS)
    for _ in range(2):
        notices = project.build().notices
        assert [any(name in each for each in notices) for name in ("Makefile", "a.asm")] == [1, 1]
        assert project.files()["B"] == b"\x60"
    project.write(edited := {"build/b.lst": b"annotated"})
    assert main(["clean", "--project", str(project.path)]) == 0
    left = left_in(project / "build")
    del left["build/.cache/outputs.txt"]
    assert left == THEIRS | edited
    assert (project / "ssd/hairpin.ssd").exists()


def test_a_by_product_comes_once_the_file_in_its_way_has_gone(project):
    project.set_up('programs = ["a.asm"]', {"a.asm": saving("A"), "build/a.lst": "mine"})
    project.build()
    (project / "build/a.lst").unlink()
    assert project.build().notices == () and (project / "build/a.lst").exists()


def test_a_users_file_does_not_pass_for_a_saved_one(project):
    files = {"a.asm": saving("A"), "b.asm": saving("B", 'INCBIN "build/saved/A"')}
    project.set_up('programs = ["b.asm", "a.asm"]', files | THEIRS)
    assert "is in the way" in project.error()


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_no_link_is_followed_to_write_or_delete(project, tmp_path):
    project.set_up('programs = ["a.asm"]', {"a.asm": saving("A") + 'SAVE "OLD", start, P%'})
    project.build()
    for name in ("saved", "a", "a.lst"):
        (project / "build" / name).rename(tmp_path / name)
        (project / "build" / name).symlink_to(tmp_path / name)
    outside = [tmp_path / name for name in ("saved/A", "saved/OLD", "a/a.asm", "a.lst")]
    before = [path.read_bytes() for path in outside]
    project.write({"a.asm": saving("A", "NOP")})
    assert project.files() == {"A": b"\xea"}
    main(["clean", "--project", str(project.path)])
    assert [path.read_bytes() for path in outside] == before


def test_a_list_from_elsewhere_cannot_reach_outside_the_project(project, tmp_path):
    (tmp_path / "thesis").write_bytes(b"mine")
    line = f"{sha256(b'mine').hexdigest()} made build/../../thesis"
    project.set_up(
        'programs = ["a.asm"]', {"a.asm": saving("A"), "build/.record/written.txt": line}
    )
    project.build()
    assert (tmp_path / "thesis").exists()


def test_what_was_aside_when_a_build_was_killed_comes_back(project):
    project.set_up('programs = ["a.asm"]', {"a.asm": saving("A"), "build/.cache/aside/o/x": "kept"})
    project.build()
    assert (project / "o/x").read_bytes() == b"kept"


class Probe(NamedTuple):
    kind: str
    path: str


class Fields(SimpleNamespace):
    __reduce_ex__ = lambda self, protocol: (Fields, (), vars(self))  # noqa: E731


def test_a_build_folder_from_before_the_list_goes_on_working(project):
    """Each entry of that cache was a seal, a record of digests by probe, and a result."""
    project.set_up('programs = ["a.asm"]', {"a.asm": saving("A")})
    built = project.build()
    manifest = json.loads((project / "build/manifest.json").read_bytes())
    keys = ("format", "target", "track_format", "files", "tables", "tracks", "sealed_in", "output")
    project.write({"build/manifest.json": json.dumps({key: manifest[key] for key in keys})})
    for name in (".cache", ".record"):
        shutil.rmtree(project / "build" / name)
    made = {
        Probe("file", f"/where/it/was/{name}"): sha256(data).digest()
        for name, data in left_in(project / "build").items()
        if name not in ("build/manifest.json", "build/symbols.json")
    }
    result = pickle.dumps(Fields(symbols=built.symbols, fractions={}))
    entry = bytes(32) + pickle.dumps((Fields(made=made), result))
    project.write({"build/.cache/disc-own": entry, "build/saved/notes": "mine"})

    project.write({"a.asm": saving("NEW", "NOP\n.more")})
    assert project.build().notices == ()
    assert sorted(os.listdir(project / "build/saved")) == ["NEW", "notes"]


def test_a_file_that_cannot_be_deleted_or_moved_is_named(project, monkeypatch, capsys):
    def refuse(*paths, **options):
        raise PermissionError(13, "Permission denied")

    project.set_up('programs = ["a.asm"]', {"a.asm": saving("A")})
    project.build()
    project.write({"a.asm": saving("A", "NOP")})
    monkeypatch.setattr(shutil, "move", refuse)
    assert f"{project / 'build/saved/A'}: cannot move it" in project.error()
    monkeypatch.setattr("pathlib.Path.unlink", refuse)
    assert main(["clean", "--project", str(project.path)]) == 1
    assert "cannot delete it: Permission denied" in capsys.readouterr().err
