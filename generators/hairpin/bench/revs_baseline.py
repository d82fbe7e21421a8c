"""The original game's frame rate, measured from the user's own disc, to set beside ours."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hairpin.beeb.disc import HOST, BootOption, Disc, DiscFile, disc_image
from hairpin.beeb.emulator.boot import boot
from hairpin.beeb.emulator.machine import SECOND, Machine
from hairpin.errors import HairpinError
from hairpin.revs.layouts.decoder import decode, is_track_file
from hairpin.revs.layouts.track_file import LOAD_ADDRESS
from hairpin.revs.play import session
from hairpin.revs.play.autopilot import Autopilot
from hairpin.revs.release import GAME_ADDRESS, find_game, read_files
from hairpin.revs.road import RevsRoad

MOVING_FRAMES = 150

_PACK_PARTS = 6
"""The nearest car is drawn in up to four parts, and each of the others in one."""
_OBJECT_TYPE = 0x37
_SETS_TYPE = range(0x2AD8, 0x2ADB)
"""The instruction that sets the type of each object that the game takes to be in view."""
_CAR_TYPES = range(6)
_PACK_SPEED, _PACK_GAP = 50, 2
"""The autopilot cannot keep up with a free field, so it follows close behind a slowed one."""
_SETTLING_FRAMES = 4
_MOST_STANDING_FRAMES = 400
_CRASH_CYCLES = 2 * SECOND


@dataclass(frozen=True)
class Scene:
    """The cycles between one picture and the next, interrupts included, in one kind of scene."""

    name: str
    frames: int
    median: int
    p95: int
    worst: int

    @property
    def fps(self) -> float:
        """Frames a second at the median."""
        return SECOND / self.median


class Sample(NamedTuple):
    """One frame."""

    cycles: int
    moving: bool
    car_parts: int


def measure_baseline(
    disc: Path,
    *,
    frames: int = MOVING_FRAMES,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Scene]:
    """Drive `frames` frames of practice, then as many of a race from the back of the grid."""
    program, track = find_game(disc).program, _circuit(disc)
    road = decode(track).road
    runs = []
    for index, start in enumerate((session.start_practice, session.start_race)):
        samples: list[Sample] = []
        with _loaded(program, track) as machine:
            start(machine)
            for sample in _drive(machine, road, frames):
                samples.append(sample)
                progress(index * frames + sum(each.moving for each in samples), 2 * frames)
        runs.append(samples)
    return summarise(*runs)


def summarise(practice: Sequence[Sample], race: Sequence[Sample]) -> list[Scene]:
    """Sort frames into scenes, leaving out any scene that did not arise."""
    scenes = {
        "alone": [frame for frame in practice if frame.moving],
        "on the grid": [frame for frame in race if not frame.moving],
        "in a pack": [frame for frame in race if frame.moving and frame.car_parts >= _PACK_PARTS],
    }
    return [_scene(name, frames) for name, frames in scenes.items() if frames]


def _scene(name: str, frames: Sequence[Sample]) -> Scene:
    costs = sorted(frame.cycles for frame in frames)
    median, p95 = (costs[math.ceil(share * len(costs)) - 1] for share in (0.5, 0.95))
    return Scene(name, len(costs), median, p95, costs[-1])


def _circuit(disc: Path) -> bytes:
    """Silverstone, which every release has, or else the disc's first circuit."""
    tracks = [file for file in read_files(disc) if is_track_file(file.data)]
    if not tracks:
        raise HairpinError(
            "this disc has the game but no circuit", file=disc, remedy="Give a complete Revs disc."
        )
    return max(tracks, key=lambda file: "SILV" in file.name.upper()).data


@contextlib.contextmanager
def _loaded(program: bytes, track: bytes) -> Iterator[Machine]:
    """Start the unaltered game from BASIC's prompt, as the releases' own menus all differ."""
    files = (
        DiscFile("T", track, HOST | LOAD_ADDRESS),
        DiscFile("G", program, HOST | GAME_ADDRESS, HOST | GAME_ADDRESS),
    )
    with boot(disc_image(Disc(files, boot_option=BootOption(0)))) as machine:
        machine.run_to_text(">")
        machine.type("*L.T\n")
        machine.run_to_text("T\n>")
        machine.type("*G\n")
        yield machine


def _drive(machine: Machine, road: RevsRoad, moving_frames: int) -> Iterator[Sample]:
    for _ in range(_SETTLING_FRAMES):
        frame = session.next_frame(machine)
    pilot = Autopilot(machine, road, frame)
    pilot.following = _PACK_GAP
    machine.watch_writes([range(_OBJECT_TYPE, _OBJECT_TYPE + 1)])
    moved = 0
    for _ in range(moving_frames + _MOST_STANDING_FRAMES):
        pilot.drive(frame)
        session.hold_back_rivals(machine, frame, _PACK_SPEED)
        before, frame = frame, session.next_frame(machine)
        parts = sum(w.pc in _SETS_TYPE and w.value in _CAR_TYPES for w in machine.writes())
        sample = Sample(frame.cycle - before.cycle, moved > 0 or frame.speed > 0, parts)
        if sample.cycles > _CRASH_CYCLES:
            return  # what follows is a pause and a restart, not racing
        yield sample
        moved += sample.moving
        if moved == moving_frames:
            return
