"""Templates that run away, and errors in what a template includes or calls."""

from pathlib import Path

import pytest

from hairpin import HairpinError, build_disc
from hairpin.build.source import limits

MAIN = 'ORG &1900\n.start RTS\nINCLUDE "part.asm"\nSAVE "MAIN", start, P%\n'
DOUBLING = "{% set n = namespace(v=VALUE) %}{% for i in range(99) %}{% set n.v = n.v SIGN n.v %}"


def failure(folder, part, files=None, keys=""):
    files = {"asm/main.asm": MAIN, "asm/part.asm.j2": part, **(files or {})}
    files["hairpin.toml"] = f'boot = "MAIN"\nprograms = ["main.asm"]\n{keys}'
    (folder / "asm").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    with pytest.raises(HairpinError) as caught:
        build_disc(folder=folder)
    return f"{Path(caught.value.file).name}:{caught.value.line}: {caught.value.cause}"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("{% for i in range(10**12) %} NOP\n{% endfor %}", "this range"),
        ("{{ range(10**30) | list | bytes }}", "this range"),
        ("{% for i in range(9999) %}{% for j in range(9999) %}{% endfor %}{% endfor %}", "turns"),
        ("{% for i in range(9999) %}{{ 'x' * 9999 }}{% endfor %}", "writes more"),
        ("{% for i in endless() if i < 0 %}{% endfor %}", "turns"),
        ("{% macro m(n) %}{{ n and m(n - 1) ~ m(n - 1) }}{% endmacro %}{{ m(60) }}", "turns"),
        ("{{ [0] * 10**11 }}", "longer than"),
        ("{{ 9**(9**9) }}", "bits"),
        (DOUBLING.replace("VALUE", "'x'").replace("SIGN", "~") + "{% endfor %}", "longer than"),
        (DOUBLING.replace("VALUE", "'x'").replace("SIGN", "+") + "{% endfor %}", "longer than"),
        (DOUBLING.replace("VALUE", "3").replace("SIGN", "*") + "{% endfor %}", "bits"),
    ],
)
def test_a_runaway_is_refused_at_its_line(tmp_path, monkeypatch, source, words):
    monkeypatch.setattr(limits, "MOST_TURNS", 100_000)
    python = {"model.py": "from itertools import count as endless"}
    said = failure(tmp_path, f"NOP\n{source}\n", python, 'python = ["model.py"]')
    assert said.startswith("part.asm.j2:2: the template runs away") and words in said


@pytest.mark.parametrize("mistake", ["{# never closed", "{% raw %}", "{{ 1 // 0 }}", "{% for %}"])
@pytest.mark.parametrize("through", ["include", "import"])
def test_an_error_in_a_template_s_template_has_its_own_place(tmp_path, mistake, through):
    part = f'{{% {through} "inner.j2" {"as inner" * (through == "import")} %}}'
    said = failure(tmp_path, part, {"asm/inner.j2": f"NOP\nNOP\n{mistake}\nNOP\n"})
    assert said.startswith("inner.j2:3: ")


HELPER = "import json\ndef fail(*_):\n    return json.loads('no')\n"
TABLE = """from hairpin import Table, register_table
register_table(Table(name='t', formula='f', generator=fail, reference=fail, size=4))"""


@pytest.mark.parametrize(
    ("python", "part"),
    [("", "EQUB {{ fail() }}"), ("fail()", "NOP"), (TABLE, "{{ table('t') }}")],
    ids=["called", "imported", "table"],
)
def test_an_error_in_a_project_s_python_has_its_own_place(tmp_path, python, part):
    files = {"helper.py": HELPER, "model.py": f"from helper import fail\n{python}\n"}
    said = failure(tmp_path, part, files, 'python = ["model.py"]')
    assert said.startswith("helper.py:3: ") and "JSONDecodeError" in said
