"""The library of routines: each variant against exact maths, and asking for one in a template."""

import json
from pathlib import Path

import pytest

import hairpin
from hairpin.beeb.disc import disc_image, read_disc
from hairpin.cli.main import main
from hairpin.tables.check import require_sound
from hairpin.tables.routines.figures import choose, figures_of, measure
from hairpin.tables.routines.operations import JSR_CYCLES, OPERATIONS
from hairpin.tables.routines.running import try_routine
from hairpin.tables.routines.tables import TABLES
from hairpin.tables.routines.variants import VARIANTS
from support.beebasm import BEEBASM

each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.key)


def built(folder, source, origin=0x2000, **options):
    (folder / "hairpin.toml").write_text('target = "own"\nprograms = ["a.asm"]\n')
    ending = "" if "SAVE" in source else '\nSAVE "A", start, P%\n'
    (folder / "a.asm.j2").write_text(f"ORG {origin}\n.start\n{source}{ending}")
    return hairpin.build_disc(folder=folder, **{"assembler": "builtin", **options})


def tried(disc, variant, label, most=200):
    symbols = disc.symbols
    entry, init, work = (symbols.get(label + suffix) for suffix in ("", "Init", "_work"))
    return try_routine(hairpin.load_cpu(disc), variant, entry, init, work, most)


@pytest.mark.long
@each_variant
def test_the_stated_figures_are_those_of_a_full_run(variant):
    assert measure(variant) == figures_of(variant), "run python -m hairpin.tables.routines.figures"


@each_variant
def test_each_variant_is_right_on_the_edges_and_a_sample(variant):
    run, stated = measure(variant, 300), figures_of(variant)
    assert run.bytes == stated.bytes
    assert run.worst_cycles <= stated.worst_cycles
    assert run.worst_error <= stated.worst_error <= OPERATIONS[variant.routine].tolerance


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_each_table_agrees_with_its_second_formula(table):
    assert table.reference is not None
    require_sound(table)


@pytest.mark.parametrize(
    ("routine", "budget", "aim"),
    [
        *(("multiply", 17, 162), ("multiply", 69, 107), ("multiply", 576, 63.0)),
        *(("multiply", 1061, 47.5), ("multiply16", 2170, 187.1), ("fraction", 94, 134.3)),
        *(("sqrt", 205, 194.1), ("sqrt", 512, 33.7), ("atan2", 640, 60)),
    ],
)
def test_the_aims_are_met(routine, budget, aim):
    figures = figures_of(choose(routine, budget))
    assert figures.bytes <= budget
    assert figures.mean_cycles - JSR_CYCLES <= 1.002 * aim


@each_variant
def test_a_routine_takes_the_same_cycles_wherever_it_is_put(variant, tmp_path):
    call = f'{{{{ routine("{variant.routine}", "R", variant="{variant.name}", work=0x80) }}}}'
    trials = [tried(built(tmp_path, call, origin), variant, "R", 20) for origin in (0x2000, 0x20F9)]
    assert trials[0].fault is None
    assert trials[0] == trials[1]


def test_two_routines_share_a_table_and_both_work(tmp_path):
    source = '{{ routine("multiply", bytes=1061, work=0x70) }}\n.middle\n'
    source += '{{ routine("multiply16", bytes=1200, work=0x78) }}\n.end'
    disc = built(tmp_path, source)
    assert disc.symbols["end"] - disc.symbols["middle"] == 1171 - 1024
    assert tried(disc, choose("multiply", 1061), "Multiply").fault is None
    assert tried(disc, choose("multiply16", 1200), "Multiply16").fault is None


@pytest.mark.parametrize("braces", ["  ", "{}"])
def test_a_table_is_not_shared_with_another_file(tmp_path, braces):
    def two_files(more):
        return (
            '{{ routine("multiply", "One", bytes=600, work=0x70) }}\nSAVE "A", start, P%\n'
            f"ORG &4000\n{braces[0]}\n"
            '{{ routine("multiply_signed", "Two", bytes=600, work=0x70' + more + ") }}\n"
            f'{braces[1]}\nSAVE "B", &4000, P%'
        )

    with pytest.raises(hairpin.HairpinError, match=r"B is saved without that table.*share=false"):
        built(tmp_path, two_files(""))
    assert len(read_disc(built(tmp_path, two_files(", share=false")).path).file("B").data) == 572


