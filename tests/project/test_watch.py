"""`hairpin build --watch`, against a stand-in for b2."""

import os
import queue
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hairpin.disc import read_disc
from support.command import HAIRPIN

PATIENCE = 120


@pytest.fixture
def b2():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.server.requests.append(self.path)
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_it_rebuilds_on_save_survives_errors_and_reloads_b2(plasma, b2):
    process = subprocess.Popen(
        [*HAIRPIN, "build", "--watch", "--title", "WATCHED", "--no-demo"],
        cwd=plasma,
        env={**os.environ, "HAIRPIN_B2_PORT": str(b2.server_port)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
    )
    lines = queue.Queue()
    threading.Thread(target=lambda: list(map(lines.put, process.stderr)), daemon=True).start()

    def next_report():
        report = ""
        while "watching" not in report:
            report += lines.get(timeout=PATIENCE)
        return report

    source, settings = plasma / "asm/plasma.asm.j2", plasma / "hairpin.toml"
    disc = plasma / "ssd/plasma.ssd"
    good_source, good_settings = source.read_bytes(), settings.read_bytes()
    try:
        assert "reloaded b2" in next_report()
        first = disc.read_bytes()
        assert read_disc(disc).title == "WATCHED"

        source.write_bytes(b"LDA nowhere\n")
        assert "plasma.asm.j2:1" in next_report()
        settings.write_bytes(b"title = \n")
        assert "hairpin.toml:1" in next_report()
        settings.write_bytes(good_settings)
        assert "plasma.asm.j2:1" in next_report()
        assert (disc.read_bytes(), len(b2.requests)) == (first, 1)

        source.write_bytes(good_source.replace(b"FIELDS_A_STEP = 4", b"FIELDS_A_STEP = 2"))
        assert "reloaded b2" in next_report()
        assert disc.read_bytes() != first
        assert b2.requests[1].endswith("plasma.ssd")
    finally:
        process.terminate()
        process.wait()
