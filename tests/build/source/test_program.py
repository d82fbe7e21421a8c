"""Templates to binaries, with both assemblers."""

import pytest

from hairpin.beeb.assembler.beebasm import find_beebasm
from hairpin.build.assemble import build_program
from hairpin.build.regions import Region
from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError

SAVE = 'SAVE "OUT", &1900, P%\n'


@pytest.fixture(params=["builtin", "beebasm"])
def build(request, tmp_path):
    if request.param == "beebasm" and find_beebasm() is None:
        pytest.skip("needs a real beebasm: set BEEBASM")
    root = tmp_path / "é asm"

    def run(files, given=None, **context):
        for name, source in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        settings = BuildSettings(tmp_path / "build", request.param, root)
        return build_program("t/main.asm", context, settings, given=given)

    return run


def failure(build, files, **context):
    with pytest.raises(HairpinError) as caught:
        build(files, **context)
    return caught.value


def place(error):
    return str(error.file).replace("\\", "/").split("é asm/")[1], error.line


def test_includes_of_both_kinds_are_rendered_and_assembled(build, tmp_path):
    program = build(
        {
            "t/main.asm.j2": 'ORG &1900\n.start\nINCLUDE "t/{{ part }}.asm"\n' + SAVE,
            "t/fast.asm": 'SIZE = 3 : HALF = 0.5\nEQUB 1 : include "t/data.asm" \\ INCLUDE "/x"\n',
            "t/data.asm.j2": '{{ values | bytes }}\nINCBIN "t/raw.bin"\nINCBIN "made.bin"\n',
            "t/raw.bin": b"\r\n\xff",
        },
        given={"made.bin": b"\x07"},
        part="fast",
        values=[2, -1],
    )
    assert program.files["OUT"].data == b"\x01\x02\xff\r\n\xff\x07"
    assert program.symbols == {"start": 0x1900, "SIZE": 3}
    assert program.fractions == {"HALF": 0.5}
    assert " EQUB &02, &FF\n" in (tmp_path / "build/t/t/data.asm").read_text()
    assert ".start" in (tmp_path / "build/t.lst").read_text()


def test_a_project_file_overrides_the_bundled_one(build):
    main = 'INCLUDE "common/os.asm"\nORG &1900\nEQUW OSWRCH\n' + SAVE
    assert build({"t/main.asm": main}).files["OUT"].data == b"\xee\xff"
    assert build({"common/os.asm.j2": "OSWRCH = {{ 1 + 1 }}\n"}).files["OUT"].data == b"\2\0"


def test_windows_line_ends_a_bom_and_latin_1_comments_are_read(build):
    source = b"\xef\xbb\xbfORG &1900\r\nEQUB {{ 5 }} \\ \xa3\r\n" + SAVE.encode()
    assert build({"t/main.asm.j2": source}).files["OUT"].data == b"\5"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("{% for i in range(300) %}\nNOP\nLDA #{{ i }}\nNOP\n{% endfor %}\n", 3),
        ("{{ range(200) | bytes }}\n\n{# two\nlines #}\nLDA nowhere\n", 5),
        ("NOP\n{{ 'NOP\\nNOP\\nLDA nowhere\\nNOP' }}\nNOP\n", 2),
        ("{% macro m() %}\nNOP\nLDA nowhere\n{% endmacro %}\nNOP\n{{ m() }}\n", 6),
        ("{% if false %}\nNOP\n{% else %}\n\n  LDA nowhere\n{% endif %}\n", 5),
        ("{% set x = 1 -%}\n\n\nNOP\n{%- if x %}\n\nLDA nowhere\n{% endif %}\n", 7),
        ("{% raw %}\nNOP\nLDA nowhere\n{% endraw %}\n", 3),
        ("NOP\n{% filter upper %}\nlda nowhere\n{% endfilter %}\n", 2),
        ("NOP\nNOP\nEQUB {{ missing }}\n", 3),
        ("NOP\n{% if missing %}\n{% endif %}\n", 2),
        ("NOP\n{% for %}\n", 2),
        ("NOP\n{{ 1 | nonesuch }}\n", 2),
        ("NOP\n\n{{ 1 // 0 }}\n", 3),
        ("NOP\n{{ [1, 256] | bytes }}\n", 2),
        ("NOP\n{{ missing | text }}\n", 2),
        ("NOP\n{{ missing | lo }}\n", 2),
        ('NOP\n{% include "t/none.j2" %}\n', 2),
        ('NOP\nINCLUDE "t/none.asm"\n', 2),
        ('NOP\nINCLUDE "../outside.asm"\n', 2),
    ],
)
def test_errors_point_at_the_template_line(build, source, line):
    files = {"t/main.asm": 'ORG &1900\nINCLUDE "t/part.asm"\n' + SAVE, "t/part.asm.j2": source}
    assert place(failure(build, files)) == ("t/part.asm.j2", line)


