"""Hairpin as users get it: from a wheel or a git URL, away from the checkout."""

import os
import re
import shutil
import sys
import urllib.request

import pytest

from support.command import CHECKOUT, hairpin, run
from support.editor import running_editor

pytestmark = pytest.mark.long


@pytest.fixture(params=["wheel", "git"])
def requirement(request, tmp_path):
    if request.param == "git":
        if not (shutil.which("git") and (CHECKOUT / ".git").exists()):
            pytest.skip("needs git, and a clone to install from")
        if run(["git", "status", "--porcelain"], CHECKOUT).stdout:
            pytest.skip("the checkout differs from its last commit")
        return f"git+{CHECKOUT.as_uri()}"
    run([sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT], tmp_path)
    return next(tmp_path.glob("*.whl"))


def test_the_base_install_builds_the_same_disc(requirement, tmp_path):
    home = tmp_path / "José's files"
    scripts = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run([sys.executable, "-m", "venv", scripts.parent], tmp_path)
    run([scripts / "python", "-m", "pip", "install", requirement], home)

    def installed(*words, **options):
        return run([scripts / "hairpin", *words], home, HAIRPIN_JSBEEB=str(home), **options)

    installed("build")
    hairpin(tmp_path, "build")
    assert (home / "ssd/hairpin.ssd").read_bytes() == (tmp_path / "ssd/hairpin.ssd").read_bytes()
    installed("tables", "verify")
    (home / "sum.asm").write_text("PRINT 2 + 3", encoding="ascii")
    assert run([scripts / "hairpin-asm", "-i", "sum.asm"], home).stdout == "5 \n"
    for example in sorted(path.name for path in (CHECKOUT / "examples").iterdir()):
        installed("init", example, "--example", example)
        installed("build", "--project", example)
    with (
        running_editor(home / "new.toml", [scripts / "hairpin"]) as editor,
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(editor.address) as page,
    ):
        assert b"Drive from here" in page.read()
    has_npm = bool(shutil.which("npm"))
    first_run = installed("run", "--screenshot", "a.png", expect=0 if has_npm else 1)
    assert ("Installing jsbeeb" if has_npm else "Install Node.js") in first_run.stderr
    assert (home / "a.png").exists() == has_npm


@pytest.mark.skipif(os.name == "nt" or not (CHECKOUT / ".git").exists(), reason="needs sh and git")
def test_the_readmes_install_lines_work_as_printed(tmp_path):
    readme = (CHECKOUT / "README.md").read_text(encoding="utf-8")
    lines = re.search(r"test_install.py runs these -->\n```sh\n(.*?)```", readme, re.DOTALL)[1]
    run(["git", "clone", "--quiet", CHECKOUT, "clone"], tmp_path)
    script = f"{lines}hairpin init ../mine --example blank; cd ../mine; hairpin build"
    assert "Wrote ssd/main.ssd" in run(["sh", "-ec", script], tmp_path / "clone").stdout
