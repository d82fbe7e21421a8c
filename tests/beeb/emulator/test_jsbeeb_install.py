"""jsbeeb installs itself on first use. A script stands in for npm."""

import os
import sys

import pytest

from hairpin.beeb.emulator import jsbeeb_install
from hairpin.beeb.emulator.machine import EmulatorMissingError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script")

NPM = """\
import json, os, sys
os.makedirs("node_modules/jsbeeb", exist_ok=True)
if os.environ.get("OFFLINE"):
    sys.exit("npm error network")
listed = {"packages": {"node_modules/jsbeeb": {"version": sys.argv[-1].partition("@")[2]}}}
json.dump(listed, open("node_modules/.package-lock.json", "w"))
"""


@pytest.fixture(autouse=True)
def npm(tmp_path, monkeypatch):
    (tmp_path / "npm.py").write_text(NPM, "ascii")
    (tmp_path / "npm").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$0.py" "$@"\n', "utf-8")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HAIRPIN_JSBEEB", str(tmp_path / "cache"))


def test_it_is_installed_once_and_says_so(capsys):
    assert jsbeeb_install.package().is_dir()
    assert "Installing jsbeeb 1.13.1 through npm" in capsys.readouterr().err
    jsbeeb_install.package()
    assert capsys.readouterr() == ("", "")


def test_half_an_install_is_reported_and_done_again(monkeypatch, capsys):
    monkeypatch.setenv("OFFLINE", "1")
    with pytest.raises(EmulatorMissingError, match="npm error network"):
        jsbeeb_install.package()
    monkeypatch.delenv("OFFLINE")
    jsbeeb_install.package()
    assert capsys.readouterr().err.count("Installing") == 2
