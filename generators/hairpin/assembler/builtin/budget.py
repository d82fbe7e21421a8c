"""A limit on the work in one pass, so that source which would never finish fails quickly."""

from hairpin.assembler.builtin.faults import Fatal

DEFAULT_STEPS = 20_000_000

_TRIAL_STEPS = 100_000  # How long a loop runs before its cost so far is taken as typical


class Budget:
    """Counts steps. A statement is one; costlier things, such as deep macro calls, add more."""

    __slots__ = ("_limit", "steps")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._limit:
            raise self._exhausted("This source does not seem to end.")

    def check_loop(self, began_at: int, done: int, remaining: float) -> None:
        """Give up on a loop as soon as it is clear that it cannot finish within the limit."""
        spent = self.steps - began_at
        each = spent / done if spent > _TRIAL_STEPS else 0.0
        if not self.steps + remaining * each <= self._limit or remaining > 1e3 * self._limit:
            raise self._exhausted(f"The loop has {remaining:.3g} more times to go round.")

    def _exhausted(self, detail: str) -> Fatal:
        return Fatal(
            "Endless loop or runaway macro.",
            0,
            f"{detail} If it is meant to take over {self._limit:,} steps, raise --max-steps.",
        )
