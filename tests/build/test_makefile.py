"""`build/Makefile`, and our own programs against recordings of a real beebasm."""

import shutil
import sys
from pathlib import Path

import pytest

from hairpin.beeb.disc import read_disc
from hairpin.locations import EXAMPLES_FOLDER
from hairpin.scaffold import create_project
from support.beebasm import BEEBASM
from support.command import hairpin, run
from support.recordings import digest, recorded, without_comments

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")

BUILT_IN = f'"{sys.executable}" -m hairpin asm'
BUILDS = {
    "fast": ("build", "kestrel-ridge"),
    "classic": ("build", "lantern-quay", "--projection", "classic", "--demo"),
    "revs": ("revs", "build", "kestrel-ridge", "switchback-moor", "--tracks-only"),
    **{f"example-{path.name}": ("build",) for path in sorted(EXAMPLES_FOLDER.iterdir())},
}


def built(name, folder):
    """Build with the built-in assembler, and return the disc's files."""
    if name.startswith("example-"):
        create_project(folder, name.removeprefix("example-"))
    hairpin(folder, *BUILDS[name], "-o", "ours.ssd", "--assembler", "builtin")
    return contents(folder / "ours.ssd")


def contents(path):
    disc = read_disc(path)
    files = {file.name: digest(file.data, file.load, file.exec) for file in disc.files}
    return {
        "title": disc.title,
        "boot option": disc.boot_option.value,
        **dict(sorted(files.items())),
    }


def made(folder, assembler):
    """What make gives from a copy of the build folder."""
    copy = shutil.copytree(folder / "build", folder / "a copy/of it", dirs_exist_ok=True)
    run(["make", "-C", copy, f"BEEBASM={assembler}"], folder)
    return contents(Path(copy, "disc.ssd"))


@pytest.mark.parametrize("name", BUILDS)
def test_a_real_beebasm_makes_the_same_files(tmp_path, name):
    ours = built(name, tmp_path)
    sources = [
        (path.relative_to(tmp_path).as_posix(), without_comments(path.read_bytes()))
        for path in sorted((tmp_path / "build").rglob("*.asm"))
    ]
    if BEEBASM:
        assert made(tmp_path, Path(BEEBASM).resolve()) == ours
    assert recorded(name, sources, lambda: made(tmp_path, Path(BEEBASM).resolve())) == ours


def test_a_recording_outlives_a_comment_but_not_an_instruction():
    source = b'\\ Top\n LDA #\';\' ; why\n\n EQUS "a;b\\c"   \\ "and" this\n'
    assert without_comments(source) == [b"LDA #';'", b'EQUS "a;b\\c"']
    assert without_comments(source.replace(b"why", b"a\n\\ reason")) == without_comments(source)


def test_make_assembles_the_source_as_it_now_is(tmp_path):
    ours = built("fast", tmp_path)
    track = tmp_path / "build/tracks/kestrel-ridge.asm"
    track.write_text(track.read_text().replace("EQUB v1", "EQUB v1 EOR 1", 1))
    theirs = made(tmp_path, BUILT_IN)
    assert [name for name in ours if theirs[name] != ours[name]] == ["TRACK01"]


def test_defines_and_titles_stay_text_and_omitted_files_stay_off(tmp_path):
    (tmp_path / "asm").mkdir()
    (tmp_path / "asm/a.asm").write_text('ORG &900 : EQUS WORDS, SIZE : SAVE "PART", &900, P%')
    (tmp_path / "asm/b.asm").write_text('ORG &900 : INCBIN "PART" : SAVE "ALL", &900, P%')
    (tmp_path / "hairpin.toml").write_text(
        'programs = ["a.asm", "b.asm"]\nboot = "ALL"\nomit = ["PART"]\ntitle = "$(A) \'b\' #"\n'
        "[defines]\nSIZE = 3\nWORDS = \"$(shell false); 'x' `y` #\"\n"
    )
    hairpin(tmp_path, "build", "-o", "ours.ssd")
    assert made(tmp_path, BUILT_IN) == contents(tmp_path / "ours.ssd")
