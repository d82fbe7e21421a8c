"""The author's proving run: a lap of the real game by autopilot, checked as it goes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from hairpin.beeb.emulator.machine import SECOND, Machine, NotReachedError
from hairpin.beeb.emulator.sheet import Shot
from hairpin.revs.compiler import RevsTrack
from hairpin.revs.game_memory import BUFFER_SEGMENTS
from hairpin.revs.layouts.track_file import CAR_COUNT
from hairpin.revs.play import session
from hairpin.revs.play.autopilot import Autopilot
from hairpin.revs.play.session import GameState
from hairpin.revs.play.viewpoints import choose_viewpoints
from hairpin.revs.road import (
    ACROSS_SCALE,
    Integers,
    RevsRoad,
    ahead_of,
    lengths_of,
    right_of,
    wrapped,
)

_COMPARED = BUFFER_SEGMENTS - 2
"""When the car rolls backwards, the game leaves the oldest entries facing the other way."""
_COMPARE_EVERY = 24
_SETTLING_FRAMES = 4
_LOST_SEGMENTS = 3
_RECKLESS = 1.5
"""Times a bend's target speed."""
_CRASH_CYCLES = 2 * SECOND
_PATIENCE_FRAMES = 400
_ONE_LAP = 2
"""Crossings of the line, as the grid is behind it."""
_MOST_TROUBLE_SHOTS = 4
_FEELER_AHEAD, _FEELER_ASIDE, _FEELER_MARGIN = 170, 60, 20
"""Where the two pixels that the game reads for grass lie on the ground, in world units."""
_NEARBY = np.arange(-4, 9)


@dataclass(frozen=True)
class Trouble:
    """Something that went wrong in one of the author's sections."""

    section: str
    line: int | None
    what: str
    times: int


@dataclass
class Proof:
    """What happened on one lap."""

    backwards: bool
    finished: bool = False
    frames: int = 0
    frames_on_grass: int = 0
    """By the game's own reckoning, whether or not the car deserved it."""
    segments_compared: int = 0
    segments_wrong: int = 0
    computer_laps: list[float] = field(default_factory=list)
    """The best time of each computer car that finished a lap. A backwards lap has no cars."""
    trouble: list[Trouble] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list, repr=False)

    @property
    def passed(self) -> bool:
        field_lapped = self.backwards or len(self.computer_laps) == CAR_COUNT - 1
        return self.finished and field_lapped and not self.trouble

    def summary(self) -> dict[str, object]:
        """Everything but the pictures, for a report."""
        return {"passed": self.passed} | {k: v for k, v in vars(self).items() if k != "shots"}


