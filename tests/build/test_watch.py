"""`hairpin build --watch`, against a stand-in for b2."""

import os
import queue
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hairpin.beeb.disc import read_disc
from support.command import HAIRPIN
from support.projects import saving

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


@pytest.fixture
def watching(b2):
    processes = []

    def start(folder, *words):
        process = subprocess.Popen(
            [*HAIRPIN, "build", "--watch", *words],
            cwd=folder,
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

        processes.append(process)
        return next_report

    yield start
    for process in processes:
        process.terminate()
        process.wait()


def test_it_rebuilds_on_save_survives_errors_and_reloads_b2(plasma, b2, watching):
    next_report = watching(plasma, "--title", "WATCHED", "--no-demo")
    source, settings = plasma / "asm/plasma.asm.j2", plasma / "hairpin.toml"
    disc = plasma / "ssd/plasma.ssd"
    good_source, good_settings = source.read_bytes(), settings.read_bytes()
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


def test_it_watches_a_steps_inputs_and_assets_anywhere(project, watching):
    count = "import os; open('n.bin', 'w').write(str(len(os.listdir('levels'))))"
    project.set_up(
        f'programs = ["a.asm"]\n[[step]]\nrun = ["python", "-Sc", "{count}"]\n'
        'inputs = ["levels/*"]\noutputs = ["n.bin"]',
        {"a.asm": saving("A", 'INCBIN "n.bin" : INCBIN "art/b" : EQUS D'), "levels/1": ""},
    )
    next_report = watching(project.path, "-D", "D=d")
    assert "art/b" in next_report()
    for changes, data in (({"art/b": "b"}, b"1bd"), ({"levels/2": ""}, b"2bd")):
        project.write(changes)
        assert "reloaded b2" in next_report()
        assert read_disc(project / "ssd/hairpin.ssd").file("A").data == data


def test_it_watches_what_the_projects_python_reads_and_not_what_it_writes(project, watching):
    code = "WORD = open('data/word').read()\nopen('log', 'a').write('x')"
    files = {"mine.py": code, "data/word": "one", "a.asm.j2": saving("A", "EQUS {{ WORD | text }}")}
    project.set_up('programs = ["a.asm"]\npython = ["mine.py"]', files)
    next_report = watching(project.path)
    assert "reloaded b2" in next_report()
    project.write({"data/word": "two"})
    while "reloaded b2" not in next_report():
        pass
    assert read_disc(project / "ssd/hairpin.ssd").file("A").data == b"two"
    assert len((project / "log").read_bytes()) <= 4
