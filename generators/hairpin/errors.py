"""The one error hierarchy, which the command line turns into messages and exit codes."""

import os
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


def users_line(error: BaseException) -> tuple[str, int] | None:
    """The innermost file and line behind an error that is not Hairpin's or a library's."""
    import sysconfig
    import traceback

    libraries = (os.path.dirname(__file__) + os.sep, sysconfig.get_path("stdlib") + os.sep)
    found = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        is_library = file.startswith(libraries) or f"-packages{os.sep}" in file
        if not is_library and os.path.isfile(file):
            found = file, line
    return found


class Caution(str):
    """A notice that prints as a warning, where the rest print as notes."""

    __slots__ = ()
