"""In Chromium, no work is lost to a late reply, another program, another tab or a restart."""

import pytest

from hairpin.track.file.reader import load_track
from hairpin.track.file.starter import starter_text
from support.editor import CONTROL, DELETE, ENTER, ESCAPE, HOME, RELEASE, Page, until

TEXT = starter_text("Mine")
THEIRS = TEXT.replace("Mine", "Theirs")


def names(page):
    return [section.name for section in load_track(page.path).sections]


def focus(page):
    return page.look("[store.selected, document.activeElement.name, document.activeElement.value]")


def type_at_the_top(page, text):
    page.click("#text")
    page.keys(CONTROL, HOME, RELEASE, text)


@pytest.mark.long
def test_late_replies_move_neither_the_selection_nor_the_focus(editing):
    page = editing(TEXT)
    expected = names(page)
    page.choose(1)
    page.retype("name", "One")
    page.choose(2, while_down=page.settled)  # The reply comes in the middle of the click
    with page.replies_held():
        page.retype("name", "Two")
        page.choose(3)
        page.retype("name", "Thr")
    page.settled()
    assert focus(page) == [3, "name", "Thr"]
    page.keys("ee", ENTER)
    page.settled()
    expected[1:4] = "One", "Two", "Three"
    assert names(page) == expected

    # A split moves every later section's index, and would choose its new half.
    page.choose(0)
    with page.replies_held():
        page.keys("s")
        page.choose(5)
        page.retype("name", "Five")
        page.choose(2)
        page.retype("width", "1")
    page.settled()
    expected[5] = "Five"
    assert names(page) == [expected[0], "", *expected[1:]]
    assert focus(page) == [3, "width", "1"]
    page.keys(ESCAPE)
    with page.replies_held():
        page.keys(DELETE, DELETE)
    page.settled()
    assert names(page) == [expected[0], "", "One", *expected[3:]]
    assert "no longer there" in page.text("#toast")

    radius = load_track(page.path).sections[2].radius
    page.choose(2)
    with page.replies_held():
        page.keys("]]]]]")
    page.settled()
    assert load_track(page.path).sections[2].radius == pytest.approx(radius * 1.1**5, rel=0.03)
    assert page.text("#toast").count("no longer there") == 0


@pytest.mark.long
def test_a_drag_can_be_cancelled_put_back_or_undone_before_its_reply(editing):
    page = editing(TEXT)
    x, y = page.road(3)

    def escape():
        until(lambda: page.look("store.scene !== store.file.scene"))
        page.keys(ESCAPE)

    page.stroke("#map", (x, y), (x + 25, y), before_release=escape)
    assert page.look("[store.scene === store.file.scene, store.selected]") == [True, 3]
    with page.replies_held("preview|edit"):
        page.drag("#map", (x, y), (25, 0))
        page.keys(CONTROL, "z")
    page.settled()
    assert (page.path.read_text(), page.look("store.file.canRedo")) == (TEXT, True)

    slider = "#form [type=range]"
    share = page.look(
        f"((s) => (s.value - s.min) / (s.max - s.min))(document.querySelector('{slider}'))"
    )
    thumb = (8 + share * (page.find(slider).rect["width"] - 16), 12)
    page.stroke(slider, thumb, (thumb[0] + 10, 12), thumb)
    page.settled()
    page.path.write_text(THEIRS)
    until(lambda: page.text("#name") == "Theirs")

    page.press("?")
    page.key_event("keyDown", "s")
    page.press("Close")
    page.key_event("keyDown", "s", autoRepeat=True)
    page.key_event("keyUp", "s")
    page.settled()
    assert page.path.read_text() == THEIRS


@pytest.mark.long
@pytest.mark.parametrize("keeps_file", [True, False])
def test_a_conflict_keeps_the_version_chosen_and_undo_has_the_other(editing, keeps_file):
    page = editing(TEXT)
    page.chromium.switch_to.new_window("tab")
    other = Page(page.chromium, page.editor.address)
    page.to_front()
    page.press("TOML")
    with page.replies_held("poll"):
        page.path.write_text(THEIRS)
        other.to_front()
        until(lambda: other.text("#name") == "Theirs")
        page.to_front()
        type_at_the_top(page, "# Mine")
    until(lambda: page.find("#conflict").is_displayed())
    page.keys(" too", ENTER)  # Neither a space nor Enter answers it
    assert page.text("#saved").startswith("Not saved")
    assert page.path.read_text() == THEIRS
    versions = [THEIRS, "# Mine too\n" + TEXT]
    page.press("The other program\u2019s version" if keeps_file else "The version on this page")
    page.settled()
    assert page.path.read_text() == page.find("#text").get_property("value")
    assert page.path.read_text() == versions[not keeps_file]
    with page.changing():
        page.press("Undo")
    assert page.path.read_text() == versions[keeps_file]


@pytest.mark.long
def test_a_field_joins_another_program_s_change_unless_they_clash(editing):
    page = editing(TEXT)
    with page.replies_held("poll"):
        page.retype("credit", "Me")
        page.path.write_text(THEIRS)
        page.keys(ENTER)
    page.settled()
    assert (load_track(page.path).name, load_track(page.path).credit) == ("Theirs", "Me")

    page.retype("name", "Ours")
    page.path.write_text(TEXT)
    until(lambda: page.text("#name") == "Mine")
    page.keys(ENTER)
    until(lambda: "just made it “Mine”" in page.text("#offers"))
    assert page.path.read_text() == TEXT
    with page.changing():
        page.press("Use “Ours”")
    assert load_track(page.path).name == "Ours"

    page.choose(2)
    with page.replies_held("poll"):
        page.path.write_text(THEIRS)
        page.keys(DELETE)
    page.settled()
    assert "changed elsewhere" in page.text("#toast")
    assert page.path.read_text() == THEIRS


@pytest.mark.long
def test_typing_outlives_a_restart_and_is_undone_a_pause_at_a_time(editing):
    page = editing(TEXT)
    page.choose(3)
    page.press("TOML")
    with page.changing():
        type_at_the_top(page, "#")
    with page.changing():
        page.keys("2")
    with page.changing():
        page.keys(CONTROL, "z")
    assert page.path.read_text() == f"#{TEXT}"

    page.editor.terminate()
    page.editor.wait()
    type_at_the_top(page, "# While it was down\n")
    until(lambda: page.text("#saved") == "Not saved: the editor has stopped")
    page.chromium.switch_to.new_window("tab")
    again = editing()
    assert again.editor.address == page.editor.address
    again.settled()  # A new tab has the typing too
    assert page.path.read_text() == f"# While it was down\n#{TEXT}"
    page.to_front()
    until(lambda: page.text("#saved") == "Saved in mine.toml")
    assert page.look("store.selected") == 3
    with page.changing():
        page.retype("name", f"Back{ENTER}")
    assert names(page)[3] == "Back"
