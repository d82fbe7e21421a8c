"""A Node process that runs jsbeeb, and the requests that `jsbeeb_driver.mjs` answers."""

import contextlib
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hairpin.beeb.emulator import jsbeeb_install
from hairpin.beeb.emulator.machine import Ask, EmulatorError
from hairpin.beeb.emulator.setup import Setup

SCRIPTS = Path(__file__).with_name("js")
"""The modules that the driver shares with a page."""


@contextlib.contextmanager
def power_on(setup: Setup) -> Iterator[Ask]:
    """Give the means to drive a machine that is stopped at its first instruction."""
    driver = Path(__file__).with_name("jsbeeb_driver.mjs")
    command = [jsbeeb_install.node_program("node"), str(driver), str(jsbeeb_install.package())]
    with tempfile.TemporaryFile() as log:
        node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)

        def ask(command: str, **arguments: object) -> Any:
            assert node.stdin and node.stdout
            if node.stdout.closed:
                raise EmulatorError("the machine was switched off at the end of its `with` block")
            with contextlib.suppress(OSError):  # A dead process shows up as a missing reply
                node.stdin.write(json.dumps({"command": command, **arguments}).encode() + b"\n")
                node.stdin.flush()
            line = node.stdout.readline()
            if not line.endswith(b"\n"):
                node.wait()
                log.seek(0)
                said = log.read().decode("utf-8", "replace").strip()
                raise EmulatorError(f"jsbeeb stopped unexpectedly (it needs Node.js 20+)\n{said}")
            reply = json.loads(line)
            if "error" in reply:
                raise EmulatorError(f"jsbeeb failed: {reply['error']}")
            return reply["result"]

        try:
            ask("start", setup=setup.to_json())
            yield ask
        finally:
            node.kill()
            node.communicate()
