"""`hairpin run`."""

import argparse
import re
from pathlib import Path

from hairpin.beeb.emulator.models import DEFAULT_MODEL, MODELS
from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.errors import HairpinError, UsageError

_EXAMPLES = """\
examples:
  hairpin run                               ssd/hairpin.ssd in b2, BeebEm or beebjit
  hairpin run mine.ssd --emulator beebjit --model master
  hairpin run --browser                     in jsbeeb's web page; nothing to install
  hairpin run --screenshot menu.png         no window: the screen after 10 seconds
  hairpin run --gif lap.gif --after 20 --seconds 5 --press RETURN@6 --press S@15-25
"""

_AFTER_SECONDS = 10.0
_GIF_SECONDS = 4.0
_MOST_GIF_SECONDS = 60
_MOST_SECONDS = 3600
_HEADLESS_ONLY = ("after", "seconds", "press", "raw")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("disc", nargs="?", type=Path, metavar="SSD", help="default: what `hairpin build` writes")
    add(
        "--emulator",
        metavar="NAME",
        help="b2, beebem, beebjit or a path to one",
    )
    add(
        "--model", choices=MODELS, help="the machine; default: a Model B, or as b2 or BeebEm is set"
    )
    add("--browser", action="store_true", help="play in jsbeeb's web page")
    add("--install-jsbeeb", action="store_true", help="install headless jsbeeb with npm, and stop")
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
    if headless + arguments.browser + arguments.install_jsbeeb > 1:
        raise UsageError("choose one of --browser, --install-jsbeeb, and --screenshot or --gif")
    for name in _HEADLESS_ONLY:
        if not headless and getattr(arguments, name) is not None:
            raise UsageError(f"--{name} needs --screenshot or --gif")
    if arguments.install_jsbeeb:
        _install_jsbeeb()
    elif headless:
        _capture(arguments)
    elif arguments.browser:
        _open_in_browser(arguments)
    else:
        from hairpin.beeb.emulator.desktop import open_on_desktop

        disc = _disc(arguments)
        desktop = open_on_desktop(disc, arguments.emulator, arguments.model)
        print(f"Opened {disc} in {desktop.name} ({desktop.program})")
        if desktop.name == "BeebEm":
            console.note(
                "BeebEm write-protects discs; to save, untick Write Protect 0 in its Disc Options"
            )
    return 0


def _disc(arguments: argparse.Namespace) -> Path:
    if arguments.disc:
        return Path(arguments.disc)
    from hairpin.targets import load_project

    disc = load_project().output
    if not disc.exists():
        raise HairpinError("there is no disc yet", file=disc, remedy="Run `hairpin build` first.")
    return disc


def _install_jsbeeb() -> None:
    from hairpin.beeb.emulator.jsbeeb_install import VERSION, package

    print(f"jsbeeb {VERSION} is in {package()}")


def _open_in_browser(arguments: argparse.Namespace) -> None:
    from hairpin.beeb.emulator.browser import open_in_browser, site

    if arguments.emulator not in (None, "jsbeeb"):
        raise UsageError("--browser always uses jsbeeb", remedy="Leave out --emulator.")
    disc = _disc(arguments)
    open_in_browser(disc, arguments.model or DEFAULT_MODEL, console.note)
    print(f"Opened {disc} in jsbeeb ({site()})")
    console.note(
        "changing a setting there moves the disc into the part of the address that the site is "
        "sent, and a reload may then fail; choose the machine with --model instead"
    )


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
    if arguments.emulator not in (None, "jsbeeb"):
        raise UsageError(f"{arguments.emulator} cannot run headless", remedy="Use jsbeeb.")
    disc, model = _disc(arguments), arguments.model
    with console.progress("Emulating") as update:
        written = capture(setup_for(disc, model), wanted, update)
    for path in written:
        print(f"Wrote {path}")
