"""The one error hierarchy, which the command line turns into messages and exit codes."""

from os import PathLike


class HairpinError(Exception):
    """Something the user can put right. Prints as `file:line: cause. Remedy`."""

    exit_code = 1

    def __init__(
        self,
        cause: str,
        *,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        remedy: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.remedy = remedy

    def messages(self) -> list[str]:
        """One message for each thing that is wrong."""
        return [str(self)]

    def __str__(self) -> str:
        text = f"{self.cause.rstrip('.')}. {self.remedy}" if self.remedy else self.cause
        if self.file is None:
            return text
        return f"{self.file}: {text}" if self.line is None else f"{self.file}:{self.line}: {text}"


class UsageError(HairpinError):
    """The command's arguments do not make sense together."""

    exit_code = 2
