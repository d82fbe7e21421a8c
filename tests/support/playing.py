"""A small project to play and debug, `hairpin run` serving it, and its page in Chromium."""

import contextlib
import subprocess
import sys

from hairpin.beeb.disc.images import read_image
from hairpin.cli.main import main
from support.editor import until
from support.emulators import need_emulator

HAIRPIN = (sys.executable, "-m", "hairpin")
VERSION, KEY, TOTAL, STICK, SCORE = 0x70, 0x71, 0x72, 0x73, 0x74

# Once a field it reads the joystick and the keyboard. S saves SCORE, and B beeps.
SOURCE = """\
ORG &70
.version SKIP 1
.key     SKIP 1
.total   SKIP 1
.stick   SKIP 1
.score   SKIP 1
ORG &2000
.Main
 LDA #0 : STA key
 LDA #1
 STA version
.Loop
{
 LDA #19 : JSR &FFF4
 JSR Sum
 LDA #&80 : LDX #1 : JSR &FFF4 : STY stick
 LDA #&81 : LDX #0 : LDY #0 : JSR &FFF4 : BCS Loop
 STX key
 CPX #'B' : BNE quiet
 LDA #7 : JSR &FFEE
.quiet
 CPX #'S' : BNE Loop
 LDA version : STA score
 LDX #LO(command) : LDY #HI(command) : JSR &FFF7
 JMP Loop
.command EQUS "SAVE SCORE 74+1", 13
}
.Sum
 LDA #0 : CLC
{% for number in (1, 2, 4) %}
 ADC #{{ number }}
{% endfor %}
 STA total
 RTS
SAVE "MAIN", Main, P%, &FF0000 + Main, &FF0000 + Main
"""


def line_of(text):
    return next(number for number, line in enumerate(SOURCE.splitlines(), 1) if text in line)


def make_project(folder, output="ssd/game.ssd", settings=""):
    """Write it and build it. Gives the output's path."""
    (folder / "asm").mkdir()
    toml = f'format = 1\noutput = "{output}"\nprograms = ["main.asm"]\nboot = "MAIN"\n{settings}'
    (folder / "hairpin.toml").write_text(toml, encoding="ascii")
    rebuild(folder, 1)
    return folder / output


def edit(folder, version):
    text = SOURCE.replace("LDA #1\n", f"LDA #{version}\n")
    (folder / "asm" / "main.asm.j2").write_text(text, encoding="ascii")


def rebuild(folder, version):
    edit(folder, version)
    with contextlib.chdir(folder):
        assert main(["build"]) == 0


def saved(disc, name="SCORE"):
    file = read_image(disc).files.find(name)
    return file and file.data


@contextlib.contextmanager
def running(folder, *words):
    """Run a `hairpin` command that lasts, and give the process."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*HAIRPIN, *words], cwd=folder, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def playing(chromium, folder, *words):
    """The page of `hairpin run`."""
    need_emulator()
    with running(folder, "run", "--browser", "--no-open", *words) as process:
        address = process.stdout.readline().strip()
        assert address.startswith("http://127.0.0.1:"), process.stderr.read()
        chromium.get_log("browser")
        try:
            yield PlayingPage(chromium, address, process)
        finally:
            chromium.execute_script("localStorage.clear()")
            chromium.get("about:blank")


class PlayingPage:
    """It is driven by real pointer and key events; scripts only look."""

    def __init__(self, chromium, address, server):
        self.chromium, self.server = chromium, server
        chromium.get(address)
        until(lambda: self.look("Boolean(machine.beeb)"))

    def look(self, expression):
        script = f'const {{ machine }} = await import("./machine.js"); return {expression};'
        return self.chromium.execute_script(script)

    def byte(self, address):
        return self.look(f"machine.beeb.cpu.peekmem({address})")

    def await_byte(self, address, value):
        until(lambda: self.byte(address) == value)

    def find(self, selector):
        return until(lambda: self.chromium.find_elements("css selector", selector))[0]

    def text(self, selector):
        return self.look(f"document.querySelector({selector!r})?.innerText ?? ''")

    def keys(self, *keys):
        self.chromium.switch_to.active_element.send_keys(*keys)

    def faults(self):
        return [entry["message"] for entry in self.chromium.get_log("browser")]
