"""Small tracks for tests, and an independent account of where their roads go."""

from dataclasses import replace

import numpy as np

from hairpin.track.engine.compiler import compile_road, sound_road
from hairpin.track.model import Section, Track

OVAL = """\
format = 1
name = "Oval"
width = 13.0

[[section]]
name = "Pit straight"
straight = 500

[[section]]
name = "North"
right = 180
radius = 40

[[section]]
straight = 500

[[section]]
name = "South"
right = 180
radius = 40
"""


def lap(*sections, **fields):
    return Track(name="Test", sections=tuple(sections), **fields)


def oval(straight=500.0, radius=40.0, way=1, **fields):
    half = (Section(straight=straight), Section(angle=180.0 * way, radius=radius))
    return lap(*half, *half, **fields)


def edited(track, index, **fields):
    sections = list(track.sections)
    sections[index] = replace(sections[index], **fields)
    return replace(track, sections=tuple(sections))


def figure_of_eight():
    return lap(
        Section(straight=240.0),
        Section(angle=270.0, radius=120.0),
        Section(straight=240.0),
        Section(angle=-270.0, radius=120.0),
    )


def compiled(track):
    return compile_road(sound_road(track))


def integrate(track, step=0.02):
    """The centre line as x + zi at most `step` metres apart, by adding up short steps."""
    runs, turns = [], []
    for section in track.sections:
        count = int(section.length / step) + 1
        runs.append(np.full(count, section.length / count))
        turns.append(np.full(count, np.radians(section.angle) / count))
    runs, turns = np.concatenate(runs), np.concatenate(turns)
    bearings = np.radians(track.origin.heading) + np.cumsum(turns) - turns / 2
    steps = runs * (np.sin(bearings) + 1j * np.cos(bearings))
    return complex(track.origin.x, track.origin.z) + np.concatenate([[0], np.cumsum(steps)])
