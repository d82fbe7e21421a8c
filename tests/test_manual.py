"""Runs the README and the manual. "Writing the manual" in CONTRIBUTING.md has the rules."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from hairpin.cli.main import make_parser
from support.command import CHECKOUT, HAIRPIN, run
from support.emulators import why_no_emulator

PAGES = [*sorted(CHECKOUT.glob("*.md")), *sorted((CHECKOUT / "docs").glob("*.md"))]
PROGRAMS = {
    "hairpin": HAIRPIN,
    "python": (sys.executable,),
    "pytest": (sys.executable, "-m", "pytest"),
}
MARKS = {"file", "not run", "fails", "needs", "long", "given", "edit", "output"}

BLOCK = re.compile(r"^((?:<!--.*-->\n)*)```(\w*)\n((?s:.*?))^```$", re.MULTILINE)
MARK = re.compile(r"<!--\s*([a-z ]+?)(?::\s*(.*?))?\s*-->")
GIVEN = re.compile(r"^<!-- given: (.+?) = (.+?) -->$", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")


class Block(NamedTuple):
    marks: dict
    language: str
    text: str

    @property
    def commands(self):
        lines = self.text.replace("\\\n", "").splitlines()
        return [words for line in lines if (words := shlex.split(line, comments=True))]


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page):
    found = [
        Block(dict(MARK.findall(marks)), language, text)
        for marks, language, text in BLOCK.findall(read(page))
    ]
    assert {mark for block in found for mark in block.marks} <= MARKS
    return found


def cases():
    for page in PAGES:
        yield pytest.param(page, False, id=page.name)
        if any("long" in block.marks for block in blocks(page)):
            yield pytest.param(page, True, id=f"{page.name}-long", marks=pytest.mark.long)


def provide(need):
    """Make ready what a block needs, and say whether it could be had."""
    if need == "emulator":
        required = os.environ.get("HAIRPIN_REQUIRE_EMULATORS")
        return bool(required or not why_no_emulator())
    assert need == "REVS_DISC"
    if disc := os.environ.get(need):
        shutil.copy(disc, "revs.ssd")
    return bool(disc)


def edited(text, diff):
    """Text with a diff's lines changed, in the one place that has its context."""
    before, after = (
        "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in kept)
        for kept in (" -", " +")
    )
    assert text.count(before) == 1, before
    return text.replace(before, after)


def shows(printed, shown):
    """Whether the lines that the manual shows were printed together. `...` stands for any text."""
    pattern = ".*".join(map(re.escape, shown.rstrip().split("...")))
    lines = "\n".join(line.rstrip() for line in printed.splitlines())
    return bool(re.search(f"^{pattern}$", lines, re.MULTILINE | re.DOTALL))


def test_shown_output_must_be_whole_lines_in_order():
    assert shows("a 1\nb 2\nc 3\n", "a ...\nc 3\n")
    assert not any(shows("a 1\nb 2\nc 3\n", shown) for shown in ("a 1\nc 3", "b", "c...a 1"))


def run_block(block, names):
    if "output" in block.marks:
        assert shows(names["printed"], block.text), names["printed"]
    elif "edit" in block.marks:
        path = Path(block.marks["edit"])
        path.write_text(edited(read(path), block.text), encoding="utf-8")
    elif "file" in block.marks:
        path = Path(block.marks["file"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(block.text, encoding="utf-8")
    elif block.language == "python":
        exec(compile(block.text, "<manual>", "exec"), names)
    elif block.language == "sh":
        names["printed"] = ""
        for program, *words in block.commands:
            if program == "cd":
                os.chdir(*words)
            else:
                command = [*PROGRAMS[Path(program).name], *words]
                done = run(command, ".", expect=1 if "fails" in block.marks else 0)
                names["printed"] += done.stderr + done.stdout


@pytest.mark.parametrize(("page", "with_long"), list(cases()))
def test_the_examples_run(page, with_long, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in GIVEN.findall(read(page)):
        shutil.copy(CHECKOUT / source, name)
    names, lacking = {}, set()
    for block in blocks(page):
        if "not run" in block.marks or ("long" in block.marks and not with_long):
            continue
        if "needs" in block.marks and not provide(block.marks["needs"]):
            lacking.add(block.marks["needs"])
        else:
            run_block(block, names)
    if lacking:
        pytest.skip(f"ran all but the examples that need {' and '.join(sorted(lacking))}")


@pytest.fixture(scope="module")
def parser():
    return make_parser()


def check_parses(parser, words):
    try:
        parser.parse_args(words)
    except SystemExit as stop:
        assert stop.code == 0, words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_even_commands_that_are_not_run_have_real_arguments(page, parser):
    for block in blocks(page):
        for program, *words in block.commands if block.language == "sh" else ():
            if Path(program).name == "hairpin" and "|" not in words:
                check_parses(parser, words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in LINK.findall(BLOCK.sub("", read(page))):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in slugs
