"""Building projects: what is rebuilt, what is kept, and what a failure leaves behind."""

import errno
import json
import shutil
from pathlib import Path

import pytest

from hairpin import HairpinError, build_disc, get_table
from hairpin.beeb.disc import disc_image, read_disc
from hairpin.build import assemble as program
from hairpin.game import records
from hairpin.locations import ASM_FOLDER, TRACKS_FOLDER
from hairpin.track import open as track_steps


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def leftovers(folder):
    return list(folder.rglob("*.tmp"))


def test_a_program_of_your_own_gets_a_boot_file_symbols_and_extra_files(plasma):
    (plasma / "notes.txt").write_bytes(b"hello")
    with (plasma / "hairpin.toml").open("a", encoding="utf-8") as settings:
        settings.write('[[file]]\npath = "notes.txt"\n')
    built = build_disc(folder=plasma, disc_tracks=40)
    disc = read_disc(built.path)
    assert built.path.stat().st_size == 102_400
    assert [file.name for file in disc.files] == ["!BOOT", "PLASMA", "NOTES"]
    assert (disc.title, disc.file("NOTES").data) == ("PLASMA", b"hello")
    assert json.loads((plasma / "build/symbols.json").read_bytes())["Main"] == 0x1F00

    (plasma / "notes.txt").write_bytes(b"HELLO")
    assert read_disc(build_disc(folder=plasma, disc_tracks=40).path).file("NOTES").data == b"HELLO"


def test_a_program_of_your_own_can_use_compiled_tracks(plasma):
    edit(plasma / "asm/plasma.asm.j2", "WIDTH = 160", "WIDTH = 160 : LAP = {{ tracks[0].length }}")
    assert 1200 < build_disc(["silverstone"], folder=plasma).symbols["LAP"] < 1350


def test_custom_tables_do_not_outlive_the_build(plasma):
    build_disc(folder=plasma)
    with pytest.raises(HairpinError):
        get_table("swell")


def test_a_file_that_a_custom_table_reads_is_a_source(plasma, tmp_path):
    data = tmp_path / "scale.txt"
    edit(plasma / "tables.py", "scale=40", f"scale=int(Path({str(data)!r}).read_bytes())")
    edit(plasma / "tables.py", "import math", "import math\nfrom pathlib import Path")
    images = []
    for scale in (b"40", b"41", b"41", b"40"):
        data.write_bytes(scale)
        images.append(build_disc(folder=plasma).image)
    assert images[0] == images[3] != images[1] == images[2]


def test_a_deleted_or_damaged_disc_and_symbols_come_back(plasma):
    first = build_disc(folder=plasma)
    assert not build_disc(folder=plasma).changed
    first.path.write_bytes(first.image[:900])
    (plasma / "build/symbols.json").unlink()
    assert build_disc(folder=plasma).changed
    assert first.path.read_bytes() == first.image
    assert (plasma / "build/symbols.json").exists()


def test_a_failed_build_leaves_the_last_good_disc(plasma):
    good = build_disc(folder=plasma)
    edit(plasma / "asm/plasma.asm.j2", "ALIGN 256", "SKIPTO &2F00")
    with pytest.raises(HairpinError, match="'code' overruns by 256 bytes"):
        build_disc(folder=plasma)
    assert good.path.read_bytes() == good.image


@pytest.mark.parametrize(
    ("trouble", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), HairpinError),
        (PermissionError(errno.EACCES, "Permission denied"), HairpinError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_trouble_half_way_through_the_disc_leaves_no_trace(plasma, monkeypatch, trouble, raised):
    good = build_disc(folder=plasma)
    write = Path.write_bytes

    def fail_half_way(path, data):
        if ".ssd" in path.name:
            write(path, data[:1000])
            raise trouble
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fail_half_way)
    with pytest.raises(raised):
        build_disc(folder=plasma, title="NEW")
    assert good.path.read_bytes() == good.image
    assert not leftovers(plasma)


@pytest.mark.parametrize("output", ["asm", "two.adf", "tables.py", "hairpin.toml"])
def test_an_output_that_cannot_be_a_disc_is_refused(plasma, output):
    with pytest.raises(HairpinError, match=r"it is a folder|End the name in \.ssd"):
        build_disc(folder=plasma, output=output)


def test_a_boot_file_that_nothing_saves_is_an_error(plasma):
    edit(plasma / "hairpin.toml", 'boot = "PLASMA"', 'boot = "OTHER"')
    with pytest.raises(HairpinError, match="the disc holds PLASMA"):
        build_disc(folder=plasma)


def test_a_rebuild_keeps_the_best_laps_saved_on_the_disc(tmp_path):
    path = build_disc("monza", folder=tmp_path).path
    disc = read_disc(path)
    (monza,) = records.read_times(disc).circuits
    saved = records.pack_times(records.Times((monza._replace(hundredths=9876),)))
    files = (f._replace(data=saved) if f.name == records.FILE_NAME else f for f in disc.files)
    path.write_bytes(disc_image(disc._replace(files=tuple(files))))

    assert not build_disc("monza", folder=tmp_path).changed
    assert "1:38.76 at Monza" in build_disc("mugello", folder=tmp_path).notices[-1]
    build_disc(["mugello", "monza"], folder=tmp_path)
    assert records.read_times(read_disc(path)).circuits[1].hundredths == 9876


def test_the_source_of_a_track_that_has_left_the_disc_is_removed(tmp_path):
    for name in ("lantern-quay", "kestrel-ridge"):
        build_disc(name, folder=tmp_path)
        assert [path.stem for path in tmp_path.glob("build/tracks/*.asm")] == [name]


def test_the_game_rebuilds_only_what_an_edit_touches(tmp_path, monkeypatch):
    (tmp_path / "hairpin.toml").write_text('tracks = ["mine.toml", "monza"]', encoding="utf-8")
    mine = Path(shutil.copy(TRACKS_FOLDER / "kestrel-ridge.toml", tmp_path / "mine.toml"))
    first = build_disc(folder=tmp_path)
    assert first.tracks == ("Kestrel Ridge", "Monza")

    work = []

    def spy_on(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: work.append(args[0]) or real(*args))

    spy_on(program, "render_tree")
    spy_on(track_steps, "open_track")

    edit(mine, 'name = "Kestrel Ridge"', 'name = "Renamed"')
    second = build_disc(folder=tmp_path)
    assert second.tracks[0] == "Renamed" and second.image != first.image
    assert [step.path for step in work if not isinstance(step, str)] == [mine]
    assert "race/main.asm" not in work

    work.clear()
    override = tmp_path / "asm/common/os.asm"
    override.parent.mkdir(parents=True)
    override.write_bytes((ASM_FOLDER / "common/os.asm").read_bytes() + b"MINE = 7\n")
    assert build_disc(folder=tmp_path).symbols["MINE"] == 7
    assert all(isinstance(step, str) for step in work)
