"""Where the assembler has got to: the files and macros being read, and what is open in them."""

from typing import NamedTuple

from hairpin.beeb.assembler.builtin.source import Location, Program, Statement


class Macro(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    program: Program
    start: int
    end: int
    file: str
    line_offset: int


class Opening(NamedTuple):
    """Where a construct began, for the error if it never ends."""

    statement: Statement
    line_offset: int


class Conditional:
    """An IF that is being followed, or a macro definition that is being passed over."""

    __slots__ = ("had_else", "is_macro", "opening", "taken")

    def __init__(self, opening: Opening, *, is_macro: bool = False) -> None:
        self.opening = opening
        self.is_macro = is_macro
        self.taken = False
        self.had_else = False


class Loop:
    __slots__ = ("began_at", "body", "end", "step", "value", "variable")

    def __init__(
        self, variable: str, start: float, end: float, step: float, body: int, began_at: int
    ) -> None:
        self.variable = variable
        self.value = start
        self.end = end
        self.step = step
        self.body = body
        """The index of the statement after the FOR."""
        self.began_at = began_at
        """The steps that had been spent before it."""

    def has_passed_end(self) -> bool:
        return self.value > self.end if self.step > 0 else self.value < self.end


class Block:
    """An open scope: a pair of braces, a macro call or a loop."""

    __slots__ = ("iteration", "loop", "opening", "serial")

    def __init__(self, opening: Opening, serial: int, loop: Loop | None) -> None:
        self.opening = opening
        self.serial = serial
        self.loop = loop
        self.iteration = 0


class Frame:
    """One reading of a source file, or one expansion of a macro."""

    def __init__(self, file: str, program: Program, outer_blocks: int) -> None:
        self.file = file
        self.line_offset = 0
        """What SOURCELINE has added to line numbers."""
        self.program = program
        self.index = 0
        """The next statement to run."""
        self.end = len(program.statements)
        self.statement = Statement("", 1, 0, "", False)
        self.macro: Macro | None = None
        self.outer_blocks = outer_blocks
        """How many blocks were open on entry; the frame cannot close these."""
        self.conditionals: list[Conditional] = []
        self.repeat: Block | None = None
        """A loop that goes round again when the current line ends."""

    @classmethod
    def expanding(cls, macro: Macro, outer_blocks: int) -> "Frame":
        frame = cls(macro.file, macro.program, outer_blocks)
        frame.macro, frame.line_offset = macro, macro.line_offset
        frame.index, frame.end = macro.start, macro.end
        return frame

    def location(self) -> Location:
        return Location(self.file, self.statement.line + self.line_offset)

    def opening(self) -> Opening:
        return Opening(self.statement, self.line_offset)

    def point_at(self, opening: Opening) -> None:
        """Make errors refer to the start of a construct."""
        self.statement, self.line_offset = opening
