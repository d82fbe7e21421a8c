"""Steps: when they run, in what order, and how they fail."""

import os
import signal
import subprocess
import time

import pytest

from hairpin.beeb.disc import read_disc
from support.command import HAIRPIN
from support.projects import saving

JOIN = """
import glob, sys
open("runs", "a").write("x")
names = sorted(name for pattern in sys.argv[2:] for name in glob.glob(pattern))
open(sys.argv[1], "wb").write(b"".join(open(name, "rb").read() for name in names))
"""


def join(output, *inputs):
    words = ["python", "-S", "join.py", output, *inputs]
    return f"[[step]]\nrun = {words}\ninputs = {list(inputs)}\noutputs = ['{output}']\n"


def running(code, outputs):
    return f"[[step]]\nrun = ['python', '-Sc', '''{code}''']\noutputs = {outputs}\n"


def test_a_step_runs_only_when_the_contents_of_its_inputs_or_outputs_change(project):
    project.set_up(
        'programs = ["a.asm"]\n' + join("build/all.bin", "levels/*.txt"),
        {"join.py": JOIN, "levels/1.txt": "1", "asm/a.asm": saving("A", 'INCBIN "build/all.bin"')},
    )

    def after(changes):
        project.write(changes)
        return project.files()["A"], len((project / "runs").read_bytes())

    assert after({}) == after({"levels/1.txt": "1", "levels/notes.md": ""}) == (b"1", 1)
    assert after({"asm/a.asm": saving("A", 'INCBIN "build/all.bin" : EQUS "!"')}) == (b"1!", 1)
    assert after({"levels/2.txt": "2"}) == (b"12!", 2)
    assert after({"join.py": JOIN + "\n"}) == after({}) == (b"12!", 3)
    assert after({"build/all.bin": "spoilt"}) == (b"12!", 4)
    (project / "levels/1.txt").unlink()
    assert after({}) == (b"2!", 5)


@pytest.mark.parametrize("saved", ["build/saved/MAIN", "build/saved/M*"])
def test_steps_and_programs_run_in_the_order_that_their_files_demand(project, saved):
    project.set_up(
        'programs = ["load.asm", "main.asm"]\nomit = ["MAIN"]\n'
        + join("build/two.bin", "build/one.bin", "tail")
        + join("build/one.bin", saved)
        + join("build/gen.asm", "constants")
        + '[[file]]\npath = "build/two.bin"',
        {
            "join.py": JOIN,
            "tail": "!",
            "asm/load.asm": saving("LOAD", 'INCBIN "build/two.bin"'),
            "asm/main.asm": 'INCLUDE "build/gen.asm"\n' + saving("MAIN", "EQUB N"),
        },
    )
    main = (project / "asm/main.asm").read_text()
    project.write({"constants": "N = 0", "asm/main.asm": main + 'SAVE "MOULDY", start, P%'})
    project.build()
    project.write({"asm/main.asm": main})
    for letter in "AB":
        project.write({"constants": f"N = '{letter}'"})
        assert project.files() == dict.fromkeys(["LOAD", "TWO"], f"{letter}!".encode())


def test_the_projects_python_can_read_what_a_step_makes_from_a_program(project):
    project.set_up(
        'programs = ["b.asm", "a.asm"]\npython = ["sums.py"]\n' + join("copy", "build/saved/A"),
        {
            "join.py": JOIN,
            "sums.py": "import hairpin\ndef total(): return sum(hairpin.made('copy'))",
            "asm/b.asm.j2": saving("B", "EQUB {{ total() }}"),
        },
    )
    for number in (1, 2):
        project.write({"asm/a.asm": saving("A", f"EQUB 10, {number}")})
        assert project.files()["B"] == bytes([10 + number])


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (
            running("open('out','w').write('half'); raise SystemExit('no good')", ["out"]),
            "code 1\nno good",
        ),
        (running("pass", ["out"]), "did not write out"),
        ("[[step]]\nrun = ['no-such-tool']\noutputs = ['out']", "`no-such-tool` cannot start"),
        (join("out", "absent.txt"), "needs absent.txt, which is not there"),
        (join("out", "build/saved/B"), "needs build/saved/B, which no program saves"),
        (join("out", "other") + join("other", "out"), "there is a cycle: the step"),
        (join("out", "build/saved/A"), "there is a cycle: a.asm needs the step"),
    ],
)
def test_a_step_that_goes_wrong_is_named_and_leaves_its_output_alone(project, step, words):
    files = {"join.py": JOIN, "out": "old", "asm/a.asm": saving("A", 'INCBIN "out"')}
    project.set_up(f'programs = ["a.asm"]\n{step}', files | {"build/saved/B": "stale"})
    error = project.error()
    assert words in error and "hairpin.toml:" in error
    assert (project / "out").read_bytes() == b"old"
    assert not (project / "ssd").exists() and not (project / "out-rescued").exists()


