import pytest

from support.editor import start_chromium


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("downloads")) as chromium:
        chromium.set_window_size(1366, 860)
        yield chromium
