"""The 6502 source keeps to its house style."""

import re

from hairpin.locations import ASM_FOLDER, EXAMPLES_FOLDER

SOURCES = {
    path: path.read_text(encoding="utf-8")
    for folder in (ASM_FOLDER, EXAMPLES_FOLDER)
    for path in folder.rglob("*.asm*")
}
ROUTINE = re.compile(r"^\.([A-Z][a-z]\w*)", re.MULTILINE)
BANNER = re.compile(r"^\\ +Name: .*(?:\n\\.*)*", re.MULTILINE)
HEADING = re.compile(r"\\ *([A-Z][a-z]+): ")
STARS = "\\ " + "*" * 78
FIELDS = (
    "Name",
    "Type",
    "Category",
    "Summary",
    "Arguments",
    "Returns",
    "Preserves",
    "Cost",
    "Notes",
)
FILLER = {"Race", "Data", "Main"}


def banner_faults(source):
    """What is out of style in each banner, after the line that names it."""
    for found in BANNER.finditer(source):
        lines = found[0].splitlines()
        fields = {line[1:12].strip(): line[14:] for line in lines if HEADING.fullmatch(line[:14])}
        rules = {
            "has no rule of stars above and below": lines[-1] == STARS
            and source[: found.start()].endswith(f"{STARS}\n"),
            "is not followed by one blank line": re.match(r"\n\n.", source[found.end() :]),
            "lacks a field": tuple(fields)[:4] == FIELDS[:4],
            "has a field out of order": list(fields) == [name for name in FIELDS if name in fields],
            "has a category that says nothing": fields.get("Category") not in FILLER,
            "does not give its registers in columns": not any(
                re.match(r"(?:[\w+,]+ )*[\w+]+: |[AXY] is ", fields.get(name, ""))
                for name in ("Arguments", "Returns")
            ),
        }
        yield from ((lines[0], fault) for fault, is_kept in rules.items() if not is_kept)


def test_banners_keep_to_one_style():
    careless = (
        f"{STARS}\n\\       Name: Go\n\\   Category: Race\n\\  Arguments: A: it\n{STARS}\n.Go"
    )
    assert len(list(banner_faults(careless))) == 4
    assert not [
        (path.name, *fault) for path, source in SOURCES.items() for fault in banner_faults(source)
    ]


def test_no_label_is_a_mere_placeholder():
    placeholder = re.compile(r"^\.(?:todo|skip|label|l)\d+\b", re.MULTILINE | re.IGNORECASE)
    assert not [path.name for path, source in SOURCES.items() if placeholder.search(source)]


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
