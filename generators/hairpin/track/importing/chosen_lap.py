"""From a file to the one lap that is meant, the right way round: all of an import but the fit."""

from dataclasses import dataclass, replace
from pathlib import Path

from hairpin.errors import UsageError
from hairpin.track.importing.choosing import Ranking, choose_loop
from hairpin.track.importing.describing import as_choice, describe_loops, direction_round
from hairpin.track.importing.drawing import Drawing
from hairpin.track.importing.options import DIRECTIONS, Answer, ImportOptions
from hairpin.track.importing.questions import QuestionError
from hairpin.track.importing.reading import rank_drawing, read_loops
from hairpin.track.importing.source_loop import SourceLoop


@dataclass(frozen=True)
class ChosenLap:
    """A file, and the loop of it that is to be raced."""

    drawing: Drawing
    ranking: Ranking
    loop: SourceLoop
    reason: str
    is_backwards: bool
    """Whether the file has it against the direction that the user gave."""
    notes: list[str]

    @property
    def number(self) -> int:
        """Its place in the list of loops, from 1."""
        return self.ranking.loops.index(self.loop) + 1

    @property
    def description(self) -> str:
        """Which loop it is and why, or nothing if there was no other."""
        loops = self.ranking.loops
        if len(loops) == 1:
            return ""
        words = describe_loops(list(dict.fromkeys([loops[0], self.loop])))[-1]
        return f"chose loop {self.number} of {len(loops):,} ({words}) {self.reason}"


def choose_lap(path: Path, options: ImportOptions) -> ChosenLap:
    """Raises QuestionError if neither the file nor the options settle it."""
    drawing, ranking = read_loops(path, options)
    loop, reason = choose_loop(ranking, options)
    direction = direction_round(loop.lap.points)
    if options.direction and direction not in DIRECTIONS:
        raise UsageError(
            f"the lap is a {direction}, which runs neither way round",
            remedy="Leave out --direction, and use --reverse or --mirror if it comes out wrong.",
        )
    is_contrary = options.direction not in (None, direction)
    notes = []
    if options.mirror is None and drawing.is_mirrored is None and not options.direction:
        raise _which_way(loop, direction)
    # A log was driven the right way, so if it disagrees with its user, its axes are at fault.
    is_sure = drawing.is_mirrored is not None and not drawing.mirror_evidence
    if is_contrary and options.mirror is None and not is_sure:
        mirrored = rank_drawing(drawing, replace(options, mirror=not drawing.is_mirrored))
        ranking, loop, is_contrary = mirrored, mirrored.loops[ranking.loops.index(loop)], False
    elif options.mirror is None and drawing.mirror_evidence:
        way = "south" if drawing.is_mirrored else "north"
        notes.append(f"its y or z was taken to point {way}, going by {drawing.mirror_evidence}")
    return ChosenLap(drawing, ranking, loop, reason, is_contrary, notes)


def _which_way(loop: SourceLoop, direction: str) -> QuestionError:
    answers: list[Answer] = [{"mirror": False}, {"mirror": True}]
    other = direction
    if direction in DIRECTIONS:
        other = DIRECTIONS[direction == DIRECTIONS[0]]
        answers = [{"direction": direction}, {"direction": other}]
    north = as_choice(loop, "z points north", answers[0])
    outline = tuple((x, -z) for x, z in north.outline)
    south = replace(
        north, name="z points south", direction=other, outline=outline, answer=answers[1]
    )
    return QuestionError(
        "its y is up, and nothing says whether z is north or south: one is a mirror image",
        "Which way does the lap run?",
        [north, south],
    )
