"""The editor as its users meet it: the real command, and its page in Chromium."""

import time

import numpy as np
import pytest
from PIL import Image, ImageDraw

from hairpin.beeb.disc import parse_image
from hairpin.track.course.closure import close
from hairpin.track.course.geometry import Course
from hairpin.track.file.reader import load_track
from hairpin.track.file.starter import starter_text
from hairpin.track.importing.fit.polyline import simplify_loop
from support.circuits import boot, distances_to, gpx_text, ring, svg_text
from support.editor import Page, running_editor, start_chromium, until
from support.emulators import need_emulator

ENTER, CONTROL, ESCAPE, UP = "\ue007", "\ue009", "\ue00c", "\ue013"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def chromium(downloads):
    with start_chromium(downloads) as chromium:
        yield chromium


@pytest.fixture
def without_emulators(tmp_path_factory, monkeypatch):
    """As without Node.js. It also spares these tests the driver's view after every edit."""
    folder = tmp_path_factory.mktemp("base")
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("HAIRPIN_JSBEEB", str(folder))
    monkeypatch.setenv("HAIRPIN_EMULATOR", str(folder / "b2"))


def course_of(path):
    closure = close(load_track(path))
    assert closure.gap.is_rounding
    return Course(closure.track)


def retype(page, key, text):
    with page.changing():
        page.find(f"#form [name='{key}']").send_keys(CONTROL, "a", "\ue000", text, ENTER)


def test_a_new_track_is_reshaped_with_the_mouse_and_the_keys(chromium, tmp_path, without_emulators):
    path = tmp_path / "my-park.toml"
    with running_editor(path) as editor:
        page = Page(chromium, editor.address)
        first = course_of(path)
        assert "Drag a corner" in page.text("#hint")
        assert page.checked() == "Ready to race in Hairpin."
        assert page.text("#length") == f"{first.length:,.0f} m"
        until(lambda: "nodejs.org" in page.text("#view-message"))

        with page.changing():
            page.drag("#map", page.road(3), (30, 0))
        metres = 30 / page.look("map.view.scale")
        assert course_of(path).joints[3].x - first.joints[3].x == pytest.approx(metres, rel=0.3)
        assert course_of(path).joints[7] == pytest.approx(first.joints[7], abs=0.05)
        assert "Hairpin" in page.text("#sections [aria-current=true]")
        with page.changing():
            page.keys(CONTROL, "z")
        assert path.read_text() == starter_text("My park")
        with page.changing():
            page.press("Redo")

        retype(page, "radius", "30")
        retype(page, "name", MARKUP)
        assert (load_track(path).sections[3].radius, page.text("#form-title")) == (
            30,
            f"4. {MARKUP}",
        )
        assert page.look("document.querySelectorAll('img[src=x]').length") == 0

        page.stroke("#map", page.road(0, 0.7))
        with page.changing():
            page.keys("c")
        assert len(course_of(path).track.sections) == 14
        with page.changing():
            page.press("Delete chicane")
        assert len(course_of(path).track.sections) == 10

        with page.changing():
            page.stroke("#map", page.look("map.flagPixel()"), page.road(0, 0.1))
        assert load_track(path).start_line == pytest.approx(44, abs=3)
        assert "grid bends" in page.checked()
        with page.changing():
            page.drag("#profile", page.look("profile.spotPixel(store.scene.spots[4])"), (0, -90))
        assert load_track(path).sections[4].heights[0] > 20
        assert "gradient" in page.checked()
        assert page.look("store.report.problems[0].distance") > 0
        assert page.faults() == []

        work = path.read_text()
        editor.terminate()
        assert editor.wait() == 0
        until(lambda: "stopped" in page.text("#saved"))
    assert path.read_text() == work
    assert "# The bends must add up to 360 degrees" in work
    assert [file.name for file in tmp_path.iterdir()] == [path.name]
    chromium.get("about:blank")
    chromium.get_log("browser")


def test_a_broken_file_is_mended_here_and_in_a_text_editor(chromium, tmp_path, without_emulators):
    path, sound = tmp_path / "mine.toml", starter_text("Mine")
    path.write_text(sound.replace("radius = 55", "radius = 55 m"))
    with running_editor(path) as editor:
        page = Page(chromium, editor.address)
        assert "without a unit" in page.checked()
        page.find("#problems button").click()
        with page.changing():
            page.keys("radius = 55")
        assert path.read_text() == sound
        assert page.checked() == "Ready to race in Hairpin."
        page.press("TOML")

        path.write_text(sound.replace('"auto"\n', "100\n"))
        until(lambda: "does not close" in page.checked())
        with page.changing():
            page.press("Close the lap")
        assert course_of(path).length > 600

        path.write_text(sound.replace("Mine", "Theirs"))
        until(lambda: page.text("#name") == "Theirs")
        page.find("#form [name=credit]").send_keys("Me")
        time.sleep(0.1)  # For a poll that was already on its way
        path.write_text(sound.replace("Mine", "Again"))
        page.keys(ENTER)
        until(lambda: "changed in another program too" in page.text("#ask"))
        assert "Again" in path.read_text()
        page.press("The version on this page")
        until(lambda: load_track(path).credit == "Me")
        chromium.get("about:blank")


