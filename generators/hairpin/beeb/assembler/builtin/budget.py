"""A limit on the work in one pass, so that source which would never finish fails quickly."""

from hairpin.beeb.assembler.builtin.faults import Fatal

DEFAULT_STEPS = 20_000_000

_BYTES_A_STEP = 16
_REVIEWS = 100  # In a pass that uses its whole budget


class Budget:
    """Counts steps. A statement is one; costlier things, such as deep macro calls, add more."""

    __slots__ = ("_interval", "_limit", "_next_review", "steps")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._interval = self._next_review = limit // _REVIEWS
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._limit:
            raise self._exhausted("This source does not seem to end.")

    def spend_on_bytes(self, count: int) -> None:
        """Charge for bulk data, so that the limit bounds memory as well as time."""
        self.spend(count // _BYTES_A_STEP)

    def is_review_due(self) -> bool:
        """Say, once in every so many steps, that it is time to check on the open loops."""
        if self.steps < self._next_review:
            return False
        self._next_review = self.steps + self._interval
        return True

    def check_loop(self, variable: str, began_at: int, begun: int, remaining: float) -> None:
        """Give up on a loop if, at its cost so far, it cannot finish within the limit."""
        each = (self.steps - began_at) / begun
        if not self.steps + remaining * each <= self._limit:  # Also true of NaN
            raise self._exhausted(f"The loop over {variable} has {remaining:.3g} turns to go.")

    def _exhausted(self, detail: str) -> Fatal:
        return Fatal(
            "Endless loop or runaway macro.",
            0,
            f"{detail} If it is meant to take over {self._limit:,} steps, raise --max-steps.",
        )
