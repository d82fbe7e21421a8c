"""Ways of driving a `BareRace`."""

from collections import deque

from hairpin.game.models.fixed_point import signed_word
from support.race import bearing, race_program, wrapped

FULL, FULL_LOCK = 255, 127


def autopilot_tick(race):
    """Play one tick of any session with the autopilot at the wheel."""
    start, end = (
        race.symbols[name] - race.symbols["RACE_ADDRESS"] for name in ("Autopilot", "autopilotEnd")
    )
    controls = race.read("ReadControls", end - start)
    race.load("ReadControls", race.code[start:end])
    race.tick()
    race.load("ReadControls", controls)


def head_for(race, point, mph=255):
    """Play one tick heading straight for a point, whatever is in the way."""
    error = signed_word(bearing(wrapped(point - race.camera)) - race.heading)
    steering = max(-FULL_LOCK, min(FULL_LOCK, round(error / 12)))
    race.work(throttle=FULL * (race.speed < mph), steering=steering)
    race.tick()


class LateDriver:
    """Brakes in good time, but steers only for where the car has already got to, and late."""

    def __init__(self, race, pace=0.8, delay_ticks=6):
        self.race, self.pace = race, pace
        self._coming = deque([0] * delay_ticks)
        offset = race.symbols["ReadDrivingKeys"] - race.symbols["RACE_ADDRESS"]
        race.poke("ReadDrivingKeys", race_program().files["RACE"].data[offset])

    def tick(self):
        self._coming.append(sum(self.race.symbols[f"KEY_{key}"] for key in self._keys()))
        self.race["keysDown"] = self._coming.popleft()
        self.race.tick()

    def _keys(self):
        race, speeds = self.race, self.race.track.speeds
        wish = self.pace * min(speeds[(race.segment() + i) % len(speeds)] for i in range(6))
        aim = race.road.point(race.place() + 2 + race["mph"] / 20)
        error = signed_word(bearing(wrapped(aim - race.camera)) - race.heading)
        error -= 4 * race.peek("spin", size=2, signed=True)
        if abs(error) > 500:
            yield "RIGHT" if error > 0 else "LEFT"
        if race.speed < wish:
            yield "THROTTLE"
        elif race.speed > wish + 4:
            yield "BRAKE"
