"""A track file's TOML, with advice on the slips that people make in one."""

from pathlib import Path

from hairpin import toml
from hairpin.errors import HairpinError
from hairpin.toml import MAX_BYTES, Document
from hairpin.track.problems import Problem, TrackError

_IMPORT_IT = "For a map or a log, use `hairpin track import`."
_REMEDIES = (
    (r"^\s*[<{]", _IMPORT_IT),
    (r"^\s*\[\s*section\s*\]", "Start each section with [[section]], in double brackets."),
)


def parse_document(data: bytes, file: Path | None) -> Document:
    """Parse TOML, or raise TrackError to say where and why it is not."""
    if len(data) > MAX_BYTES:
        cause = f"it is larger than a track file can be ({MAX_BYTES:,} bytes)"
        raise TrackError([Problem(cause, _IMPORT_IT, file)])
    try:
        return toml.parse(data, file, remedies=_REMEDIES, repeated="[[section]]")
    except HairpinError as error:
        raise TrackError([Problem(error.cause, error.remedy or "", file, error.line)]) from error
