"""`hairpin run`."""

import argparse
import contextlib
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from hairpin.beeb.emulator.models import MODELS
from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.errors import HairpinError, UsageError

if TYPE_CHECKING:
    from hairpin.serving import LocalServer

_EXAMPLES = """\
examples:
  hairpin run                               in b2, BeebEm or beebjit, or else in your browser
  hairpin run mine.ssd --emulator beebjit --model master
  hairpin run --browser                     in your browser, offline
  hairpin run --debug                       the same, with the source beside the screen
  hairpin run --screenshot menu.png         no window: the screen after 10 seconds
  hairpin run --gif lap.gif --after 20 --seconds 5 --press RETURN@6 --press S@15-25
"""

_AFTER_SECONDS = 10.0
_GIF_SECONDS = 4.0
_MOST_GIF_SECONDS = 60
_MOST_SECONDS = 3600
_HEADLESS_ONLY = ("after", "seconds", "press", "raw")
_FOR_THE_PAGE = (".adf", ".adl", ".uef", ".rom", ".html")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add(
        "disc",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a disc, a tape or a ROM; default: what `hairpin build` writes",
    )
    add("--emulator", metavar="NAME", help="b2, beebem, beebjit or a path to one")
    add(
        "--model",
        choices=MODELS,
        help="default: the project's, or a Model B, or as b2 or BeebEm is set",
    )
    add(
        "--rom",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a sideways ROM to fit; may be repeated",
    )
    add("--browser", action="store_true", help="play in a page, served to this computer alone")
    add("--debug", action="store_true", help="play in that page, with its debugger open")
    add("--no-open", action="store_true", help="print the page's address, and open no browser")
    add(
        "--install-jsbeeb",
        action="store_true",
        help="install jsbeeb now, not on first use, and stop",
    )
    add = parser.add_argument_group("headless (times are emulated seconds)").add_argument
    add("--screenshot", type=Path, metavar="PNG", help="save the screen")
    add("--gif", type=Path, metavar="GIF", help="save an animation")
    add("--after", type=_seconds, metavar="S", help=f"from power-on; default: {_AFTER_SECONDS:g}")
    add("--seconds", type=_seconds, metavar="S", help=f"GIF length; default: {_GIF_SECONDS:g}")
    add(
        "--press",
        type=_press,
        action="append",
        metavar="KEY@S[-S]",
        help="tap a key at a time, or hold it between two; may be repeated",
    )
    add(
        "--raw",
        action="store_true",
        default=None,
        help="a screenshot of exact pixels, not of a television",
    )
    add_force(parser)
    parser.set_defaults(run=_run)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or float(text) > _MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not 0 to {_MOST_SECONDS} seconds")
    return float(text)


def _press(text: str) -> tuple[str, list[float]]:
    from hairpin.beeb.emulator.keys import check_name

    key, _, span = text.rpartition("@")
    if not key:
        raise argparse.ArgumentTypeError(f"{text!r} should be like SPACE@5 or S@10-12.5")
    try:
        check_name(key)
    except HairpinError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    times = [_seconds(time) for time in span.split("-", 1)]
    if times != sorted(set(times)):
        raise argparse.ArgumentTypeError(f"{text!r} must end after it starts")
    return key, times


def _run(arguments: argparse.Namespace) -> int:
    headless = bool(arguments.screenshot or arguments.gif)
    in_page = arguments.browser or arguments.debug
    if headless + in_page + arguments.install_jsbeeb > 1:
        raise UsageError(
            "choose one of --browser or --debug, --screenshot or --gif, and --install-jsbeeb"
        )
    for name in _HEADLESS_ONLY:
        if not headless and getattr(arguments, name) is not None:
            raise UsageError(f"--{name} needs --screenshot or --gif")
    if (headless or in_page) and arguments.emulator:
        cause = "the page, --screenshot and --gif always use jsbeeb"
        raise UsageError(cause, remedy="Leave out --emulator.")
    if arguments.install_jsbeeb:
        _install_jsbeeb()
    elif headless:
        _capture(arguments)
    elif in_page or not _open_on_desktop(arguments):
        _play_in_page(arguments)
    return 0


def _disc(arguments: argparse.Namespace) -> Path:
    from hairpin.play.watching import take_word
    from hairpin.targets import load_project

    disc = Path(arguments.disc or load_project().output)
    for notice in take_word(disc):
        console.warn(notice)
    if not (arguments.disc or disc.exists()):
        raise HairpinError("there is no disc yet", file=disc, remedy="Run `hairpin build` first.")
    return disc


