"""The parts of the race program that a build can leave out, to make room for others."""

from collections.abc import Iterable

from hairpin.errors import UsageError

FEATURES = {
    "rivals": "the other nineteen cars",
    "mirrors": "cars in the mirrors",
    "map": "the dashboard's map",
    "sound": "the engine, tyres and contact",
    "joystick": "the analogue joystick",
    "assist": "steering assistance",
    "ghost": "the time trial's ghost car",
}
"""Each is `HAS_` and its name in capitals in the 6502 source."""

TIME_TRIAL = "trial"
"""A whole program, which a disc can be without."""

_NEEDS = {"mirrors": "rivals"}


def switches(without: Iterable[str]) -> dict[str, bool]:
    """Whether each feature is in a build that leaves these out."""
    absent = list(without)
    for name in absent:
        if name not in FEATURES:
            remedy = (
                f"The race can do without {', '.join(FEATURES)}, and a disc without {TIME_TRIAL}."
            )
            raise UsageError(f"no feature is called {name!r}", remedy=remedy)
    return {name: name not in absent and _NEEDS.get(name) not in absent for name in FEATURES}
