"""What an import asks when a file does not settle which lap is meant, or which way it runs."""

from dataclasses import dataclass

from hairpin.errors import HairpinError
from hairpin.track.importing.options import Answer, as_flags

Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Choice:
    """One possible answer, with all that is needed to show it."""

    name: str
    length: float
    """In metres."""
    direction: str
    """Clockwise, anticlockwise or figure of eight, in lower case."""
    outline: Outline
    """Metres east and north, in the order driven. A question's choices share their origin."""
    answer: Answer
    """The options that pick it, to be added to those that were given."""


class QuestionError(HairpinError):
    """The file has several readings, and only its user knows which is meant."""

    def __init__(self, cause: str, prompt: str, choices: list[Choice]) -> None:
        super().__init__(cause, remedy=prompt)
        self.prompt = prompt
        """The question itself, as a sentence that names no option."""
        self.choices = choices
        self.spell = as_flags
        """Writes an answer as its user would give it."""

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.cause, self.prompt, self.choices), self.__dict__

    def __str__(self) -> str:
        answers = [self.spell(choice.answer) for choice in self.choices]
        width = max(map(len, answers))
        rows = [
            f"  {answer:{width}}  {choice.length:6,.0f} m, {choice.direction}: {choice.name}"
            for answer, choice in zip(answers, self.choices, strict=True)
        ]
        return "\n".join([super().__str__(), *rows])