@pytest.mark.parametrize("hiding", ["{\n%s\n}", "IF 0\n%s\nENDIF"])
def test_a_table_that_is_out_of_sight_is_not_shared(tmp_path, hiding):
    first = hiding % '{{ routine("multiply", bytes=600, work=0x70) }}'
    second = '\nALIGN 256\n{{ routine("multiply_signed", bytes=600, work=0x70%s) }}'
    with pytest.raises(hairpin.HairpinError, match=r"a\.asm\.j2:7: .*share=false"):
        built(tmp_path, first + second % "")
    assert hairpin.verify_file(built(tmp_path, first + second % ", share=false").path).ok


def test_routines_inside_braces_are_checked_like_any_other(tmp_path):
    scope = '{\nmine = %d\n{{ routine("multiply", "M", work="mine") }}\n}\n'
    disc = built(tmp_path, scope % 0x70 + scope % 0x83 + "{\n.M\n RTS\n}")
    assert any("nothing here calls MInit" in notice for notice in disc.notices)
    report = hairpin.verify_file(disc.path)
    assert report.ok
    assert sum("the routine M in A is right" in line for line in report.checked) == 2


def test_a_routine_may_not_outgrow_the_zero_page_reserved_for_it(tmp_path):
    source = "ORG &70\n.maths\n.temp SKIP 3\n.score SKIP 2\nORG start\n"
    source += '{{ routine("multiply_signed", bytes=%d, work="%s") }}'
    with pytest.raises(hairpin.HairpinError, match=r"5 bytes .* from maths.*write over score"):
        built(tmp_path, source % (1100, "maths"))
    for budget, work in ((100, "maths"), (1100, "maths + 0")):
        assert hairpin.verify_file(built(tmp_path, source % (budget, work)).path).ok


def test_one_label_may_have_a_variant_in_each_arm_of_an_if(tmp_path):
    arm = '{{ routine("multiply", bytes=%d, work=0x70) }}\n'
    disc = built(tmp_path, f"IF 0\n{arm % 1061}ELSE\n{arm % 1600}ENDIF")
    assert "the routine Multiply in A is right" in " ".join(hairpin.verify_file(disc.path).checked)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('routine("atan", work=0)', "Did you mean atan2"),
        ('routine("sqrt", bytes=56, work=0)', "no sqrt fits in 56 bytes.*57 or more"),
        ('routine("sqrt", bytes="big", work=0)', "Give a whole number"),
        ('routine("sqrt", variant="best", work=0)', "Choose from loop, "),
        ('routine("sqrt")', "needs some zero page"),
        ('routine("sqrt", "2 : BRK", work=0)', "cannot be a routine's label"),
        ('routine("sqrt", work="0 : BRK")', "work cannot be"),
        ('routine("multiply16", work=0xF0)', "22 bytes of zero page.*at most 0xEA"),
        ('routine("multiply16", work="start")', "22 bytes of zero page.*at most &EA"),
        ('" NOP\\n" ~ routine("atan2", bytes=640)', "Put ALIGN 256 before it"),
        (
            'routine("multiply", work=0x70) ~ routine("sqrt", work=0x74)',
            "Sqrt and Multiply overlap in zero page, where Multiply keeps pointers",
        ),
    ],
)
def test_what_cannot_work_is_refused_at_its_line_with_what_would(tmp_path, source, message):
    with pytest.raises(hairpin.HairpinError, match=message) as refusal:
        built(tmp_path, f"{{{{ {source} }}}}")
    assert (Path(refusal.value.file).name, refusal.value.line) == ("a.asm.j2", 3)