def _install_jsbeeb() -> None:
    from hairpin.beeb.emulator.jsbeeb_install import VERSION, package

    print(f"jsbeeb {VERSION} is in {package()}")


def _open_on_desktop(arguments: argparse.Namespace) -> bool:
    """False if none was asked for, and the page is the only way to play this."""
    from hairpin.beeb.emulator.desktop import find_desktop, usual_desktop
    from hairpin.play.keeper import open_on_desktop
    from hairpin.play.saves import is_read_only
    from hairpin.running import machine_for

    disc = _disc(arguments)
    model, roms = machine_for(disc, arguments.model, arguments.rom)
    needs_page = bool(roms) or disc.suffix.lower() in _FOR_THE_PAGE
    if arguments.emulator:
        desktop = find_desktop(arguments.emulator)
        if needs_page:
            cause = f"Hairpin gives {desktop.name} only a DFS disc, with no extra ROMs"
            raise UsageError(cause, remedy="Leave out --emulator, to play in the page.")
    elif needs_page or arguments.no_open or (usual := usual_desktop(model)) is None:
        return False
    else:
        desktop = usual
    open_on_desktop(desktop, disc, model)
    print(f"Opened {disc} in {desktop.name} ({desktop.program})")
    if is_read_only(disc):
        console.warn(f"{disc} is read-only, so what you save will not reach it")
    if not desktop.can_save:
        console.warn("BeebEm write-protects the disc; to save, untick Write Protect 0 in its menus")
    return True


def _play_in_page(arguments: argparse.Namespace) -> None:
    from hairpin.beeb.emulator.machine import EmulatorMissingError
    from hairpin.play.player import Player
    from hairpin.play.saves import is_read_only
    from hairpin.play.server import mount
    from hairpin.serving import LocalServer

    def show(server: LocalServer) -> None:
        print(server.address, flush=True)
        if not arguments.no_open:
            server.open_page()

    disc, player = _disc(arguments), Player()
    try:
        player.insert(disc, arguments.model, arguments.rom, keep_saves=True, debug=arguments.debug)
    except EmulatorMissingError as missing:
        if not arguments.browser or arguments.debug or shutil.which("npm"):
            raise
        _play_in_public_site(disc, arguments, missing, show)
        return
    with (
        contextlib.suppress(KeyboardInterrupt),
        LocalServer.for_file("hairpin run", disc) as server,
    ):
        mount(server, player)
        show(server)
        can_save = player.keeps_saves and not is_read_only(disc)
        saves = "gets whatever you save" if can_save else "cannot be saved to"
        console.note(f"playing {disc}, which {saves}. Ctrl-C stops.")
        server.serve_forever()
    player.finish()


def _play_in_public_site(
    disc: Path,
    arguments: argparse.Namespace,
    missing: HairpinError,
    show: "Callable[[LocalServer], None]",
) -> None:
    from hairpin.beeb.emulator.browser import open_in_browser, site
    from hairpin.running import setup_for

    setup = setup_for(disc, arguments.model, arguments.rom)
    if setup.roms or disc.suffix.lower() in _FOR_THE_PAGE:
        raise missing
    console.warn(f"playing in {site()}, where saves last only until the tab closes: {missing}")
    open_in_browser(disc, setup.model, show)


def _capture(arguments: argparse.Namespace) -> None:
    from hairpin.beeb.emulator.capture import Capture, capture
    from hairpin.beeb.emulator.machine import SECOND
    from hairpin.beeb.emulator.recording import KeyPress
    from hairpin.running import setup_for

    after = _AFTER_SECONDS if arguments.after is None else arguments.after
    length = _GIF_SECONDS if arguments.seconds is None else arguments.seconds
    if arguments.seconds is not None and not arguments.gif:
        raise UsageError("--seconds is a GIF's length", remedy="Time a screenshot with --after.")
    if not 0 < length <= _MOST_GIF_SECONDS:
        raise UsageError(f"a GIF lasts more than 0 seconds, and at most {_MOST_GIF_SECONDS}")
    wanted = Capture(
        screenshot=arguments.screenshot,
        gif=arguments.gif,
        start=round(after * SECOND),
        length=round(length * SECOND),
        presses=[
            KeyPress(key, *(round(time * SECOND) for time in times))
            for key, times in arguments.press or ()
        ],
        raw=bool(arguments.raw),
        force=arguments.force,
    )
    setup = setup_for(_disc(arguments), arguments.model, arguments.rom)
    with console.progress("Emulating") as update:
        written = capture(setup, wanted, update)
    for path in written:
        print(f"Wrote {path}")