def test_an_undefined_name_in_a_list_of_data_is_named(build):
    error = failure(build, {"t/main.asm.j2": "{{ [1, nope] | bytes }}"})
    assert "'nope' is undefined" in str(error)


def test_errors_point_into_a_jinja_include(build):
    files = {
        "t/main.asm.j2": 'ORG &1900\n{% include "t/piece.j2" %}\n' + SAVE,
        "t/piece.j2": "NOP\nNOP\nLDA nowhere\n",
    }
    assert place(failure(build, files)) == ("t/piece.j2", 3)


def test_the_call_stack_points_at_templates_too(build):
    source = "MACRO bad\nLDA #256\nENDMACRO\nORG &1900\n{{ range(99) | bytes }}\nbad\n" + SAVE
    error = failure(build, {"t/main.asm.j2": source})
    assert place(error) == ("t/main.asm.j2", 2)
    assert "main.asm.j2:6" in str(error)


def test_a_file_left_by_an_earlier_build_is_not_assembled(build, tmp_path):
    build({"t/main.asm": 'ORG &1900\nINCLUDE "t/gone.asm"\n' + SAVE, "t/gone.asm": "NOP\n"})
    (tmp_path / "é asm/t/gone.asm").unlink()
    assert place(failure(build, {})) == ("t/main.asm", 2)


def test_a_plain_file_and_its_template_together_are_refused(build):
    assert "Keep one" in str(failure(build, {"t/main.asm": "", "t/main.asm.j2": ""}))


@pytest.mark.parametrize(
    "name", ['a" : ERROR "x', "two\nlines\r", "\\ ; : }", "{{ 1 }}", "\0" + "1\0", '"']
)
def test_text_cannot_break_out_of_its_string(build, name):
    source = "ORG &1900\nEQUS {{ name | text }} \\ {{ name | printable }}\n" + SAVE
    expected = name.replace("\n", " ").replace("\r", " ").replace("\0", "?")
    assert build({"t/main.asm.j2": source}, name=name).files["OUT"].data == expected.encode()


REGION = '{{ region("main code", 0x1900, "P%", 0x1910) }}\n'


def test_regions_report_used_and_free(build):
    (region,) = build({"t/main.asm.j2": "ORG &1900\nSKIP 16\n" + REGION + SAVE}).regions
    assert region == Region("main code", 0x1900, 0x1910, 0x1910)
    assert (region.used, region.free) == (16, 0)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n", ""),
        ("GUARD &1910\n", ""),
        ("\n", "ASSERT P% <= &1910\n"),
        ("\n", "ORG &1910\nNOP\n"),
        ("\n", "SKIPTO &1910\n"),
    ],
)
def test_an_overrun_fails_and_says_by_how_much(build, before, after):
    source = before + "ORG &1900\nSKIP 21\n" + REGION + after + SAVE
    error = failure(build, {"t/main.asm.j2": source})
    assert "'main code' overruns by 5 bytes" in str(error)
    assert place(error) == ("t/main.asm.j2", 4)


def test_a_failed_assertion_with_no_overrun_is_reported_as_itself(build):
    error = failure(build, {"t/main.asm.j2": "ORG &1900\n" + REGION + "ASSERT 1 = 2\n" + SAVE})
    assert place(error) == ("t/main.asm.j2", 3)


def test_an_incomplete_region_names_the_missing_symbol(build):
    error = failure(build, {"t/main.asm": "ORG &1900\n.REGION_a_START\nNOP\n" + SAVE})
    assert "REGION_a_END" in str(error)


def test_labels_and_a_map_to_the_written_lines_are_left_for_a_debugger(build, tmp_path):
    main = "ORG &1900\n.Go\n{\n{% for n in (1, 2) %}\nLDA #{{ n }}\n{% endfor %}\n"
    main += '.on\n}\nINCLUDE "t/b.asm"\n'
    build({"t/main.asm.j2": main + SAVE, "t/b.asm": "\nRTS\n"})
    assert (tmp_path / "build/t.labels").read_text("ascii") == "al 1900 .Go\nal 1904 .Go.on\n"
    lines = (tmp_path / "build/t.map").read_text("utf-8").splitlines()
    assert lines == ["1900-1903 é asm/t/main.asm.j2:5", "1904-1904 é asm/t/b.asm:2"]
