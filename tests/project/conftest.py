import pytest

from hairpin.project.scaffold import create_project


@pytest.fixture
def plasma(tmp_path):
    """A small project, in a folder whose name has spaces and accents."""
    folder = tmp_path / "ma démo"
    create_project(folder, "plasma")
    return folder
