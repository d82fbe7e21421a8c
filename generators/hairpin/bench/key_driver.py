"""A driver who has only the keys, each up or down, and who acts a picture late."""

from hairpin.beeb.emulator.machine import Machine
from hairpin.bench.moment import Moment
from hairpin.track.engine.compiled import CompiledTrack

THROTTLE, BRAKE, LEFT, RIGHT = "S", "A", "L", ";"
PACE = 0.8
"""Of the track's speeds."""
_FULL_LOCK = 127
_CLEAR_LINES = 85
"""Between the middles of two cars that are side by side."""


class KeyDriver:
    """Follows the racing line, and passes slower cars where there is room."""

    def __init__(self, bbc: Machine, track: CompiledTrack, aim_gain: bytes) -> None:
        """`aim_gain` is the autopilot's table of lock for an angle, by speed."""
        self._bbc, self._speeds, self._gain = bbc, track.speeds, aim_gain
        self._held: set[str] = set()
        self._chosen: set[str] = set()
        self._line: float | None = None

    def drive(self, now: Moment) -> None:
        keys, self._chosen = self._chosen, self._choose(now)
        self._bbc.key_up(*self._held - keys)
        self._bbc.key_down(*keys - self._held)
        self._held = keys

    def _choose(self, now: Moment) -> set[str]:
        mph = now.byte("mph")
        ahead = now.here + 1 + mph * 16 / 256
        line, wish = self._plan(now, int(ahead))
        was = now.byte("carRacingLine") if self._line is None else self._line
        self._line = was + (line - was) / 5
        lock = now.angle(now.point(ahead, self._line)) * self._gain[mph >> 3] / 1024
        wheel = _signed(now.byte("steering"))

        # A key is held until the wheel is near the lock wanted, and then the wheel centres itself.
        keys = set()
        for key, way in ((RIGHT, 1), (LEFT, -1)):
            if mph and way * lock > max(way * wheel - 6, 6):
                keys.add(key)
        is_settled = abs(_signed(now.byte("axleSlide", 3))) < 5 and abs(lock) < _FULL_LOCK
        if now.byte("countdown") or (mph < wish and (is_settled or mph < 30)):
            keys.add(THROTTLE)
        elif mph > wish + 3:
            keys.add(BRAKE)
        return keys

    def _plan(self, now: Moment, ahead: int) -> tuple[float, float]:
        """The racing line and the speed to aim for."""
        coming = (self._speeds[(now.segment(0) + step) % now.lap] for step in range(4))
        wish, ours = PACE * min(coming), now.byte("carRacingLine")
        line = min(205, max(50, now.byte("ringLine", now.slot(ahead))))
        close = [(gap, car) for gap, car in now.rivals() if -1 < gap < 9]
        for gap, car in reversed(close[:2]):
            theirs = now.byte("carRacingLine", car)
            is_in_the_way = abs(theirs - line) < _CLEAR_LINES
            if gap < 1.2 and (is_in_the_way or (theirs > line) != (theirs > ours)):
                line = theirs + (_CLEAR_LINES if ours > theirs else -_CLEAR_LINES)
            elif gap < 5 and is_in_the_way and wish > now.byte("carSpeedHi", car) + 3:
                line = theirs + (_CLEAR_LINES if theirs < 128 else -_CLEAR_LINES)
        for gap, car in close:
            if gap > 0.7 and abs(now.byte("carRacingLine", car) - ours) < 62:
                wish = min(wish, now.byte("carSpeedHi", car) + 7 * (gap - 1.8))
        return min(225, max(30, line)), wish


def _signed(byte: int) -> int:
    return (byte ^ 0x80) - 0x80
