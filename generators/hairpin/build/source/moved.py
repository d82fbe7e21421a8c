"""Paths under `asm/` that a release had and that have changed since.

A project's override at a former path still takes effect, and its INCLUDEs of one still work.
"""

_RACE_FOLDERS = {
    "position": "position order walker ring place locate",
    "car": "controls joystick autopilot drivetrain handling recovery rivals contact laps",
    "view": "camera stations edges pieces fill road columns scene traffic marks pictures shapes "
    "erase",
    "dashboard": "text dashboard mirrors map sound",
}

MOVED = {
    f"race/{name}.asm": f"race/{folder}/{name}.asm"
    for folder, names in _RACE_FOLDERS.items()
    for name in names.split()
}
"""Each former path, and the path of that file now."""

_OTHER_PATH = MOVED | {now: former for former, now in MOVED.items()}


def known_as(name: str) -> tuple[str, ...]:
    """Every path that means the same file as `name`, that one first."""
    return (name, _OTHER_PATH[name]) if name in _OTHER_PATH else (name,)
