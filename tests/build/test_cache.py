"""The cache reuses a result exactly when nothing it depends on has changed."""

import os

import pytest

from hairpin.build import cache as cache_module
from hairpin.build.cache import ContentCache
from hairpin.build.settings import BuildSettings


class Step:
    """A build step that copies its source, and counts its runs."""

    def __init__(self, folder):
        self.build = folder / "build"
        self.source = folder / "asm" / "a.asm"
        self.source.parent.mkdir()
        self.source.write_bytes(b"one")
        self.runs = 0

    def __call__(self, key="key", during=lambda: None):
        settings = BuildSettings(self.build, cache=ContentCache(self.build, [self.source.parent]))

        def inner():
            self.runs += 1
            during()
            settings.write("copy", self.source.read_bytes())
            return self.source.read_bytes()

        return settings.cached("outer", key, lambda: settings.cached("inner", None, inner))


@pytest.fixture
def step(tmp_path):
    step = Step(tmp_path)
    assert step() == b"one"
    return step


def test_a_new_time_alone_is_no_change(step):
    os.utime(step.source, (1, 1))
    assert (step(), step.runs) == (b"one", 1)


def test_an_edit_that_keeps_the_size_and_time_is_a_change(step):
    before = step.source.stat()
    step.source.write_bytes(b"two")
    os.utime(step.source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert step() == b"two"


def test_a_new_file_is_a_change(step):
    (step.source.parent / "b.asm").touch()
    step()
    assert step.runs == 2


def test_new_code_is_a_change(step, monkeypatch):
    monkeypatch.setattr(cache_module, "code_digest", lambda: b"another release")
    step()
    assert step.runs == 2


def test_an_inner_step_is_reused_when_only_the_outer_key_changes(step):
    assert (step("other"), step.runs) == (b"one", 1)


def test_files_that_a_step_wrote_come_back_even_through_a_reused_inner_step(step):
    step("other")
    (step.build / "copy").unlink()
    step("other")
    assert (step.build / "copy").read_bytes() == b"one"


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data.replace(b"one", b"bad")])
def test_a_damaged_entry_is_a_miss(step, damage):
    for entry in (step.build / ".cache").glob("*er"):
        entry.write_bytes(damage(entry.read_bytes()))
    assert (step(), step.runs) == (b"one", 2)


def test_a_save_during_the_build_does_not_poison_the_cache(step):
    step.source.write_bytes(b"two")
    assert step(during=lambda: step.source.write_bytes(b"three")) == b"three"
    step.source.write_bytes(b"two")
    assert step() == b"two"
