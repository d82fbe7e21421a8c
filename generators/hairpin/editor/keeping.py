"""What the editor keeps for a track from one run to the next, in the user's own state folder."""

import contextlib
import hashlib
import json
import os
import re
import secrets
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from hairpin.editor.advice import Notice
from hairpin.editor.tracing import Tracing
from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically
from hairpin.outputs.journal import user_folder


class Keeping:
    """One track's address, tracing and notices, in a folder that only the user can open."""

    def __init__(self, track: Path) -> None:
        digest = hashlib.sha256(os.fsencode(track.resolve())).digest()
        self._folder = user_folder() / "editor" / digest[:12].hex()

    def token(self) -> str:
        """The secret part of the address. It lasts, so that an open page outlives a restart."""
        with contextlib.suppress(HairpinError):
            if re.fullmatch(rb"[\w-]{24}", kept := read_bytes(self._folder / "token")):
                return kept.decode()
        token = secrets.token_urlsafe(18)
        with contextlib.suppress(HairpinError):
            self._write("token", token.encode())
        return token

    def load(self) -> tuple[Tracing, tuple[Notice, ...]]:
        """What the last run left. Pictures that only its history had are deleted."""
        try:
            values = json.loads(read_bytes(self._folder / "work.json"))
            tracing = Tracing.of(values["tracing"])
            notices = tuple(Notice(*notice) for notice in values["notices"])
        except (HairpinError, ValueError, TypeError, KeyError):
            return Tracing(), ()
        for file in self._folder.glob("*.picture"):
            if not (tracing.picture and tracing.picture.digest == file.stem):
                file.unlink(missing_ok=True)
        return tracing, notices

    def store(self, tracing: Tracing, notices: Iterable[Notice]) -> None:
        values = {"tracing": asdict(tracing), "notices": list(notices)}
        self._write("work.json", json.dumps(values).encode())

    def add_picture(self, data: bytes) -> str:
        """Keep a picture, and give its digest."""
        digest = hashlib.sha256(data).hexdigest()
        self._write(f"{digest}.picture", data)
        return digest

    def picture(self, digest: str) -> bytes:
        return read_bytes(self._folder / f"{bytes.fromhex(digest).hex()}.picture")

    def _write(self, name: str, data: bytes) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            cause = f"cannot make {self._folder}: {error.strerror}"
            raise HairpinError(cause, remedy="Set HAIRPIN_STATE to another folder.") from error
        write_atomically(self._folder / name, data)
