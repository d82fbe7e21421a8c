"""Steps: when they run, in what order, and how they fail."""

import pytest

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