@pytest.mark.long
def test_a_circuit_is_traced_from_a_picture_given_hills_and_driven(chromium, tmp_path, downloads):
    need_emulator()
    lap, path = boot() * 1.25, tmp_path / "traced.toml"
    picture = Image.new("RGB", (900, 700), "white")
    pixels = (lap - lap.min(axis=0)) * (1.2, -1.2) + (100, 550)
    ImageDraw.Draw(picture).line([*map(tuple, ring(pixels))], "grey", 18)
    picture.save(tmp_path / "map.png")
    with running_editor(path) as editor:
        page = Page(chromium, editor.address)
        page.drop(tmp_path / "map.png")
        until(lambda: "known distance" in page.text("#prompt-text"))

        def click(x, y):
            """The picture is fitted to the map, as a circuit is."""
            width, height = page.look("[map.map.width, map.map.height]")
            zoom = min((width - 200) / 900, (height - 120) / 700)
            page.stroke("#map", (width / 2 + (x - 450) * zoom, height / 2 + 10 + (y - 350) * zoom))

        click(0, 650)
        click(900, 650)
        until(lambda: "How far apart" in page.text("#ask"))
        page.keys("750 m", ENTER)
        until(lambda: "Click round" in page.text("#prompt-text"))
        corners = simplify_loop(pixels, 1.5)
        for corner in corners[:5]:
            click(*corner)
        page = Page(chromium, editor.address)  # Closing the tab loses neither picture nor points
        until(lambda: page.look("store.mode?.points.length") == 5)
        for corner in corners[5:]:
            click(*corner)
        with page.changing():
            page.press("Make the track")
        course = course_of(path)
        traced = np.array([course.pose(metres)[:2] for metres in course.stations(200)])
        assert distances_to(traced - traced.min(axis=0), lap - lap.min(axis=0)).max() < 5

        with page.changing():
            page.drag("#profile", page.look("profile.spotPixel(store.scene.spots[6])"), (0, -15))
        assert page.checked() == "Ready to race in Hairpin."
        until(lambda: page.look("document.querySelector('#view img:not(.stale)')?.naturalWidth"))

        page.press("Drive from here")
        until(lambda: page.look("document.querySelector('#screen').width") > 300)
        screens = set()

        def is_moving():
            screens.add(page.look("document.querySelector('#screen').toDataURL()"))
            return len(screens) > 10

        with page.holding(UP):
            until(is_moving)
        page.keys(ESCAPE)

        discs = {"Game disc": "traced.ssd", "Tracks-only disc for Revs": "traced-revs.ssd"}
        for label, name in discs.items():
            page.press("Download")
            page.press(label)
            until(lambda: page.text("#toast") != "Building the disc…")
            assert page.text("#toast") == ""
            until((downloads / name).exists)
            disc = parse_image((downloads / name).read_bytes())[0]
            assert disc.find("MENU")
            assert bool(disc.find("RACE")) == (label == "Game disc")
        assert page.faults() == []
        chromium.get("about:blank")


@pytest.mark.long
def test_a_dropped_file_is_imported_or_lends_its_heights(chromium, tmp_path, without_emulators):
    lap, path = boot(spacing=10), tmp_path / "mine.toml"
    (tmp_path / "boot.svg").write_text(svg_text(ring(lap)))
    (tmp_path / "log.gpx").write_text(gpx_text(np.column_stack([lap, 90 + lap[:, 0] / 20])))
    with running_editor(path) as editor:
        page = Page(chromium, editor.address)
        page.drop(tmp_path / "boot.svg")
        page.press("Import")
        until(lambda: "“Length”" in page.text("#ask p"))
        with page.changing():
            page.find("#ask [name=length]").send_keys("1361", ENTER)
        assert course_of(path).length == pytest.approx(1361, abs=3)
        assert page.look("store.file.source.length") > 20
        page.drop(tmp_path / "log.gpx")
        with page.changing():
            page.press("Take only its heights")
        assert int(page.text("#hills").removesuffix(" m")) == pytest.approx(23, abs=2)
        page.press("Track")
        with page.changing():
            page.press("Reverse")
        assert page.look("store.scene.direction") == "anticlockwise"
        page.press("Revs")
        assert "Revs" in page.checked()
        page.look("void (window.open = () => (window.tab = {}))")  # In place of a real new tab
        page.press("Drive from here")
        assert "&autoboot&disc1=data:" in until(lambda: page.look("window.tab?.location"))
        chromium.get("about:blank")
