"""Turns the circuits on a Revs disc into tracks that their owner can edit."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from hairpin.errors import HairpinError
from hairpin.maths.units import UNITS_PER_METRE
from hairpin.revs.decoder import DecodedTrack, decode, is_track_file
from hairpin.revs.release import read_files
from hairpin.revs.road import lengths_of
from hairpin.track.fit.deviation import Deviation
from hairpin.track.fit.polyline import resample_loop
from hairpin.track.importers.selection import select_fit
from hairpin.track.importers.subject import Subject
from hairpin.track.model import Track
from hairpin.track.names import bbc_text
from hairpin.track.writer import refuse_to_overwrite, save_track

_SPACING_METRES = 4.0
_COMMENT = """\
{name}, extracted from a Revs disc by `hairpin revs extract`.
The circuits of Revs are copyright: keep this file, and what you make of it, for your own use."""


@dataclass(frozen=True)
class Extracted:
    """One circuit that was written out."""

    name: str
    layout: str
    path: Path
    sections: int
    deviation: Deviation
    """From the centre line that the game builds."""


def find_circuits(disc: Path) -> list[DecodedTrack]:
    """Every track file on a disc, known by its checksum. One with no name gets the file's."""
    circuits: dict[bytes, DecodedTrack] = {}
    for file in read_files(disc):
        if is_track_file(file.data):
            try:
                decoded = decode(file.data)
            except HairpinError as error:
                cause = f"{file.name} is {error.cause}"
                raise HairpinError(cause, file=disc, remedy=error.remedy) from error
            circuits[file.data] = replace(decoded, name=bbc_text(decoded.name or file.name))
    if not circuits:
        raise HairpinError(
            "there are no Revs circuits on this disc",
            file=disc,
            remedy="Give an unprotected Revs disc; the Revs+ one has all six circuits.",
        )
    return list(circuits.values())


def as_editable(circuit: DecodedTrack) -> tuple[Track, Deviation]:
    """The fewest straights and bends that follow a circuit closely, with its hills."""
    road = circuit.road
    line = road.centre_line()
    subject = Subject(
        outline=line[:, :2],
        even=resample_loop(line, _SPACING_METRES),
        scale=1.0,
        width=round(float(np.median(lengths_of(road.left - road.right))) / UNITS_PER_METRE, 1),
        noise=0.0,
        places=[],
        start=0,
        is_start_fixed=True,
        notes=[],
    )
    fit = select_fit(subject, circuit.name, None, lambda done, total: None)
    return replace(fit.track, credit="Extracted from a Revs disc"), fit.deviation


def extract_circuits(
    disc: Path, folder: Path, *, force: bool, progress: Callable[[str], None]
) -> list[Extracted]:
    """Write a TOML file for each circuit. Nothing is written unless all of them can be."""
    circuits = find_circuits(disc)
    paths = _paths(folder, circuits)
    for path in () if force else paths:
        refuse_to_overwrite(path)
    fits = []
    for circuit in circuits:
        progress(circuit.name)
        fits.append(as_editable(circuit))
    written = []
    for circuit, path, (track, deviation) in zip(circuits, paths, fits, strict=True):
        save_track(track, path, comment=_COMMENT.format(name=circuit.name), force=force)
        written.append(
            Extracted(circuit.name, circuit.layout, path, len(track.sections), deviation)
        )
    return written


def _paths(folder: Path, circuits: list[DecodedTrack]) -> list[Path]:
    """The prefix keeps them apart from the bundled circuits, and from names that Windows bars."""
    paths: list[Path] = []
    for circuit in circuits:
        stem = "-".join(["revs", *re.findall("[a-z0-9]+", circuit.name.lower())])
        path, copy = folder / f"{stem}.toml", 1
        while path in paths:
            copy += 1
            path = folder / f"{stem}-{copy}.toml"
        paths.append(path)
    return paths
