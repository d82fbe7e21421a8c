"""Whatever has happened in a folder, a build gives what a clean one would, and loses nothing.

Each seed makes a history of edits, renames, variants, stray files and interruptions.
"""

import contextlib
import os
import random
import shutil
from pathlib import Path

import pytest

from hairpin import HairpinError
from hairpin.beeb.disc import DiscFile, disc_image, read_disc
from hairpin.build.folder import BuildFolder
from support.projects import Folder, saving

JOIN = """
import glob, os, sys
from separator import SEPARATOR
names = sorted(n for pattern in sys.argv[2:] for n in glob.glob(pattern, include_hidden=True))
parts = [open(name, "rb").read() for name in names] + [os.environ["FLAVOUR"].encode()]
open(sys.argv[1], "wb").write(SEPARATOR.join(parts))
if os.path.exists("levels/broken"):
    sys.exit(1)
"""
PYTHON = """
import hairpin, pathlib
def told(name):
    return pathlib.Path(__file__).with_name("told.txt").read_bytes() + hairpin.saved(name)
"""
OUTPUTS = {None: "ssd/hairpin.ssd", "b": "b.ssd"}
CHOICES = {
    "saved": ["MAIN", "CODE"],
    "step": ["build/joined.bin", "joined.bin", "asm/joined.bin"],
    "host": ["output/one.bin", "output/two.bin"],
    "extra": ["", "CHEATS", "LEVELS"],
}
STRAYS = [
    *(name for names in CHOICES.values() for name in names if name),
    *("build/Makefile", "build/symbols.json", "build/main/main.asm", "build/main.lst"),
    *("build/saved/MAIN", "build/saved/notes", "build/tracks/mine.toml", *OUTPUTS.values()),
]


