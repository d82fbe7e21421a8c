"""The editor's server answers only its own page, and never loses a change to the file."""

import http.client
import json
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlsplit

import pytest

from hairpin.cli.main import main
from hairpin.editor import server as serving
from hairpin.editor.session import Session, StaleError
from hairpin.editor.tracing import Tracing
from hairpin.editor.version import Change
from hairpin.editor.workers import Worker
from hairpin.errors import HairpinError
from hairpin.track.file.starter import starter_text
from support.editor import until

TEXT = starter_text("Épingle")
SPLIT = {"kind": "split", "distance": 200}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(TEXT.encode())
    return path


@pytest.fixture
def ask(path):
    """Send a request to a server of our own. An address that starts with / has no token."""
    session = Session(path)
    with serving.editor_server(session) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = urlsplit(server.address)
        assert server.socket.getsockname()[0] == "127.0.0.1"

        def send(route, body=None, **headers):
            connection = http.client.HTTPConnection(url.netloc)
            address = route if route.startswith("/") else url.path + route
            method = "POST" if "api/" in route else "GET"
            now = {"revision": session.now.revision}
            data = json.dumps(now | body).encode() if isinstance(body, dict) else body
            names = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, address, data, names)
            with connection.getresponse() as response:
                return response.status, response.read()

        yield send
        server.shutdown()


def test_other_hosts_origins_and_tokens_are_refused(ask, path):
    assert ask("")[0] == ask("main.js")[0] == 200
    for status, _ in (
        ask("/"),
        ask("/api/edit", SPLIT),
        ask("/guess/api/edit", SPLIT),
        ask("api/edit", SPLIT, Host="example.test"),
        ask("api/edit", SPLIT, Origin="http://example.test"),
        ask("api/edit", SPLIT, Origin="null"),
    ):
        assert status == 403
    assert path.read_bytes() == TEXT.encode()
    assert ask("api/edit", SPLIT)[0] == 200
    assert path.read_bytes() != TEXT.encode()
    assert [file.name for file in path.parent.iterdir()] == ["mine.toml"]


def test_only_the_page_s_own_files_are_served(ask):
    assert ask("../server.py")[0] == ask("..%2Fserver.py")[0] == ask("mine.toml")[0] == 404


def test_an_upload_past_the_limit_is_refused_unread(ask):
    size = str(serving.MAX_UPLOAD + 1)
    status, body = ask(
        "api/import", b"", Content_Type="application/octet-stream", Content_Length=size
    )
    assert (status, b"50,000,000 bytes" in body) == (413, True)


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", {"kind": "pull"}, {"kind": "delete", "section": 99}, SPLIT | {"distance": "nan"}],
)
def test_a_request_that_makes_no_sense_changes_nothing(ask, path, body):
    assert ask("api/edit", body)[0] in (400, 422)
    assert path.read_bytes() == TEXT.encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_keeps_the_encoding_and_the_line_ends(path, encoding):
    data = TEXT.replace("\n", "\r\n").encode(encoding)
    path.write_bytes(data)
    session = Session(path)
    session.change(Change(session.now.text.replace("200", "210")))
    assert path.read_bytes() == TEXT.replace("200", "210").replace("\n", "\r\n").encode(encoding)
    session.undo()
    assert path.read_bytes() == data


def test_another_program_s_change_is_taken_up_and_can_be_undone(path):
    session = Session(path)
    path.write_bytes(b"name = 'Theirs'")
    session.refresh()
    assert (session.now.text, session.lap) == ("name = 'Theirs'", None)
    session.undo()
    assert path.read_bytes() == TEXT.encode()


@pytest.mark.parametrize("route", ["edit", "text", "undo", "redo", "revert", "preview", "trace"])
def test_a_change_made_on_an_earlier_revision_is_refused(ask, path, route):
    seen = json.loads(ask("api/edit", SPLIT)[1])["revision"]
    path.write_bytes(b"# Theirs\n" + TEXT.encode())
    assert ask(f"api/{route}", SPLIT | {"revision": seen, "text": "# Ours"})[0] == 409
    assert path.read_bytes() == b"# Theirs\n" + TEXT.encode()


def test_work_that_could_not_be_saved_is_kept_when_another_program_writes(path):
    session = Session(path)
    seen = session.now.revision
    path.write_bytes(b"# Theirs")
    session.change(Change("# Ours"))
    assert path.read_bytes() == b"# Theirs"
    assert "+# Ours" in session.unsaved()
    with pytest.raises(StaleError):
        session.insist_on(seen)
    assert "Undo brings back yours" in session.notices[0].text
    session.undo()
    assert path.read_bytes() == b"# Ours"


def test_a_section_keeps_its_id_through_another_program_s_edits(path):
    session = Session(path)
    ids = list(session.now.sections)
    text = TEXT.replace("[[section]]", "[[section]]\nstraight = 5\n\n[[section]]", 1)
    path.write_bytes(text.replace("radius = 55", "radius = 56").encode())
    session.refresh()
    assert list(session.now.sections)[1:] == ids


def test_the_tracing_and_the_address_outlast_the_command_and_only_the_user_can_read_them(path):
    first, tracing = Session(path), Tracing(points=((1.0, 2.0),))
    first.change(Change(tracing=tracing))
    token, second = first.keeping.token(), Session(path)
    assert (second.now.tracing, second.now.revision) == (tracing, first.now.revision)
    assert second.keeping.token() == token
    assert os.name == "nt" or second.keeping._folder.stat().st_mode & 0o077 == 0


def test_a_cancelled_job_is_ended_and_the_next_one_runs():
    worker = Worker()
    with ThreadPoolExecutor() as pool:
        job = pool.submit(worker.run, partial(time.sleep, 3600), "slow")
        until(lambda: worker._ticket)
        worker.cancel("slow")
        with pytest.raises(HairpinError):
            job.result()
    worker.cancel("early")
    with pytest.raises(HairpinError, match="cancelled"):
        worker.run(partial(time.sleep, 3600), "early")
    assert worker.run(partial(abs, -3)) == 3
    worker.stop()


def test_a_change_that_cannot_be_saved_is_kept_and_a_lost_file_is_written_again(path):
    session = Session(path)
    path.unlink()
    path.mkdir()
    session.change(Change("# Ours"))
    assert "folder" in session.save_fault
    assert "+# Ours" in session.unsaved()
    path.rmdir()
    assert session.unsaved() == ""
    assert path.read_bytes() == b"# Ours"


@pytest.mark.parametrize("name", ["lap.gpx", "."])
def test_the_command_edits_only_a_track_file(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    assert main(["track", "edit", name, "--no-open"]) == 2
    assert ".toml file" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
