"""Turns the circuits on a Revs disc into tracks that their owner can edit."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from hairpin.beeb.disc import DiscFile
from hairpin.errors import HairpinError
from hairpin.outputs.kinds import EXTRACTED_TRACK
from hairpin.outputs.rule import Output, write_outputs
from hairpin.revs.gearbox import usual_power
from hairpin.revs.layouts.decoder import DecodedTrack, decode, is_track_file
from hairpin.revs.layouts.track_file import LOAD_ADDRESS
from hairpin.revs.release import read_files
from hairpin.revs.road import lengths_of, running_total
from hairpin.revs.signs import PICTURES
from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiled import MIN_SEGMENTS
from hairpin.track.file.names import bbc_text
from hairpin.track.file.writer import format_track
from hairpin.track.importing.fit.deviation import Deviation
from hairpin.track.importing.fit.polyline import resample_loop
from hairpin.track.importing.prepared_lap import PreparedLap
from hairpin.track.importing.selection import select_fit
from hairpin.track.model import REVS_CREDIT, Overrides, RevsSetup, RoadSign, Track
from hairpin.track.units import SEGMENT_UNITS, UNITS_PER_METRE

_SPACING_METRES = 4.0
_FURTHEST_SIGN_METRES = 60
_COMMENT = """\
{name}, extracted from a Revs disc by `hairpin revs extract`.
The circuits of Revs are copyright: keep this file, and what you make of it, for your own use."""


@dataclass(frozen=True)
class ExtractedCircuit:
    """One circuit that was written out."""

    name: str
    layout: str
    path: Path
    sections: int
    deviation: Deviation
    """From the centre line that the game builds."""


def find_circuits(disc: Path, warn: Callable[[str], None] | None = None) -> list[DecodedTrack]:
    """Every sound track on a disc. One with no name gets the file's."""
    circuits: dict[bytes, DecodedTrack] = {}
    faults: dict[str, str | None] = {}
    for file in read_files(disc):
        if file.load & 0xFFFF == LOAD_ADDRESS or is_track_file(file.data):
            try:
                circuits[file.data] = _read_circuit(file)
                faults[file.name] = None
            except HairpinError as error:
                # Another way of reading the image may yet find this file whole.
                faults.setdefault(file.name, error.cause)
    for name, fault in faults.items():
        if fault and warn:
            warn(f"{disc}: left out {name}, as {fault}")
    if not circuits:
        raise HairpinError(
            "there are no Revs circuits on this disc",
            file=disc,
            remedy="Give an unprotected Revs disc; the Revs+ one has all six circuits.",
        )
    return list(circuits.values())


def _read_circuit(file: DiscFile) -> DecodedTrack:
    if file.missing:
        raise HairpinError("the image ends before it does")
    decoded = decode(file.data)
    if decoded.road.largest_gap > SEGMENT_UNITS or decoded.road.length < MIN_SEGMENTS:
        raise HairpinError("its sections do not join up into a lap")
    return replace(decoded, name=bbc_text(decoded.name or file.name))


def as_editable(circuit: DecodedTrack) -> tuple[Track, Deviation]:
    """The fewest straights and bends that follow a circuit closely, with its hills and signs."""
    road = circuit.road
    line = road.centre_line()
    prepared = PreparedLap(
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
    fit = select_fit(prepared, circuit.name, None, lambda done, total: None)
    track = replace(fit.track, credit=REVS_CREDIT, revs=_setup(circuit.setup))
    return _with_signs(track, circuit), fit.deviation


def _setup(found: RevsSetup) -> RevsSetup:
    """Without `power` if it follows from the gears, so that it goes on following them."""
    power = () if found.power == usual_power(found.gears) else found.power
    return replace(found, power=power, fixed_start_line=True)


def _with_signs(track: Track, circuit: DecodedTrack) -> Track:
    """Give each of the circuit's signs to the section that it stands beside."""
    road, course = circuit.road, Course(track)
    along = running_total(lengths_of(np.diff(road.centre_line()[:, :2], axis=0)))
    signs: dict[int, list[RoadSign]] = {}
    for sign in dict.fromkeys(circuit.signs):
        if sign.section >= len(road.sizes) or sign.picture >= len(PICTURES):
            continue
        offsets = sign.stands_at(road) - road.middle
        segment = int(lengths_of(offsets).argmin())
        if lengths_of(offsets[segment]) > _FURTHEST_SIGN_METRES * UNITS_PER_METRE:
            continue
        distance = course.start_line + float(along[(segment - road.start_line) % road.length])
        index = course.section_at(distance)
        is_left = (offsets[segment] * (road.left - road.right)[segment]).sum() > 0
        at = float(round(distance % course.length - course.starts[index]))
        signs.setdefault(index, []).append(
            RoadSign(PICTURES[sign.picture], at, "left" if is_left else "right")
        )
    sections = list(track.sections)
    for index, own in signs.items():
        own.sort(key=lambda sign: sign.at or 0)
        sections[index] = replace(sections[index], overrides=Overrides(signs=tuple(own)))
    return replace(track, sections=tuple(sections))


def extract_circuits(
    disc: Path,
    folder: Path,
    *,
    force: bool,
    warn: Callable[[str], None],
    progress: Callable[[str], None],
) -> list[ExtractedCircuit]:
    """Write a TOML file for each circuit. Nothing is written unless all of them can be."""
    circuits = find_circuits(disc, warn)
    paths = _paths(folder, circuits)
    fits = []
    for circuit in circuits:
        progress(circuit.name)
        fits.append(as_editable(circuit))
    written, files = [], {}
    for circuit, path, (track, deviation) in zip(circuits, paths, fits, strict=True):
        text = format_track(track, _COMMENT.format(name=circuit.name))
        files[Output(path, EXTRACTED_TRACK, force, [disc])] = text.encode()
        written.append(
            ExtractedCircuit(circuit.name, circuit.layout, path, len(track.sections), deviation)
        )
    write_outputs(files)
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