@pytest.mark.parametrize("tables", ['table("quarterSquare")', "HALVES"])
def test_the_races_multiply_is_right_however_its_table_is_placed(tmp_path, tables):
    halves = ' ~ "EQUB 99\\n" ~ '.join(
        f'table("quarterSquare", layout="{h}")' for h in ("high", "low")
    )
    source = "product = &70 : multiplyWork = &8F\n EQUB 1\n"
    source += f'{{{{ {tables.replace("HALVES", halves)} }}}}\nINCLUDE "maths/multiply.asm"'
    cpu = hairpin.load_cpu(built(tmp_path, source))
    for a, b in ((a, total - a) for total in (255, 256, 257) for a in range(2, 256)):
        call = cpu.call("Multiply", a=a, y=b, x=7)
        assert (256 * call.a + cpu["product"], call.x) == (a * b, 7)


def test_the_build_says_if_nothing_sets_a_routine_up(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for call, is_said in (("", True), ("JSR MultiplyInit\n", False)):
        built(tmp_path, call + '{{ routine("multiply", work=0x70) }}')
        assert main(["build"]) == 0
        assert ("nothing here calls MultiplyInit" in capsys.readouterr().err) == is_said


def test_verify_runs_a_routine_from_the_disc(tmp_path):
    disc = built(tmp_path, '{{ routine("atan2", "Bearing") }}')
    report = hairpin.verify_file(disc.path)
    assert report.ok
    assert any("the routine Bearing in A is right for" in line for line in report.checked)

    sound = read_disc(disc.path)
    data = bytearray(sound.file("A").data)
    data[data.index(b"\xb9\x00\x20") + 1] = 1  # LDA table,Y now reads from one byte on
    disc.path.write_bytes(
        disc_image(sound._replace(files=(sound.file("A")._replace(data=bytes(data)),)))
    )
    report = hairpin.verify_file(disc.path)
    assert not any(finding.check.fault for finding in report.findings)
    assert any("Bearing in A" in f and "results are wrong: atan2(" in f for f in report.faults)


def test_verify_catches_a_sound_table_that_is_not_the_one_needed(tmp_path):
    source = "product = &70 : multiplyWork = &71\n"
    source += (
        '{{ table("quarterSquare", rounding="ceiling", scale=0.5) }}\nINCLUDE "maths/multiply.asm"'
    )
    report = hairpin.verify_file(built(tmp_path, source).path)
    assert any("the routine Multiply in A" in fault for fault in report.faults)


@pytest.mark.parametrize(
    "source",
    [
        'product = &70 : multiplyWork = &71\nINCLUDE "maths/multiply.asm"\n'
        '{{ table("quarterSquare", size=128) }}',
        '{{ routine("sqrt", work=0x70) }}\nSAVE "A", start, P% - 40',
    ],
)
def test_verify_catches_a_table_that_stops_short(tmp_path, source):
    report = hairpin.verify_file(built(tmp_path, source).path)
    assert any("results are wrong" in fault for fault in report.faults)


@pytest.mark.skipif(not BEEBASM, reason="needs BEEBASM to name a real beebasm")
@each_variant
def test_a_real_beebasm_makes_the_same_bytes(variant, tmp_path):
    call = f'routine("{variant.routine}", bytes=3000, variant="{variant.name}", work="low")'
    source = f"low = &70\n{{{{ {call} }}}}"
    ours = built(tmp_path, source, 0x2033).image
    assert built(tmp_path, source, 0x2033, assembler="beebasm").image == ours


def test_the_commands_describe_and_plot_what_a_template_would_get(tmp_path, capsys):
    assert main(["routines", "show", "multiply", "--bytes", "1100", "--label", "M", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["bytes"], facts["init"], facts["work_bytes"]) == (1061, "MInit", 5)
    assert (facts["inputs"], facts["outputs"]) == ([["A"], ["Y"]], [[0, "A"]])
    assert main(["routines", "list"]) == 0
    assert len(capsys.readouterr().out.splitlines()) > len(VARIANTS)
    for name in OPERATIONS:
        assert main(["routines", "show", name, "-o", str(tmp_path / f"{name}.svg")]) == 0
        assert capsys.readouterr().out.count("*") > 2
        assert choose(name).name in (tmp_path / f"{name}.svg").read_text()
    assert main(["routines", "show", "divide", "--source"]) == 0
    source = capsys.readouterr().out
    assert "edges and a seeded sample" in " ".join(source.replace("\\", "").split())
    assert max(map(len, source.splitlines())) <= 80