def prove(
    machine: Machine,
    track: RevsTrack,
    *,
    backwards: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Proof:
    """Drive a lap on a machine that is booting a disc of this one track.

    Forwards it is a race, from the back of the grid. Backwards it is practice, with no traffic.
    """
    run = _Run(machine, track, backwards)
    try:
        run.drive(progress or (lambda done, total: None))
    except NotReachedError as error:
        run.note(f"the game hung: {error.cause.splitlines()[0]}")
    return run.conclude()


def expected_edges(road: RevsRoad, *, backwards: bool) -> Integers:
    """What the segment buffer should hold. Backwards, each left point uses the next vector."""
    if not backwards:
        return road.edges
    return np.hstack([road.edges[:, :3], road.right + ACROSS_SCALE * road.vectors[:, 3:]])


class _Run:
    def __init__(self, machine: Machine, track: RevsTrack, backwards: bool) -> None:
        self._machine = machine
        self._track = track
        self._road = track.road
        self._proof = Proof(backwards)
        self._segment = track.road.start_line
        self._notes: Counter[tuple[int, str]] = Counter()
        self._expected = expected_edges(track.road, backwards=backwards)
        self._compared = np.zeros(track.road.length, dtype=bool)
        self._wrong = self._compared.copy()
        self._half_width = lengths_of(track.road.left - track.road.right).mean() / 2
        self._viewpoints = choose_viewpoints(track, backwards=backwards)

    def note(self, what: str, segment: int | None = None) -> None:
        """Record some trouble, with a picture the first time that it happens to the player."""
        key = (self._track.section_at(self._segment if segment is None else segment), what)
        if key not in self._notes and len(self._notes) < _MOST_TROUBLE_SHOTS and segment is None:
            self._shoot(self._track.course.track.label(key[0]), what)
        self._notes[key] += 1

    def drive(self, progress: Callable[[int, int], None]) -> None:
        frame = self._start()
        backwards, length = self._proof.backwards, self._road.length
        pilot = Autopilot(self._machine, self._road, frame, backwards=backwards)
        furthest = last_advance = compared_at = 0
        while not self._is_over(frame, pilot.travelled):
            pilot.drive(frame)
            self._segment = pilot.segment
            self._watch(frame, pilot)
            if frame.is_race:
                self._watch_rivals(frame)
            if pilot.travelled >= compared_at:
                self._compare(frame)
                compared_at = pilot.travelled + _COMPARE_EVERY
                progress(min(pilot.travelled, length), length)
            if pilot.travelled > furthest:
                furthest, last_advance = pilot.travelled, self._proof.frames
            if self._proof.frames - last_advance > _PATIENCE_FRAMES or furthest > 2 * length:
                self.note("the lap could not be finished")
                return
            before, frame = frame, session.next_frame(self._machine)
            self._proof.frames += 1
            if frame.cycle - before.cycle > _CRASH_CYCLES:
                self.note("the car hit the fence")
                return
        self._proof.finished = True
        if not backwards:
            laps = session.best_laps(self._machine)
            self._proof.computer_laps = sorted(laps[: frame.player] + laps[frame.player + 1 :])

    def _start(self) -> GameState:
        if self._proof.backwards:
            session.start_practice(self._machine)
            session.turn_round(self._machine)
        else:
            session.start_race(self._machine)
        for _ in range(_SETTLING_FRAMES):
            frame = session.next_frame(self._machine)
        self._segment = frame.segments(self._road)[frame.player]
        self._shoot("The start")
        return frame

    def _is_over(self, frame: GameState, travelled: int) -> bool:
        all_lapped = self._proof.backwards or frame.cars.crossings.min() >= _ONE_LAP
        return bool(all_lapped) and travelled >= self._road.length

    def _watch(self, frame: GameState, pilot: Autopilot) -> None:
        length = self._road.length
        self._proof.frames_on_grass += frame.on_grass
        believed = frame.segments(self._road)[frame.player]
        if abs((believed - pilot.segment + length // 2) % length - length // 2) > _LOST_SEGMENTS:
            self.note("the game lost the car's place on the road")
        if frame.facing_backwards != self._proof.backwards:
            self.note("the car spun")
        elif pilot.off_centre > self._half_width:
            self.note("the car left the road")
        elif frame.on_grass and self._is_well_on_the_road(frame):
            self.note("the game drew grass under a car that was on the road")
        if not frame.drew_road:
            self.note("the game drew no road")
        for view in [view for view in self._viewpoints if view.is_due(pilot.segment, length)]:
            self._viewpoints.remove(view)
            self._shoot(view.caption)

    def _is_well_on_the_road(self, frame: GameState) -> bool:
        """Whether our model has tarmac at both of the places where the game feels for grass."""
        heading = np.array([frame.heading])
        aside = _FEELER_ASIDE * right_of(heading) * [[-1], [1]]
        feelers = np.rint([frame.x, frame.z] + _FEELER_AHEAD * ahead_of(heading) + aside)
        near = self._road.middle.take(self._segment + _NEARBY, axis=0, mode="wrap")
        points = np.concatenate([near, (near[1:] + near[:-1]) / 2])
        gaps = wrapped(np.rint(feelers[:, None] - points).astype(np.int64))
        return bool(lengths_of(gaps).min(axis=1).max() < self._half_width - _FEELER_MARGIN)

    def _watch_rivals(self, frame: GameState) -> None:
        speeds, segments = frame.cars.speeds, frame.segments(self._road)
        limits = np.array(self._track.speed_limits)[frame.cars.sections]
        for car in np.delete(np.arange(CAR_COUNT), frame.player):
            if speeds[car] > _RECKLESS * limits[car]:
                self.note("a computer car failed to slow down", segments[car])

    def _compare(self, frame: GameState) -> None:
        if frame.facing_backwards != self._proof.backwards:
            return
        section, offset = frame.front
        behind = np.arange(_COMPARED) * (1 if self._proof.backwards else -1)
        segments = (self._road.firsts[section] + offset + behind) % self._road.length
        found = session.segment_buffer(self._machine, frame)[:_COMPARED]
        wrong = wrapped(found - self._expected[segments]).any(axis=1)
        for segment in segments[wrong & ~self._wrong[segments]]:
            self.note("the game's road differs from our model", segment)
        self._compared[segments] = True
        self._wrong[segments] |= wrong

    def _shoot(self, caption: str, trouble: str = "") -> None:
        self._proof.shots.append(Shot(self._machine.screenshot(raw=True), caption, trouble))

    def conclude(self) -> Proof:
        proof, track = self._proof, self._track.course.track
        proof.segments_compared = int(self._compared.sum())
        proof.segments_wrong = int(self._wrong.sum())
        proof.trouble = [
            Trouble(track.label(index), track.sections[index].place.line, what, times)
            for (index, what), times in self._notes.items()
        ]
        return proof
