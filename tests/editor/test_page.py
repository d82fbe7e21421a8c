"""The editor as its users meet it: the real command, and its page in Chromium."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from hairpin.beeb.disc import parse_image
from hairpin.locations import TRACKS_FOLDER
from hairpin.track.course.closure import close
from hairpin.track.course.geometry import Course
from hairpin.track.file.reader import load_track
from hairpin.track.file.starter import starter_text
from hairpin.track.importing.fit.polyline import simplify_loop
from support.circuits import boot, distances_to, gpx_text, ring, svg_text
from support.editor import CONTROL, DELETE, END, ENTER, ESCAPE, RELEASE, UP, Page, until
from support.emulators import need_emulator

MARKUP = "<img src=x onerror=alert(1)>"
LAGUNA = (TRACKS_FOLDER / "laguna-seca.toml").read_text(encoding="utf-8")


def course_of(path):
    closure = close(load_track(path))
    assert closure.gap.is_rounding
    return Course(closure.track)


def retype(page, key, text):
    with page.changing():
        page.retype(key, text + ENTER)


def test_a_new_track_is_reshaped_with_the_mouse_and_the_keys(editing, tmp_path):
    page = editing(name="my-park.toml")
    path = page.path
    first = course_of(path)
    assert "Drag a corner" in page.text("#hint")
    assert page.checked() == "Ready to race in Hairpin."
    assert page.text("#length") == f"{first.length:,.0f} m"
    assert {"kerb", "trees", "stand"} <= set(page.look("store.report.beside.map((b) => b.kind)"))
    until(lambda: "Install Node.js" in page.text("#view-message"))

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
    assert (load_track(path).sections[3].radius, page.text("#form-title")) == (30, f"4. {MARKUP}")
    assert page.look("document.querySelectorAll('img[src=x]').length") == 0
    last = page.find("#form [name='roadside.right']").rect
    assert last["y"] + last["height"] <= page.look("innerHeight")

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
        page.press("Move the start line there")
    assert page.checked() == "Ready to race in Hairpin."
    with page.changing():
        page.drag("#profile", page.look("profile.spotPixel(store.scene.spots[4])"), (0, -70))
    assert load_track(path).sections[4].heights[0] > 20
    assert "gradient" in page.checked()
    assert page.look("store.report.problems[0].distance") > 0

    work = path.read_text()
    page.editor.terminate()
    assert page.editor.wait() == 0
    until(lambda: "stopped" in page.text("#saved"))
    assert path.read_text() == work
    assert "# The bends must add up to 360 degrees" in work
    assert [file.name for file in tmp_path.iterdir()] == [path.name]


@pytest.mark.long
def test_a_broken_file_is_mended_beside_the_map_and_by_its_advice(editing):
    sound = starter_text("Mine")
    page = editing(sound.replace("radius = 55", "radius = 55 m"))
    assert "without a unit" in page.checked()
    assert page.text("#numbers .error") == str(sound[: sound.index("radius = 55")].count("\n") + 1)
    page.click("#problems button")
    with page.changing():
        page.keys("radius = 55")
    assert page.path.read_text() == sound
    assert page.checked() == "Ready to race in Hairpin."
    text, stage = page.find("#text").rect, page.find("#map").rect
    assert text["x"] + text["width"] <= stage["x"]
    assert stage["width"] > 400

    page.path.write_text(sound.replace('"auto"\n', "100\n"))
    until(lambda: "does not close" in page.checked())
    with page.changing():
        page.press("Close the lap")
    assert course_of(page.path).length > 600

    page.path.write_text(sound.replace("radius = 55", "radus = 5"))
    for label in ("Change it to radius", "Set the radius to 8 m"):
        until(lambda: label in page.checked())  # noqa: B023
        with page.changing():
            page.press(label)
    assert "radius = 8" in page.path.read_text()
    assert page.checked().startswith("Ready")


@pytest.mark.long
def test_the_whole_track_is_changed_and_the_page_keeps_its_place(editing, downloads):
    page = editing(LAGUNA)
    page.choose(6)
    page.press("Track")
    page.keys(ESCAPE)
    assert not page.look("document.querySelector('.menu[open]')")
    page.press("Track")
    with page.changing():
        page.press("Reverse")
    assert "Andretti Hairpin" in page.text("#form-title")
    assert page.text("#sections [aria-current=true] .at").startswith("at ")

    page.press("Track")
    page.press("Scale…")
    page.keys("4.5", ENTER)
    until(lambda: "would be 4.5 m long" in page.text("#ask .refusal"))
    with page.changing():
        page.keys("4.5 km", ENTER)
    assert load_track(page.path).length == pytest.approx(4500, abs=1)

    spots = (
        "profile.spotPixel(store.scene.spots[9])[0] - profile.spotPixel(store.scene.spots[8])[0]"
    )
    apart = page.look(spots)
    page.click("[data-do=profileIn]")
    assert page.look(spots) == pytest.approx(2 * apart)

    page.press("Revs")
    page = Page(page.chromium, page.editor.address)
    assert "to race in Revs: " in page.checked()
    until(lambda: "10.4%" in page.look("document.querySelector('#profile').ariaDescription"))
    page.press("Hairpin")
    assert "Revs" not in page.checked()
    page.press("Download")
    page.press("Tracks-only disc for Revs")
    until((downloads / "mine-revs.ssd").exists)
    assert not parse_image((downloads / "mine-revs.ssd").read_bytes())[0].find("RACE")
    assert "which you can read below" in page.text("#toast")
    assert "to race in Revs: " in page.checked()


@pytest.mark.long
def test_a_circuit_is_traced_from_a_picture_and_every_step_can_be_undone(editing, tmp_path):
    lap = boot() * 1.25
    picture = Image.new("RGBA", (900, 700))
    pixels = (lap - lap.min(axis=0)) * (1.2, -1.2) + (100, 550)
    ImageDraw.Draw(picture).line([*map(tuple, ring(pixels))], "black", 18)
    picture.save(tmp_path / "map.png")
    picture.rotate(180).save(tmp_path / "other.png")
    settings = 'width = 11\nscenery = "forest"\ncredit = "Me"  # and Jo\n'
    gears = "[revs]\ngears = [120, 90, 70, 60, 50]\n"
    page = editing(f"{settings}\n{gears}\n" + "[[section]]\nright = 180\nradius = 200\n" * 2)
    page.drop(tmp_path / "map.png")
    until(lambda: "known distance" in page.text("#prompt-text"))

    def pixel(x, y):
        (left, top), (right, bottom) = page.look("tracing().picture.corners.map(map.toPixel)")
        return left + (right - left) * x / 900, top + (bottom - top) * y / 700

    def points():
        page.settled()
        return page.look("store.file.tracing.points")

    red = "map.map.context.getImageData({}, {}, 1, 1).data[0]"
    until(
        lambda: (
            page.look(red.format(*pixel(20, 20))) > page.look(red.format(*pixel(*pixels[0]))) + 150
        )
    )
    page.stroke("#map", pixel(0, 650))
    page.stroke("#map", pixel(900, 650))
    until(lambda: "How far apart" in page.text("#ask"))
    page.keys("far", ENTER)
    until(lambda: "not a length" in page.text("#ask .refusal"))
    page.keys("0.75 km", ENTER)
    until(lambda: "Click round" in page.text("#prompt-text"))
    corners = simplify_loop(pixels, 4)
    with page.replies_held():
        for corner in corners[:5]:
            page.stroke("#map", pixel(*corner))
    assert len(points()) == 5
    path, address = page.path, page.editor.address
    page = Page(page.chromium, address)  # Closing the tab loses neither picture nor points
    until(lambda: page.look("store.mode?.isTracing"))
    for corner in corners[5:]:
        page.stroke("#map", pixel(*corner))
    traced = page.look("tracing()")
    assert len(points()) == len(corners)

    longest = np.hypot(*np.diff(corners, axis=0).T).argmax()
    page.stroke("#map", pixel(*corners[longest : longest + 2].mean(axis=0)))
    inserted = points()
    assert inserted.pop(longest + 1) and inserted == traced["points"]
    page.keys(DELETE)
    assert points() == traced["points"]

    def drop_another():
        page.drop(tmp_path / "other.png")
        page.press("Replace them")
        until(lambda: "known distance" in page.text("#prompt-text"))

    def move():
        page.press("Move")
        page.drag("#map", (300, 200), (40, 0))

    for step in (drop_another, move, lambda: page.press("Remove")):
        step()
        page.settled()
        assert page.look("store.file.tracing") != traced
        page.press("Undo")
        page.settled()
        assert page.look("store.file.tracing") == traced

    page.press("Trace")
    before = path.read_bytes()
    with page.replies_held("trace"):
        page.press("Make the track")
        page.press("Cancel")
    assert (points(), path.read_bytes()) == (traced["points"], before)
    with page.changing():
        page.press("Make the track")
    course = course_of(path)
    made = np.array([course.pose(metres)[:2] for metres in course.stations(200)])
    assert distances_to(made - made.min(axis=0), lap - lap.min(axis=0)).max() < 7
    assert path.read_text().startswith(settings)
    assert gears in path.read_text()

    page.press("Track")
    page.press("Scale…")
    with page.changing():
        page.keys(f"{2 * course.length:,.0f}", ENTER)
    scaled = np.array(page.look("tracing().picture.corners"))
    assert scaled == pytest.approx(2 * np.array(traced["picture"]["corners"]), rel=0.001)
    for _ in range(2):
        with page.changing():
            page.keys(CONTROL, "z")
    assert (points(), path.read_bytes()) == (traced["points"], before)
    until(lambda: page.look("store.mode?.isTracing"))


@pytest.mark.long
def test_dropped_files_are_imported_or_lend_their_heights(editing, tmp_path):
    lap = boot(spacing=10)
    (tmp_path / "boot.svg").write_text(svg_text(ring(lap)))
    (tmp_path / "log.csv").write_text("".join(f"{90 + x / 20},{x},{z}\n" for x, z in ring(lap)))
    (tmp_path / "other.toml").write_text(LAGUNA, encoding="utf-8")
    page = editing(starter_text("Mine"))
    page.choose(3)
    page.drop(tmp_path / "boot.svg")
    page.press("Import")
    until(lambda: "“Lap length”" in page.text("#ask .refusal"))
    with page.changing(), page.replies_held("import"):
        page.keys("1,361", ENTER)
        until(lambda: page.look("document.querySelector('#busy').open"))
        page.keys(DELETE)
    assert course_of(page.path).length == pytest.approx(1361, abs=3)
    assert page.look("store.file.source.length") > 20
    assert "drag the flag" in page.checked()
    with page.changing():
        page.keys(CONTROL, "z")
    assert page.path.read_text() == starter_text("Mine")
    with page.changing():
        page.keys(CONTROL, "y")

    page.drop(tmp_path / "log.csv")
    page.find("#ask [name=columns]").send_keys("height,x,y")
    with page.changing():
        page.press("Take only its heights")
    assert int(page.text("#hills").removesuffix(" m")) == pytest.approx(23, abs=2)
    path = page.path
    page = Page(page.chromium, page.editor.address)
    assert "drag the flag" in page.checked()
    count = page.look("store.file.notices.length")
    page.press("Dismiss")
    until(lambda: page.look("store.file.notices.length") == count - 1)

    turn = np.linspace(0, 2 * np.pi, 120, endpoint=False)
    for name, radius in (("inner.gpx", 195), ("outer.gpx", 205)):
        edge = radius * np.column_stack([np.cos(turn), np.sin(turn)])
        (tmp_path / name).write_text(gpx_text(ring(edge)))
    page.drop(tmp_path / "inner.gpx", tmp_path / "outer.gpx")
    with page.changing():
        page.press("Import")
    assert course_of(path).length == pytest.approx(400 * np.pi, abs=8)
    page.drop(tmp_path / "other.toml")
    with page.changing():
        page.press("Import")
    assert path.read_text(encoding="utf-8") == LAGUNA

    page.press("Drive from here")
    until(lambda: "Install Node.js" in page.text("#ask"))
    page.look("void (window.open = (address) => (window.opened = address))")  # For a real new tab
    page.press("Open it elsewhere")
    page.press("Open it in jsbeeb\u2019s public site")
    assert "disc1=data:" in page.look("window.opened")


@pytest.mark.long
def test_an_import_s_question_is_answered_with_a_click(editing, tmp_path):
    rows = "".join(f"{x},{x / 50},{z}\n" for x, z in ring(boot(spacing=10)))
    (tmp_path / "lap.csv").write_text(f"x,y,z\n{rows}")
    page = editing(starter_text("Mine"))
    page.drop(tmp_path / "lap.csv")
    page.press("Import")
    until(lambda: page.look("document.querySelectorAll('#ask[open] .cards button').length") == 2)
    page.keys(" ")  # Which answers nothing
    direction = page.text("#ask .cards > :last-child span").split(", ")[-1]
    assert page.path.read_text() == starter_text("Mine")
    with page.changing():
        page.click("#ask .cards > :last-child")
    assert page.look("store.scene.direction") == direction


@pytest.mark.long
def test_the_track_is_driven_in_the_page_and_no_key_of_the_game_s_edits_it(editing, downloads):
    need_emulator()
    page = editing(starter_text("Mine"), env=None)
    page.choose(0)
    until(lambda: page.look("document.querySelector('#view img:not(.stale)')?.naturalWidth"))
    page.press("Drive from here")
    page.keys("s")
    views = set()

    def view():
        """The middle of the picture, which holds neither the clock nor the page's own words."""
        screen = Image.open(io.BytesIO(page.find("#screen").screenshot_as_png)).convert("RGB")
        width, height = screen.size
        return screen.crop((width // 3, height * 3 // 10, width * 2 // 3, height * 3 // 5))

    until(lambda: page.look("document.activeElement.tagName") == "IFRAME")
    until(lambda: (0, 255, 0) in [colour for _, colour in view().getcolors(1 << 16)])  # Grass
    with page.holding(UP):
        until(lambda: views.add(view().tobytes()) or len(views) > 10)
    page.key_event("keyDown", "s")
    page.press("Back to the map")
    page.key_event("keyDown", "s", autoRepeat=True)
    page.key_event("keyUp", "s")
    page.press("Download")
    page.press("Game disc")
    until((downloads / "mine.ssd").exists)
    assert parse_image((downloads / "mine.ssd").read_bytes())[0].find("RACE")
    assert page.path.read_text() == starter_text("Mine")


@pytest.mark.long
def test_an_imported_map_takes_its_hills_from_a_tile_as_the_page_advises(editing, tmp_path):
    (tmp_path / "lap.gpx").write_text(gpx_text(ring(boot(spacing=10) + 500)))
    eastwards = np.tile(np.arange(1201) * 2, (1201, 1))
    (tmp_path / "N52W001.hgt").write_bytes(eastwards.astype(">i2").tobytes())
    page = editing(starter_text("Mine"))
    page.drop(tmp_path / "lap.gpx")
    with page.changing():
        page.press("Import")
    assert "level; you can drop a file to take them from a log" in page.checked()
    page.drop(tmp_path / "N52W001.hgt")
    until(lambda: page.look("document.querySelector('#ask').open"))
    assert page.text("#ask .choices").split("\n") == ["Take its heights", "Cancel"]
    with page.changing():
        page.press("Take its heights")
    assert int(page.text("#hills").removesuffix(" m")) == pytest.approx(15, abs=3)


@pytest.mark.long
def test_half_typed_toml_leaves_the_lap_and_the_line_in_view(editing):
    page = editing(starter_text("Mine"))
    page.press("TOML")
    page.checked()
    page.click("#text")
    page.keys(CONTROL, END, RELEASE, "climb = ")
    until(lambda: "not TOML" in page.checked())
    area = page.find("#text")
    hidden = "const a = arguments[0]; return a.scrollHeight - a.scrollTop - a.clientHeight"
    until(lambda: page.chromium.execute_script(hidden, area) < 9)  # Pixels: half a line
    middle = np.array(Image.open(io.BytesIO(page.find("#map").screenshot_as_png)).convert("L"))
    assert (middle[60:-60] > 60).sum() > 300
