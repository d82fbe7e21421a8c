import shutil

import pytest

import hairpin
from hairpin.locations import TRACKS_FOLDER


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    shutil.copy(TRACKS_FOLDER / "lantern-quay.toml", folder / "mine.toml")
    return hairpin.build_disc("mine.toml", folder=folder).path
