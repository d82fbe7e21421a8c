"""The field: who drives each car, and how fast in each class."""

from typing import NamedTuple

from hairpin.game.shared_figures import CAR_COUNT

NAME_LENGTH = 7
PLAYER = "YOU"

RIVALS = (
    "FALCON",
    "MERLIN",
    "GOSHAWK",
    "EAGLE",
    "OSPREY",
    "KESTREL",
    "HARRIER",
    "SAKER",
    "HOBBY",
    "LANNER",
    "KITE",
    "HARPY",
    "CONDOR",
    "BUZZARD",
    "GRIFFON",
    "SHIKRA",
    "BESRA",
    "OWL",
    "VULTURE",
)
"""Birds of prey, fastest first."""

NAMES = (PLAYER, *RIVALS)
"""By car: the player has car 0."""
assert len(NAMES) == CAR_COUNT

PACE_SPREAD = 0.10
"""How much slower the last rival is than the first."""


class RacingClass(NamedTuple):
    """A level of difficulty. Pace is in 256ths of a track's speed profile."""

    name: str
    top_pace: int

    @property
    def paces(self) -> tuple[int, ...]:
        """By car. The player's entry, which only the autopilot can use, is the best rival's."""
        step = self.top_pace * PACE_SPREAD / (len(RIVALS) - 1)
        return (self.top_pace, *(round(self.top_pace - step * i) for i in range(len(RIVALS))))


CLASSES = (RacingClass("Novice", 208), RacingClass("Amateur", 224), RacingClass("Expert", 240))
"""Slowest first.

A track's speeds assume a car that changes direction at once. The player's cannot, and at its best
laps 4 to 6% slower, which the best Expert rival all but matches.
"""
