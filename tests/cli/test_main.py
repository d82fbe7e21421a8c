"""What every command shares: help, completion, colour and the ways a run can end."""

import argparse
import io
import os
import shlex
import subprocess
import sys

import pytest

import hairpin as api
from hairpin.cli import console
from hairpin.cli.main import main, make_parser
from support.command import HAIRPIN, hairpin


class Terminal(io.StringIO):
    def isatty(self):
        return True


def every_parser(parser):
    yield parser
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for child in action.choices.values():
                yield from every_parser(child)


def test_every_command_has_examples_that_parse():
    root = make_parser()
    for parser in every_parser(root):
        text = parser.format_help()
        assert "example" in text, parser.prog
        for line in text.partition("example")[2].splitlines():
            command = line.strip().split("  ")[0]
            words = shlex.split(command) if command.startswith("hairpin ") else []
            if words and words[1] != "asm" and not {"|", ">", "--help"} & set(words):
                root.parse_args(words[1:])


def test_version_and_wrong_usage(tmp_path):
    assert hairpin(tmp_path, "--version").stdout == f"hairpin {api.__version__}\n"
    assert "examples" in hairpin(tmp_path, expect=2).stderr
    assert "invalid choice" in hairpin(tmp_path, "bild", expect=2).stderr


@pytest.mark.parametrize(
    ("line", "expected"),
    [("hairpin bu", ["build"]), ("hairpin build --projection ", ["fast", "classic"])],
)
def test_a_shell_gets_completions(tmp_path, line, expected):
    answer = tmp_path / "answer"
    asking = {"COMP_LINE": line, "COMP_POINT": str(len(line)), "_ARGCOMPLETE": "1"}
    hairpin(tmp_path, **asking, _ARGCOMPLETE_STDOUT_FILENAME=str(answer))
    assert answer.read_text().split() == expected


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_each_shell_has_a_script(shell, capsys):
    assert main(["completion", shell]) == 0
    assert "_ARGCOMPLETE" in capsys.readouterr().out


def test_colour_is_for_terminals_without_no_color(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert console.paint("x", "red", Terminal()) == "\x1b[31mx\x1b[0m"
    assert console.paint("x", "red", io.StringIO()) == "x"
    monkeypatch.setenv("NO_COLOR", "1")
    assert console.paint("x", "red", Terminal()) == "x"


@pytest.mark.parametrize(("stream", "shown"), [(Terminal, True), (io.StringIO, False)])
def test_progress_is_for_terminals(monkeypatch, stream, shown):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", stream())
    with console.progress("Work") as update:
        update(1, 4)
    assert ("Work: 25%" in sys.stderr.getvalue()) == bool(sys.stderr.getvalue()) == shown


def test_an_ascii_console_is_no_error(tmp_path):
    done = hairpin(tmp_path, "init", "été", "--example", "plasma", PYTHONIOENCODING="ascii")
    assert "\\xe9t\\xe9" in done.stdout


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*HAIRPIN, "tables", "list"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode != 0
    assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr


def test_ctrl_c_is_no_crash(tmp_path, monkeypatch, capsys):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("hairpin.cli.init.create_project", interrupt)
    assert main(["init", str(tmp_path)]) == 130
    assert capsys.readouterr().err == "error: interrupted\n"


@pytest.mark.parametrize(
    ("report", "message", "printed"),
    [
        (console.error, "my lap.toml:3: too tight", "my lap.toml:3: error: too tight"),
        (console.warn, "my lap.toml:3: blind", "my lap.toml:3: warning: blind"),
        (console.note, "my lap.toml:3: warning: lost", "my lap.toml:3: warning: lost"),
        (console.error, "my lap.toml: at 12:30: a gap", "error: my lap.toml: at 12:30: a gap"),
    ],
)
def test_a_message_about_a_line_starts_with_its_place(
    tmp_path, monkeypatch, capsys, report, message, printed
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my lap.toml").touch()
    report(message)
    assert capsys.readouterr().err == f"{printed}\n"


@pytest.mark.parametrize(
    "command", [["track", "check"], ["build"], ["revs", "build", "--game", "x"]], ids=" ".join
)
def test_on_windows_wildcards_among_the_tracks_are_expanded(command, tmp_path, monkeypatch):
    for name in ("b [2].toml", "a.toml", "b 2.toml", "notes.txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    given = []
    parse = argparse.ArgumentParser.parse_args

    def parse_and_note(parser, words):
        arguments = parse(parser, words)
        arguments.run = lambda arguments: given.extend(arguments.tracks) or 0
        monkeypatch.setattr(sys, "platform", "win32")
        return arguments

    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", parse_and_note)
    assert main([*command, "monza", "*.toml", "b [2].*", "*.gpx"]) == 0
    assert given == ["monza", "a.toml", "b 2.toml", "b [2].toml", "b [2].toml", "*.gpx"]


def test_rich_is_not_loaded_for_a_pipe(tmp_path):
    done = hairpin(tmp_path, "init", "new", "--example", "plasma", PYTHONPROFILEIMPORTTIME="1")
    assert "hairpin.cli.console" in done.stderr and " rich" not in done.stderr