class History:
    def __init__(self, seed, folder, monkeypatch):
        self.dice, self.project, self.monkeypatch = random.Random(seed), Folder(folder), monkeypatch
        self.written, self.precious, self.count = {}, [], 0
        self.makes = {key: names[0] for key, names in CHOICES.items()}
        self.wants = dict(self.makes)
        self.write({"join.py": JOIN, "mine.py": PYTHON})
        for edit in (self.level, self.module, self.told, self.main, self.flavour):
            edit()

    def token(self):
        self.count += 1
        return f"<{self.count}>"

    def write(self, files):
        for name, text in files.items():
            self.forget(name)
            self.project.write({name: text})
            self.written[name] = text.encode()

    def forget(self, name):
        """What a user writes over or deletes is not the build's to keep."""
        path = self.project / name
        held = path.read_bytes() if path.exists() else b""
        self.precious = [data for data in self.precious if data not in held]

    def settings(self):
        makes, wants = self.makes, self.wants
        inputs = ["levels/*", f"build/saved/{wants['saved']}"]
        uses = f'INCBIN "{wants["saved"]}" : INCBIN "{wants["step"].removeprefix("asm/")}"\n'
        uses += f'INCBIN "{wants["host"]}"\n{{{{ told("{wants["saved"]}") | bytes }}}}'
        extra = f'SAVE "{makes["extra"]}", start, P%' * bool(makes["extra"])
        self.write(
            {
                "hairpin.toml": f"""
                    boot = "LOAD"
                    programs = ["load.asm", "main.asm", "host.asm"]
                    python = ["mine.py"]
                    omit = ["output/*"]
                    defines.V = "a"
                    variant.b = {{ output = "b.ssd", defines.V = "b" }}
                    [[step]]
                    run = {["python", "-S", "join.py", makes["step"], *inputs]}
                    inputs = {inputs}
                    outputs = ["{makes["step"]}"]
                """,
                "asm/load.asm.j2": saving("LOAD", uses),
                "asm/main.asm": saving(makes["saved"], f'EQUS V, "{self.text}"') + extra,
                "asm/host.asm": saving(makes["host"], f'EQUS "{self.text}", V'),
            }
        )

    def level(self):
        self.write({f"levels/{self.dice.choice(['1', '2', '.hidden'])}": self.token()})

    def rename_level(self):
        old, new = self.dice.choice(sorted(os.listdir(self.project / "levels"))), self.token()[1:-1]
        (self.project / f"levels/{old}").rename(self.project / f"levels/{new}")
        self.written[f"levels/{new}"] = self.written.pop(f"levels/{old}")

    def module(self):
        self.write({"separator.py": f"SEPARATOR = b'{self.token()}'"})

    def told(self):
        self.write({"told.txt": self.token()})

    def main(self):
        self.text = self.token()
        self.settings()

    def flavour(self):
        self.monkeypatch.setenv("FLAVOUR", self.token())

    def rename(self):
        """Sometimes only where the file is made, so that its old name is still asked for."""
        self.wants = dict(self.makes)
        key = self.dice.choice(sorted(CHOICES))
        self.makes[key] = self.dice.choice(CHOICES[key])
        if self.dice.random() < 0.6:
            self.wants = dict(self.makes)
        self.settings()

    def stray(self):
        name, token = self.dice.choice(STRAYS), f"precious{self.token()}"
        self.write({name: token})
        self.precious.append(token.encode())

    def play(self):
        path, token = self.project / self.dice.choice([*OUTPUTS.values()]), f"game{self.token()}"
        with contextlib.suppress(HairpinError):
            disc = read_disc(path)
            file = DiscFile(f"P.{self.count}", token.encode())
            path.write_bytes(disc_image(disc._replace(files=(*disc.files, file))))
            self.precious.append(file.data)

    def clean(self):
        BuildFolder(self.project / "build").clean()

    def broken_step(self):
        self.project.write({"levels/broken": ""})
        self.project.error()
        (self.project / "levels/broken").unlink()

    def interrupt(self):
        """Stop a build just before or just after one of its renames."""
        self.main()
        left, is_after = self.dice.randrange(50), self.dice.random() < 0.5

        def stopping(real):
            def rename(*arguments):
                nonlocal left
                left -= 1
                if left != -1 or is_after:
                    real(*arguments)
                if left == -1:
                    raise KeyboardInterrupt

            return rename

        with self.monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                patch.setattr(os, name, stopping(getattr(os, name)))
            with contextlib.suppress(KeyboardInterrupt, HairpinError):
                self.project.build()

    def happen(self):
        edits = [self.level, self.rename_level, self.module, self.told, self.main, self.flavour]
        events = [self.rename, self.stray, self.play, self.interrupt] * 2
        self.dice.choice([*edits, *events, self.clean, self.broken_step])()

    def check(self, elsewhere):
        variant, clean = self.dice.choice([*OUTPUTS]), Folder(elsewhere)
        on_disk = {path: path.read_bytes() for path in self.files()}
        clean.write({k: v for k, v in self.written.items() if on_disk.get(self.project / k) == v})
        outcomes = [outcome(folder, variant) for folder in (self.project, clean)]
        assert outcomes[0] == outcomes[1]
        shutil.rmtree(elsewhere)
        kept = [path.read_bytes() for path in self.files() if ".cache" not in path.parts]
        assert [data for data in self.precious if not any(data in k for k in kept)] == []
        return outcomes[0] is not None

    def files(self):
        return filter(Path.is_file, self.project.path.rglob("*"))


def outcome(folder, variant):
    """The files that a build puts on the disc, or None if it fails."""
    try:
        return [file for file in folder.disc(variant=variant).files if file.name[:2] != "P."]
    except HairpinError:
        return None


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 5))]
)
def test_every_build_is_as_a_clean_one_and_loses_nothing(seed, tmp_path, monkeypatch):
    history = History(seed, tmp_path / "project", monkeypatch)
    successes = 0
    for _ in range(30 if seed else 8):
        successes += history.check(tmp_path / "clean")
        for _ in range(history.dice.randint(1, 3)):
            history.happen()
    assert successes
