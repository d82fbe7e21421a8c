import pytest

from hairpin.build.project import ExtraFile
from hairpin.errors import HairpinError
from hairpin.game.target import GameTarget
from hairpin.locations import TRACKS_FOLDER, bundled_tracks
from hairpin.targets import load_project


@pytest.fixture
def load(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("sub/mine.toml", "notes.txt", "far too long.bin"):
        (tmp_path / name).touch()

    def load(text, encoding="utf-8"):
        (tmp_path / "hairpin.toml").write_text(text, encoding=encoding)
        return load_project(tmp_path)

    return load


def test_a_folder_with_no_project_gives_the_bundled_disc(tmp_path):
    project = load_project(tmp_path)
    assert [track.path for track in project.chosen_tracks] == bundled_tracks()
    assert project.chosen_tracks[0].path.stem == "silverstone"
    assert (project.output, project.overrides) == (tmp_path / "ssd/hairpin.ssd", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_setting_is_read(load, tmp_path, encoding):
    project = load(
        """
        title = "Mine"
        output = 'out\\mine.ssd'
        tracks = ["Monza", 'sub\\mine.toml']
        [options]
        projection = "classic"
        demo = true
        disc_tracks = 40
        assembler = "builtin"
        [[file]]
        path = "notes.txt"
        load = 0x3000
        """,
        encoding,
    )
    assert (project.title, project.output) == ("Mine", tmp_path / "out/mine.ssd")
    paths = [track.path for track in project.tracks]
    assert paths == [TRACKS_FOLDER / "monza.toml", tmp_path / "sub/mine.toml"]
    assert (project.target, project.disc_tracks) == (
        GameTarget(projection="classic", demo=True),
        40,
    )
    assert project.assembler == "builtin"
    assert project.files == (ExtraFile(tmp_path / "notes.txt", load=0xFF3000),)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('titel = "A"', 1, "Did you mean `title`?"),
        ("title = A", 1, "double quotes"),
        ("title = 5", 1, "must be text"),
        ('title = "Thirteen long"', 1, "at most 12"),
        ("demo = true", 1, "under [options]"),
        ('[options]\ntracks = ["monza"]', 2, "before the first [table]"),
        ('[options]\nprojection = "quick"', 2, "'fast', 'classic'"),
        ("[options]\ndisc_tracks = 60", 2, "40, 80"),
        ('[options]\ndemo = "yes"', 2, "true or false"),
        ("options = 3", 1, "must be a table"),
        ('tracks = "monza"', 1, "[list]"),
        ("tracks = [1]", 1, "each item"),
        ("tracks = []", 1, "needs a track"),
        ('tracks = ["nowhere"]', 1, "silverstone"),
        ('tracks = ["sub"]', 1, "is a folder"),
        ('tables = ["none.py"]', 1, "there is no file"),
        ('boot = "A B"', 1, "DFS file name"),
        ("format = 2", 1, "Upgrade"),
        ('[[file]]\npath = "notes.txt"\n[[file]]\nname = "X"', 3, "no `path`"),
        ('boot = "A"\ntarget = "revs"', 1, "boots its own programs"),
        ('target = "elite"', 1, "'hairpin', 'revs', 'own'"),
        ('boot = "A"\nboot_option = 4', 2, "0 to 3"),
        ('build_folder = "notes.txt"', 1, "is a file"),
        ('build_folder = "../out"', 1, "plain name"),
        ("[defines]\nA = 1\nB = [1]", 3, "B cannot be"),
        ("[defines]\nPI = 3", 2, "name of a symbol"),
        ('programs = [{ save_as = "A" }]', 1, "no `source`"),
        ('[[step]]\nrun = "make all"', 2, "no shell"),
        ('[[step]]\nrun = ["a"]', 1, "no `outputs`"),
        ('[[step]]\nrun = ["a"]\noutput = "b"', 3, "Did you mean `outputs`?"),
        ('[[step]]\nrun = ["a"]\noutputs = ["../b"]', 3, "in the project's folder"),
        ('[[step]]\nrun = ["a"]\noutputs = ["*.bin"]', 3, "List each file"),
        ('[[step]]\nrun = ["a"]\noutputs = ["b"]\n' * 2, 6, "two steps both write b"),
        ('[[step]]\nrun = ["a"]\ninputs = ["ssd/hairpin.ssd"]\noutputs = []', 2, "after every"),
        ('[variant]\ntitle = "A"', 2, "needs a name"),
        ('[variant.a]\ntitle = "A"\n[variant.b]\ntitel = "B"', 4, "Did you mean `title`?"),
        ('[[file]]\npath = "far too long.bin"', 1, "Set `name`"),
        ('[[file]]\npath = "notes.txt"\nload = -1', 3, "not an address"),
    ],
)
def test_a_mistake_is_reported_at_its_line(load, text, line, words):
    with pytest.raises(HairpinError) as caught:
        load(f"# A project\n{text}\n")
    assert f"hairpin.toml:{line + 1}: " in str(caught.value)
    assert words in str(caught.value)


def test_a_track_can_carry_answers_for_the_importer(load, tmp_path):
    project = load('tracks = ["monza", { source = "notes.txt", Loop = "Grand Prix" }]')
    assert [track.answers for track in project.tracks] == [{}, {"loop": "Grand Prix"}]
    assert project.tracks[1].path == tmp_path / "notes.txt"
    with pytest.raises(HairpinError, match=r"hairpin.toml:2: this track has no `source`"):
        load('tracks = [\n{ loop = "2" }]')
