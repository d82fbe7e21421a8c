"""Every table is damaged in every way, on every kind of disc."""

import json
import shutil
from pathlib import Path

import pytest

import hairpin
from hairpin.beeb.disc import DiscFile, disc_image, parse_image
from hairpin.game import records
from hairpin.game.tables import screen, tuning
from hairpin.game.track_layout import LAYOUT, placed_fields
from support.command import hairpin as command
from support.damage import RUINS, cut_in, with_file, with_run

OWN_SOURCE = """\
ORG &1900
.start RTS
{{ table("sine", size=64, scale=100) }}
{{ table("sine", label="twin", size=64, scale=100) }}
{
{{ table("arctanY", size=64, scale=1000, layout="words") }}
}
{{ table("divideX", size=64) }}
{{ table("steps") }}
IF FALSE
{{ table("fastLog") }}
ENDIF
SAVE "GAME", start, P%, start, &3000
"""
OWN_TABLES = """\
from hairpin import Table, register_table
register_table(Table(name="steps", formula="a choice", generator=lambda i, size: 9 + i // 2,
    properties={"it never falls": lambda values: sorted(values) == list(values)}, size=20))
"""


def make_own(folder, output):
    (folder / "asm").mkdir()
    (folder / "asm/game.asm.j2").write_text(OWN_SOURCE)
    (folder / "tables.py").write_text(OWN_TABLES)
    (folder / "hairpin.toml").write_text(
        f'programs = ["game.asm"]\nboot = "GAME"\ntables = ["tables.py"]\noutput = "{output}"\n'
    )
    return hairpin.build_disc(folder=folder).path


@pytest.fixture(scope="module")
def revs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("revs")
    command(folder, "revs", "build", "kestrel-ridge", "--tracks-only", "-o", "tracks.ssd")
    return folder / "tracks.ssd"


@pytest.fixture(params=["game", "own", "revs"])
def disc(request, tmp_path):
    """A disc in a folder of its own. Only the project's has a build folder near it."""
    if request.param == "own":
        return make_own(tmp_path, "own.ssd")
    return Path(shutil.copy(request.getfixturevalue(request.param), tmp_path))


def faults(path, image=None):
    """What is wrong with a disc, or would be if it held `image`."""
    if image is not None:
        path.write_bytes(image)
    return hairpin.verify_file(path).faults


def places(path):
    report = hairpin.verify_file(path)
    assert report.basis and report.findings
    sizes = {"split": 2, "words": 2}
    return [
        (f.table, f.file, f.offset, f.entries * sizes.get(f.layout, 1)) for f in report.findings
    ]


def test_every_ruin_of_every_table_fails_by_name(disc):
    image = disc.read_bytes()
    assert not faults(disc)
    for name, *place in places(disc):
        for how, ruin in RUINS.items():
            assert name in " ".join(faults(disc, with_run(image, *place, ruin))), (name, how)
        assert "cut short" in faults(disc, cut_in(image, place[0], place[1] + 1))[0]


def test_a_missing_file_fails(disc):
    image = disc.read_bytes()
    for name in {file for _, file, *_ in places(disc)}:
        assert faults(disc, with_file(image, name, lambda data: None))


def test_the_game_holds_all_the_races_tables(game):
    assert {name for name, *_ in places(game)} > {
        table.name for table in (*screen.TABLES, *tuning.TABLES)
    }


def test_swapped_tables_are_named(game, tmp_path):
    at = {name: place for name, *place in places(game)}
    image = game.read_bytes()
    for one, other in (("fastLog", "fastArctan"), ("fastArctan", "fastLog")):
        image = with_run(image, *at[one], lambda _, other=other: hairpin.get_table(other).data)
    assert "fastArctan is where fastLog should be" in faults(tmp_path / "a.ssd", image)


@pytest.mark.parametrize("kind", ["game", "revs"])
def test_a_change_anywhere_in_a_sealed_disc_fails(request, tmp_path, kind):
    image = request.getfixturevalue(kind).read_bytes()
    for file in parse_image(image)[0].files:
        for offset in (0, len(file.data) // 2, len(file.data) - 1) * (
            file.name not in ("TIMES", "GHOSTS")
        ):
            damaged = with_run(image, file.name, offset, 1, RUINS["one bit"])
            assert faults(tmp_path / "a.ssd", damaged), (file.name, offset)


