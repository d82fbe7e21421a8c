"""The editor's server answers only its own page, and never loses a change to the file."""

import http.client
import json
import threading
from urllib.parse import urlsplit

import pytest

from hairpin.cli.main import main
from hairpin.editor import server as serving
from hairpin.editor.session import Session
from hairpin.track.file.starter import starter_text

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
            data = json.dumps(body).encode() if isinstance(body, dict) else body
            names = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, f"{address}?revision={session.revision}", data, names)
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
    session.change(session.text.replace("200", "210"))
    assert path.read_bytes() == TEXT.replace("200", "210").replace("\n", "\r\n").encode(encoding)
    session.undo()
    assert path.read_bytes() == data


def test_another_program_s_change_is_taken_up_and_can_be_undone(path):
    session = Session(path)
    path.write_bytes(b"name = 'Theirs'")
    session.refresh()
    assert (session.text, session.lap) == ("name = 'Theirs'", None)
    session.undo()
    assert path.read_bytes() == TEXT.encode()


@pytest.mark.parametrize("keep_file", [True, False])
def test_when_both_change_nothing_is_written_until_one_is_chosen(path, keep_file):
    session = Session(path)
    path.write_bytes(b"# Theirs")
    session.change("# Ours")
    session.refresh()
    assert session.is_in_conflict
    assert path.read_bytes() == b"# Theirs"
    assert "+# Ours" in session.unsaved()
    session.resolve(keep_file=keep_file)
    versions = [b"# Theirs", b"# Ours"]
    assert path.read_bytes() == versions[not keep_file]
    assert session.unsaved() == ""
    session.undo()
    assert path.read_bytes() == versions[keep_file]


def test_a_change_that_cannot_be_saved_is_kept_and_a_lost_file_is_written_again(path):
    session = Session(path)
    path.unlink()
    path.mkdir()
    session.change("# Ours")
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
