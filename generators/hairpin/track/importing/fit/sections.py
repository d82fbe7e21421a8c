"""Fitted arcs as the sections of an author's track."""

import math

from hairpin.track.importing.fit.arcs import Arcs
from hairpin.track.model import Origin, Section, Track


def as_track(arcs: Arcs, name: str) -> Track:
    """A level track with a section for each arc, in the same place on the map."""
    sections = tuple(
        Section(angle=-math.degrees(turn), radius=length / abs(turn))
        if turn
        else Section(straight=length)
        for length, turn in zip(arcs.lengths.tolist(), arcs.turns.tolist(), strict=True)
    )
    bearing = (90 - math.degrees(arcs.heading)) % 360
    origin = Origin(float(arcs.start.real), float(arcs.start.imag), heading=bearing)
    return Track(name=name, sections=sections, origin=origin)