def test_saved_laps_and_a_players_files_are_not_damage(game, tmp_path):
    disc = parse_image(game.read_bytes())[0]
    times = records.read_times(disc)
    times = times._replace(circuits=(times.circuits[0]._replace(hundredths=4321),))
    image = disc_image(disc._replace(files=(*disc.files, DiscFile("NOTES", b"mine"))))
    path = tmp_path / "played.ssd"
    assert not faults(path, with_file(image, "TIMES", lambda _: records.pack_times(times)))
    assert "NOTES: not from this build" in hairpin.verify_file(path).unknown


@pytest.mark.parametrize("label", ["sectionTurn", "sectionBiasX", "trackSlopeChange"])
def test_a_track_that_does_not_close_is_named(game, tmp_path, label):
    offset = next(offset for _, field, offset in placed_fields(LAYOUT) if field.label == label)
    image = with_run(game.read_bytes(), "TRACK01", offset + 1, 1, RUINS["one bit"])
    assert "TRACK01, its lap does not close" in " ".join(faults(tmp_path / "a.ssd", image))


def test_a_track_must_match_its_source_while_that_is_at_hand(game, tmp_path):
    folder = Path(shutil.copytree(game.parents[1], tmp_path / "copy"))
    disc, source = folder / "ssd/hairpin.ssd", folder / "mine.toml"
    assert "1 matches its source" in command(folder, "tables", "verify").stdout
    source.write_text(source.read_text().replace("\nwidth = ", "\nwidth = 9 # ", 1))
    assert "as mine.toml now gives" in " ".join(faults(disc))
    source.unlink()
    assert not faults(disc)
    assert "not at hand" in " ".join(hairpin.verify_file(disc).unknown)


def test_the_manifest_lists_each_table_at_its_own_place(tmp_path):
    make_own(tmp_path, "own.ssd")
    tables = json.loads((tmp_path / "build/manifest.json").read_bytes())["tables"]
    listed = sorted((t["offset"], t["label"], t["file"], t["parameters"]) for t in tables)
    assert listed == [
        (1, "sine", "GAME", {"size": 64, "scale": 100}),
        (65, "twin", "GAME", {"size": 64, "scale": 100}),
        (129, "arctanY", "GAME", {"size": 64, "scale": 1000, "layout": "words"}),
        (257, "divideX", "GAME", {"size": 64}),
        (321, "steps", "GAME", {}),
    ]
    assert "5 tables are right and in their places" in command(tmp_path, "tables", "verify").stdout


def test_a_table_that_the_project_has_changed_since_the_build_fails(tmp_path):
    make_own(tmp_path, "own.ssd")
    (tmp_path / "tables.py").write_text(OWN_TABLES.replace("9 +", "8 +"))
    assert "steps has been changed" in command(tmp_path, "tables", "verify", expect=1).stderr


def test_a_raw_output_is_verified(tmp_path):
    rom = make_own(tmp_path, "own.rom")
    data = rom.read_bytes()
    assert hairpin.verify_file(rom).ok
    assert "in sine, entry 1 is 0" in faults(rom, data[:1] + bytes(64) + data[65:])[0]
    assert "ends 11 bytes before steps does" in " ".join(faults(rom, data[:-11]))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("9 + i // 2", "9 + i % 2", "it is not true that it never falls"),
        (
            "size=20",
            "size=20, reference=lambda i, size: 9",
            "disagrees with its reference: entry 2",
        ),
    ],
)
def test_a_build_fails_on_a_wrong_generator(tmp_path, old, new, words):
    disc = make_own(tmp_path, "own.ssd")
    before = disc.read_bytes()
    (tmp_path / "tables.py").write_text(OWN_TABLES.replace(old, new))
    with pytest.raises(hairpin.HairpinError, match=words) as caught:
        hairpin.build_disc(folder=tmp_path)
    assert caught.value.line == 9 and disc.read_bytes() == before
