"""Small projects, written out by a test."""

import pytest

from hairpin import HairpinError, build_disc
from hairpin.beeb.disc import read_disc


def saving(name, body="RTS"):
    """A program that saves one file."""
    return f'ORG &1900\n.start\n{body}\nSAVE "{name}", start, P%\n'


class Folder:
    def __init__(self, path):
        self.path = path

    def __truediv__(self, name):
        return self.path / name

    def write(self, files):
        for name, contents in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def set_up(self, settings, files=()):
        self.write({"hairpin.toml": f'target = "own"\n{settings}', **dict(files)})

    def build(self, **options):
        return build_disc(folder=self.path, **options)

    def disc(self, **options):
        return read_disc(self.build(**options).path)

    def files(self, **options):
        return {file.name: file.data for file in self.disc(**options).files}

    def error(self, **options):
        with pytest.raises(HairpinError) as caught:
            self.build(**options)
        return "\n".join([str(caught.value), *getattr(caught.value, "__notes__", ())])

    def rescued(self):
        return sorted(path.read_bytes() for path in self.path.glob("**/*-rescued/*/*"))
