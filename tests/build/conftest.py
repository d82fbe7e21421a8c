import pytest

from hairpin.beeb.assembler.beebasm import find_beebasm
from hairpin.scaffold import create_project
from support.projects import Folder


@pytest.fixture
def plasma(tmp_path):
    """A small project, in a folder whose name has spaces and accents."""
    folder = tmp_path / "ma démo"
    create_project(folder, "plasma")
    return folder


@pytest.fixture
def project(tmp_path):
    return Folder(tmp_path / "mon projet")


@pytest.fixture(params=["builtin", "beebasm"])
def assembler_name(request):
    if request.param == "beebasm" and find_beebasm() is None:
        pytest.skip("needs a real beebasm: set BEEBASM")
    return request.param
