"""The 6502 source keeps to its house style."""

import re

from hairpin.render.locations import ASM_FOLDER, EXAMPLES_FOLDER

SOURCES = {
    path: path.read_text(encoding="utf-8")
    for folder in (ASM_FOLDER, EXAMPLES_FOLDER)
    for path in folder.rglob("*.asm*")
}
ROUTINE = re.compile(r"^\.([A-Z][a-z]\w*)", re.MULTILINE)
BANNER = re.compile(r"^\\ +Name: .*(?:\n\\ .*)*", re.MULTILINE)


def test_each_routine_and_second_entry_point_is_in_a_banner():
    routines, described = set(), set()
    for path, source in SOURCES.items():
        routines |= {(path.name, name) for name in ROUTINE.findall(source)}
        banners = " ".join(BANNER.findall(source))
        described |= {(path.name, word) for word in re.findall(r"\w+", banners)}
    assert routines
    assert not routines - described


def test_lines_without_jinja_fit_in_80_columns():
    assert not [
        (path.name, line)
        for path, source in SOURCES.items()
        for line in source.splitlines()
        if len(line) > 80 and not re.search(r"\{[{%]", line)
    ]


def test_branches_go_to_labels_and_are_never_counted_by_hand():
    counted = re.compile(r"\b(?:B(?:CC|CS|EQ|NE|MI|PL|VC|VS)|JMP) +(?:P%|\*) *[-+]")
    assert counted.search(" BEQ P% + 9")
    assert not [
        (path.name, line)
        for path, source in SOURCES.items()
        for line in source.splitlines()
        if counted.search(line)
    ]