def making(project, code, output="out", more=""):
    """A project whose program holds what one step makes."""
    settings = f'programs = ["a.asm"]\n{more}\n[[step]]\nrun = ["python", "-S", "make.py"]\n'
    files = {"make.py": code, "a.asm": saving("A", f'INCBIN "{output}"')}
    project.set_up(f'{settings}outputs = ["{output}"]', files)


def test_a_step_runs_again_for_its_environment_but_not_for_a_new_terminal(project, monkeypatch):
    making(project, "import os; open('out', 'w').write(os.environ['V'] + os.environ['SHLVL'])")
    for version, level, made in (("a", "1", b"a1"), ("a", "2", b"a1"), ("b", "2", b"b2")):
        monkeypatch.setenv("V", version)
        monkeypatch.setenv("SHLVL", level)
        assert project.files() == {"A": made}


def test_a_python_step_runs_again_for_any_of_the_projects_modules(project):
    making(project, "from lib.word import WORD; open('out', 'w').write(WORD)")
    for word in ("one", "two"):
        project.write({"lib/word.py": f"WORD = '{word}'"})
        assert project.files() == {"A": word.encode()}


@pytest.mark.parametrize("output", ["out", "build/out"])
def test_an_output_that_no_step_made_is_rescued_unless_it_is_the_same(project, output):
    making(project, f"open('{output}', 'w').write('made')", output)
    project.write({output: "made"})
    assert (project.build().notices, project.rescued()) == ((), [])
    project.write({output: "edited"})
    (project / output).chmod(0o640)
    assert "out-rescued" in project.build().notices[0]
    assert [path.read_bytes() for path in project.path.glob("out-rescued/*/out")] == [b"edited"]
    assert os.name == "nt" or (project / output).stat().st_mode & 0o777 == 0o640


def test_a_rescue_is_told_of_even_if_the_build_then_fails(project):
    making(project, "open('out', 'w').write('made')")
    project.write({"out": "mine", "a.asm": 'INCBIN "out" : JMP nowhere'})
    assert "out-rescued" in project.error()


def test_another_variants_output_is_not_rescued(project):
    variant = 'variant.b = { build_folder = "other", output = "b.ssd" }'
    making(project, "import os; open('out', 'wb').write(os.urandom(8))", more=variant)
    for name in (None, "b", None):
        project.build(variant=name)
    assert project.rescued() == []


def wait_for(path):
    for _ in range(2400):
        if path.exists():
            return
        time.sleep(0.05)
    pytest.fail(f"{path} never came")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGUSR1"])
def test_a_signal_stops_a_step_and_its_children_and_puts_its_output_back(project, name):
    """The step's child holds a pipe open, so reading that to its end waits for the child's."""
    child = "f = open('pipe', 'w'); open('out', 'w').write('half'); open('ready', 'w'); input()"
    code = f"import subprocess as s, sys; s.Popen([sys.executable, '-Sc', {child!r}], stdin=s.PIPE)"
    making(project, f"{code}.wait()")
    project.write({"out": "good"})
    os.mkfifo(project / "pipe")
    with (
        subprocess.Popen([*HAIRPIN, "build"], cwd=project.path) as build,
        (project / "pipe").open() as pipe,
    ):
        wait_for(project / "ready")
        build.send_signal(getattr(signal, name))
        assert build.wait() != 0 and pipe.read() == ""
    assert ((project / "out").read_bytes(), project.rescued()) == (b"good", [])


def test_builds_in_one_folder_take_turns(project):
    slow = "import os, time; os.mkdir('busy'); time.sleep(1); os.rmdir('busy'); open('out', 'w')"
    making(project, f"{slow}.write(os.environ['V'])")
    commands = {name: [*HAIRPIN, "build", "-o", f"{name}.ssd"] for name in "ab"}
    builds = [
        subprocess.Popen(command, cwd=project.path, env=os.environ | {"V": name})
        for name, command in commands.items()
    ]
    assert [build.wait() for build in builds] == [0, 0]
    assert [read_disc(project / f"{name}.ssd").file("A").data for name in "ab"] == [b"a", b"b"]


def test_a_step_can_build_another_variant_without_waiting_for_its_own_build(project):
    inner = [*HAIRPIN, "build", "--variant", "inner"]
    code = f"import subprocess; subprocess.run({inner}, check=True); open('out', 'w').write('x')"
    variant = 'variant.inner = { programs = ["b.asm"], step = [], output = "inner.ssd" }'
    making(project, code, more=variant)
    project.write({"b.asm": saving("B")})
    assert project.files() == {"A": b"x"} and (project / "inner.ssd").exists()


def test_a_file_in_an_options_value_is_an_input(project):
    code = "import shutil, sys; shutil.copy(sys.argv[1][7:], 'copy')"
    step = f"[[step]]\nrun = {['python', '-Sc', code, '--from=word']}\noutputs = ['copy']\n"
    project.set_up(f"programs = ['a.asm']\n{step}", {"a.asm": saving("A", 'INCBIN "copy"')})
    for word in ("one", "two"):
        project.write({"word": word})
        assert project.files()["A"] == word.encode()
