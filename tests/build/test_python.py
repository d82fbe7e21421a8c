"""A project's Python runs on every build, and gets what programs and steps make by asking."""

import os
import py_compile
import sys

import pytest

import hairpin
from hairpin.build import assemble
from hairpin.cli.main import main
from support.projects import saving

PROGRAMS = 'programs = ["b.asm", "a.asm"]\npython = ["mine.py"]\n'
USER = {"b.asm.j2": saving("B", "{{ data() | bytes }}")}
HEAD = "import hairpin, pathlib\nHERE = pathlib.Path(__file__).parent\n"


@pytest.mark.parametrize(
    "code",
    [
        "def data(): return hairpin.saved('a')",
        "def data(): return hairpin.made('build/saved/A')",
        "def data(): return hairpin.made(HERE / 'build/saved/A')",
        "EARLY = hairpin.saved('A')\ndef data(): return EARLY",
        "from concurrent.futures import ThreadPoolExecutor\n"
        "def data(): return next(ThreadPoolExecutor().map(hairpin.saved, 'A'))",
    ],
)
def test_it_gets_what_this_build_saves(project, code):
    project.set_up(PROGRAMS, USER | {"mine.py": HEAD + code})
    for word in ("one", "two", "two"):
        project.write({"a.asm": saving("A", f'EQUS "{word}"')})
        assert project.files()["B"] == word.encode()


@pytest.mark.parametrize(
    "code",
    [
        "def data(): return (HERE / 'build/saved/A').read_bytes()",
        "EARLY = (HERE / 'build/saved/A').read_bytes()\ndef data(): return EARLY",
    ],
)
def test_it_cannot_read_an_earlier_builds_copy(project, code):
    project.set_up(PROGRAMS, USER | {"mine.py": "def data(): return [1]", "a.asm": saving("A")})
    project.build()
    project.write({"mine.py": HEAD + code})
    assert "FileNotFoundError" in project.error()
    assert (project / "build/saved/A").exists()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def data(): return hairpin.saved('C')", "no program saves C"),
        ("def data(): return hairpin.made('a.asm')", "no step or program makes a.asm"),
        ("EARLY = hairpin.saved('B')\ndef data(): return [1]", "'data' is undefined"),
        ("EARLY = hairpin.saved('A')\nLATE = 1\ndef data(): return [1]", "there is a cycle"),
    ],
)
def test_what_cannot_be_had_is_named(project, code, words):
    source = saving("A", "EQUB {{ LATE | default(0) }}")
    project.set_up(PROGRAMS, USER | {"mine.py": HEAD + code, "a.asm": "", "asm/a.asm.j2": source})
    assert words in project.error()


def test_asking_outside_a_build_is_an_error():
    with pytest.raises(hairpin.HairpinError, match="while Hairpin runs it"):
        hairpin.saved("A")


def test_text_that_comes_out_the_same_is_not_assembled_again(project, monkeypatch):
    code = HEAD + "def data(): return (HERE / 'word').read_bytes()[:3]"
    project.set_up(PROGRAMS, USER | {"mine.py": code, "a.asm": saving("A"), "word": "one"})
    project.build()
    project.write({"word": "one more"})
    with monkeypatch.context() as patch:
        patch.delattr(assemble, "assemble_tree")
        assert not project.build().changed
    project.write({"word": "two"})
    assert project.files()["B"] == b"two"


@pytest.mark.long
def test_a_mod_of_the_game_follows_what_its_python_reads(project):
    mod = ".ExtraTick\n.ExtraFrame\n RTS\nMINE = {{ number() }}\n"
    project.write(
        {
            "hairpin.toml": 'tracks = ["monza"]\npython = ["mine.py"]\noptions.without = "trial"',
            "mine.py": HEAD + "def number(): return (HERE / 'number').read_text()",
            "asm/race/extras.asm.j2": mod,
        }
    )
    for number in (1, 2):
        project.write({"number": str(number)})
        assert project.build().symbols["MINE"] == number


def table_of(values):
    return HEAD + (
        f"{values}\nhairpin.register_table(hairpin.Table(name='mine', formula='a copy', size=4,"
        " generator=lambda i, size: data()[i], properties={'it is short': lambda v: len(v) == 4}))"
    )


WITH_TABLE = 'programs = ["b.asm", "a.asm"]\ntables = ["mine.py"]\n'
TABLE_USER = {
    "a.asm": saving("A", "V =? 1 : EQUB V, 2, 3, 4"),
    "b.asm.j2": saving("B", "{{ table('mine') }}"),
}


@pytest.mark.parametrize(
    "code",
    [
        "def data(): return hairpin.saved('A')",
        "EARLY = hairpin.made('build/saved/A')\ndef data(): return EARLY",
    ],
)
def test_the_tables_commands_have_files_made_for_it(project, monkeypatch, code):
    project.set_up(WITH_TABLE, TABLE_USER | {"mine.py": table_of(code)})
    monkeypatch.chdir(project.path)
    assert main(["tables", "dump", "mine", "-o", "mine.bin"]) == 0
    assert (project / "mine.bin").read_bytes() == bytes([1, 2, 3, 4])
    project.build(defines={"V": 9})
    assert main(["tables", "verify"]) == 0
    project.write({"a.asm": saving("A", "EQUB 5, 6, 7, 8")})
    assert main(["tables", "verify"]) == 1
    assert main(["tables", "dump", "mine", "-o", "mine.bin"]) == 0
    assert (project / "mine.bin").read_bytes() == bytes([5, 6, 7, 8])


def test_the_tables_commands_make_nothing_unasked(project, monkeypatch):
    step = "[[step]]\nrun = ['no-such-program']\noutputs = ['x']"
    project.set_up(WITH_TABLE + step, {"mine.py": table_of("def data(): return b'abcd'")})
    monkeypatch.chdir(project.path)
    assert main(["tables", "show", "mine"]) == 0
    assert not (project / "build").exists()


def test_a_variants_disc_is_verified_with_that_variants_tables(project, monkeypatch, capsys):
    variant = "[variant.other]\ntables = ['other.py']\noutput = 'other.ssd'"
    files = {f"{name}.py": table_of(f"def data(): return b'{name}'") for name in ("mine", "other")}
    project.set_up(WITH_TABLE + variant, TABLE_USER | files)
    project.build(variant="other")
    monkeypatch.chdir(project.path)
    assert main(["tables", "verify", "other.ssd"]) == 0
    assert "not at hand" not in capsys.readouterr().out
    project.set_up(WITH_TABLE)
    assert main(["tables", "verify", "other.ssd"]) == 0
    assert "not at hand" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("module", "code"),
    [
        ("word.py", "import word"),
        ("lib/word.py", "from lib import word"),
        ("../common/word.py", "sys.path.append(str(HERE / '../common'))\nimport word"),
    ],
)
def test_its_modules_are_read_afresh_by_every_build(project, module, code):
    code = f"{HEAD}import sys\n{code}\ndef data(): return word.WORD"
    project.set_up(PROGRAMS, USER | {"mine.py": code, "a.asm": saving("A")})
    path = list(sys.path)
    for word in (b"one", b"two"):
        project.write({module: f"WORD = {word}"})
        os.utime(project / module, (1e9, 1e9))
        assert project.files()["B"] == word
        py_compile.compile(project / module)
    assert sys.path == path
