"""Running `hairpin track edit`, and using its page in Chromium as a person would."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

ENTER, CONTROL, ESCAPE, DELETE, UP = "\ue007", "\ue009", "\ue00c", "\ue017", "\ue013"
HOME, END, RELEASE = "\ue011", "\ue010", "\ue000"

PATIENCE = 300
"""Seconds. Nothing is timed: this only ends a test that would wait for ever."""


@contextlib.contextmanager
def running_editor(path, hairpin=(sys.executable, "-m", "hairpin"), env=None):
    """Gives the process, with the address that it printed as `address`."""
    command = [*hairpin, "track", "edit", path.name, "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=path.parent, env=env, **pipes) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address.startswith("http://127.0.0.1:"), process.stderr.read()
            yield process
        finally:
            process.terminate()


def start_chromium(downloads):
    """Or end the test, if Chromium or its driver is missing."""
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    driver = shutil.which("chromedriver")
    if not (browser and driver):
        reason = "needs Chromium and chromedriver (on Debian: apt install chromium-driver)"
        if os.environ.get("HAIRPIN_REQUIRE_BROWSER") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = browser
    # It may look up no name at all, which shows that the page works offline.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for flag in ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", offline):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def until(condition):
    """Wait for a condition, and give its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


# Replies wait while `window.held` names their route, so a test decides just how late each one is.
_GATE = """
const send = fetch;
window.held = null;
window.fetch = async (address, request) => {
  const response = await send(address, request);
  while (window.held?.test(address)) await new Promise((resolve) => setTimeout(resolve, 20));
  return response;
};
"""
_REFUSAL = re.compile("status of (409|422)|ERR_CONNECTION|ERR_EMPTY")
_PRESS_SECONDS = 0.12


class Page:
    """The editor's page. It is driven by real pointer and key events; scripts only look."""

    def __init__(self, chromium, address):
        self.chromium = chromium
        # What a browser leaves of a screen of 1366 by 768
        laptop = {"width": 1366, "height": 657, "deviceScaleFactor": 1, "mobile": False}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", laptop)
        chromium.get(address)
        self.tab = chromium.current_window_handle
        until(lambda: self.look("store.file"))
        chromium.execute_script(_GATE)

    def to_front(self):
        self.chromium.switch_to.window(self.tab)

    @contextlib.contextmanager
    def replies_held(self, routes="edit|text|undo"):
        """The server does what it is asked, but the page does not hear until afterwards."""
        self.look(f"void (window.held = /api.({routes})/)")
        yield
        self.look("void (window.held = null)")

    def settled(self):
        """Wait until every change has been answered."""
        until(
            lambda: self.look(
                "!store.waiting && !store.draft && !document.querySelector('#busy').open"
            )
        )

    def click(self, selector, while_down=lambda: None):
        """With the button down for as long as a person keeps it there."""
        from selenium.webdriver import ActionChains

        target = until(lambda: self.chromium.find_elements("css selector", selector))[0]
        ActionChains(self.chromium, 0).click_and_hold(target).pause(_PRESS_SECONDS).perform()
        while_down()
        ActionChains(self.chromium, 0).release().perform()

    def choose(self, section, **options):
        self.click(f"#sections li:nth-child({section + 1}) button", **options)

    def retype(self, key, text):
        """Click a field, and type over what it holds."""
        self.click(f"#form [name='{key}']")
        self.keys(CONTROL, "a", RELEASE, text)

    def key_event(self, kind, letter, **more):
        """As the keyboard sends it, so that it can be a repeat."""
        event = {"type": kind, "key": letter, "code": f"Key{letter.upper()}", **more}
        self.chromium.execute_cdp_cmd("Input.dispatchKeyEvent", event)

    def look(self, expression):
        """Evaluate JavaScript among the page's modules."""
        return self.chromium.execute_script(
            'const { store } = await import("./store.js");'
            'const map = await import("./map_view.js");'
            'const profile = await import("./profile.js");'
            'const { tracing } = await import("./tracing.js");'
            f"return {expression};"
        )

    def find(self, selector):
        return self.chromium.find_element("css selector", selector)

    def text(self, selector):
        return self.look(f"document.querySelector({selector!r}).innerText")

    def press(self, label):
        """Click the button, or open the menu, that shows these words."""
        path = f'//*[self::button or self::summary][normalize-space()="{label}"]'
        found = self.chromium.find_elements
        until(lambda: [each for each in found("xpath", path) if each.is_displayed()])[-1].click()

    def keys(self, *keys):
        self.chromium.switch_to.active_element.send_keys(*keys)

    @contextlib.contextmanager
    def holding(self, key):
        from selenium.webdriver import ActionChains

        ActionChains(self.chromium).key_down(key).perform()
        yield
        ActionChains(self.chromium).key_up(key).perform()

    def road(self, section, share=0.5):
        """The pixel of the map that shows a place in a section."""
        part = f"store.scene.sections[{section}]"
        return self.look(f"map.pixelNear({part}.start + {part}.length * {share})")

    def stroke(self, canvas, *pixels, before_release=None):
        """Press at the first of an element's pixels, move through the rest, and let go."""
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        box = self.find(canvas).rect
        actions = ActionBuilder(self.chromium, duration=0)
        for step, (x, y) in enumerate(pixels):
            actions.pointer_action.move_to_location(round(box["x"] + x), round(box["y"] + y))
            if not step:
                actions.pointer_action.pointer_down()
        if before_release:
            actions.perform()
            before_release()
        actions.pointer_action.pointer_up()
        actions.perform()

    def drag(self, canvas, start, by):
        self.stroke(canvas, *((start[0] + by[0] * t, start[1] + by[1] * t) for t in (0, 0.5, 1)))

    def drop(self, *paths):
        """Drag files from the desktop on to the map."""
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            event = {"type": kind, "x": 600, "y": 300, "data": data}
            self.chromium.execute_cdp_cmd("Input.dispatchDragEvent", event)

    @contextlib.contextmanager
    def changing(self):
        """Wait afterwards for the page to show a new text of the file."""
        before = self.look("store.file.text")
        yield
        until(lambda: self.look("store.file.text") != before)
        self.settled()

    def checked(self):
        """The list of problems, once it is up to date."""
        until(lambda: self.look("store.report && !document.querySelector('#problems.stale')"))
        return f"{self.text('#verdict')}\n{self.text('#problems')}".strip()

    def faults(self):
        """Errors in the browser's console, apart from the server's refusals and absences."""
        log = self.chromium.get_log("browser")
        return [entry["message"] for entry in log if not _REFUSAL.search(entry["message"])]
