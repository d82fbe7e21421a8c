"""The targets that there are."""

from typing import Any

from hairpin.build.own import OwnTarget
from hairpin.build.target import Target
from hairpin.game.target import GameTarget
from hairpin.revs.target import RevsTarget

TARGETS: dict[str, type[Target[Any]]] = {
    kind.name: kind for kind in (GameTarget, RevsTarget, OwnTarget)
}

OPTIONS = {name: about for kind in TARGETS.values() for name, about in kind.options().items()}
"""Every target's options."""
