"""Putting an import's question to the user, with a picture of the choices."""

from pathlib import Path

from hairpin.cli import console
from hairpin.errors import HairpinError
from hairpin.outputs.kinds import TRACK_PICTURE
from hairpin.outputs.rule import Output
from hairpin.track.importing import bare_name
from hairpin.track.importing.questions import QuestionError


def ask(question: QuestionError, folder: Path = Path()) -> Path | None:
    """Print the question and draw its choices in `folder`. Gives the picture, if it was written."""
    from hairpin.track.picture.choices import draw_choices

    console.error(question)
    if "loop" in question.choices[0].answer:
        console.note("a lap's published length also picks it: --length METRES")
    picture = folder / f"{bare_name(Path(question.file or 'circuit'))}-layouts.png"
    try:
        Output(picture, TRACK_PICTURE).write(draw_choices(question).png())
    except HairpinError as error:
        console.note(f"they could not be drawn in {picture}, as {error.cause}")
        return None
    console.note(f"they are drawn in {picture}")
    return picture
