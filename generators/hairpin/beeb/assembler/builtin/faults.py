"""What goes wrong within one statement. Messages are worded as beebasm's; hints are our own."""

BAD_EXPRESSION = "Bad expression."
EMPTY_EXPRESSION = "Expression not found."
ALREADY_DEFINED = "Symbol already defined."
ILLEGAL_OPERATION = "Operation attempted with invalid or out of range values."
INVALID_NAME = (
    "Invalid symbol name; must start with a letter and contain only letters, numbers and "
    "underscore."
)
MISMATCHED_PARENTHESES = "Mismatched parentheses."
NEGATIVE = "Constant cannot be negative."
NOT_DEFINED = "Symbol not defined."
NUMBER_TOO_BIG = "Number too big."
OUT_OF_RANGE = "Out of range."
TYPE_MISMATCH = "Type mismatch."
UNEXPECTED_COMMA = "Unexpected comma encountered."


class Fault(Exception):
    """An error at a column of the statement being run. Assembly goes on, to find others."""

    def __init__(self, message: str, column: int = 0, hint: str | None = None) -> None:
        self.message = message
        self.column = column
        self.hint = hint


class Undefined(Fault):
    """A symbol has no value. On the first pass that is often no error."""

    def __init__(self, name: str, column: int) -> None:
        self.message = NOT_DEFINED
        self.column = column
        self.hint = None
        self.name = name


class LayoutFault(Fault):
    """An error in where code falls, which is not worth reporting if a statement has been lost."""


class FileFault(Fault):
    """An error that beebasm reports against a file's name rather than a line of source."""

    def __init__(self, subject: str, message: str, hint: str | None = None) -> None:
        super().__init__(message, 0, hint)
        self.subject = subject


class Fatal(Fault):
    """An error that ends the run at once."""
