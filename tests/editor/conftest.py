"""Chromium, and the real command for it to talk to."""

import contextlib
import os

import pytest

from support.editor import Page, running_editor, start_chromium


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def chromium(downloads):
    with start_chromium(downloads) as chromium:
        yield chromium


@pytest.fixture
def without_node(tmp_path_factory):
    """The environment of a base install. It also spares a test the driver's view at every edit."""
    folder = str(tmp_path_factory.mktemp("base"))
    return os.environ | {"PATH": folder, "HAIRPIN_JSBEEB": folder, "HAIRPIN_EMULATOR": ""}


@pytest.fixture
def editing(chromium, tmp_path, without_node):
    """Open a text in the editor. The page has the file as `path`, and the command as `editor`."""
    with contextlib.ExitStack() as stack:

        def start(text=None, name="mine.toml", env=without_node):
            path = tmp_path / name
            if text is not None:
                path.write_bytes(text.encode())
            editor = stack.enter_context(running_editor(path, env=env))
            page = Page(chromium, editor.address)
            page.path, page.editor = path, editor
            pages.append(page)
            return page

        pages = []
        yield start
        faults = pages[0].faults() if pages else []
        # A new tab has no unsaved work to ask about.
        old = chromium.window_handles
        chromium.switch_to.new_window("tab")
        new = chromium.current_window_handle
        for tab in old:
            chromium.execute_cdp_cmd("Target.closeTarget", {"targetId": tab})
        chromium.switch_to.window(new)
        assert faults == []
