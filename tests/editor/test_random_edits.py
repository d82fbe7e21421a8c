"""Random edits keep the lap closed and all that they do not name, and Undo gives back each file."""

import random
import re
from dataclasses import replace

import pytest

from hairpin.editor.changes import change_for
from hairpin.editor.request import Request
from hairpin.editor.session import Session
from hairpin.errors import HairpinError
from hairpin.locations import TRACKS_FOLDER
from hairpin.track.course.closure import close
from hairpin.track.file.reader import parse_track
from hairpin.track.survey import survey

EDITS = 25
SAVINGS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 12))]
FIELDS = {"name": "Épingle", "roadside.left": "rocks", "kerbs": "both", "speed_mph": "80"}


def annotated(name, dice):
    """A bundled circuit, with comments and keys of an author's own in half of its sections."""

    def heading(match):
        mark = dice.randrange(10**6)
        own = f"# above {mark}\n[[section]]\nbraking = {mark % 90 + 10}  # beside {mark}\n"
        return own if mark % 2 else match[0]

    text = (TRACKS_FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    return re.sub(r"\[\[section\]\]\n", heading, text) + "\n[revs]\nclock_trim = 30  # fin é\n"


def random_edit(dice, lap):
    index = dice.randrange(len(lap.shaped.sections))
    section, key = lap.shaped.sections[index], dice.choice(list(FIELDS))
    size = "radius" if section.is_bend else "straight"
    resized = f"{getattr(section, size) * dice.uniform(0.8, 1.3):.1f}"
    place = lap.course.starts[index] + section.length * dice.uniform(0.2, 0.8)
    return {"section": index} | dice.choice(
        [
            {"kind": "pull", "share": 0.5, "east": dice.gauss(0, 20), "north": dice.gauss(0, 20)},
            {"kind": "set", "key": size, "text": resized},
            {"kind": "set", "key": key, "text": FIELDS[key]},
            {"kind": "height", "part": 0, "height": lap.course.height(place) + dice.gauss(0, 1)},
            *[{"kind": "delete"}] * 2,
            *({"kind": kind, "distance": place} for kind in ("split", "bend", "chicane", "start")),
        ]
    )


def own(section, edit):
    """What only an edit that names it may change. Its sizes may give way to a neighbour's."""
    name = re.sub(r"Turn \d+", "Turn", section.name) if edit["kind"] == "start" else section.name
    return name, section.width, section.overrides


def assert_only_what_was_named_changed(edit, before, after):
    named = list(before.sections)[edit["section"]]
    for key, old in before.sections.items():
        new = after.sections.get(key)
        if key == named and edit["kind"] in ("set", "delete"):
            continue
        if new is None:  # It was joined to the straight before, and had nothing of its own
            assert (edit["kind"], old.name, old.heights, old.overrides.braking) == (
                "delete",
                "",
                (),
                None,
            )
            continue
        assert own(new, edit) == own(old, edit)
        if key != named and edit["kind"] not in ("height", "delete"):
            assert (new.climbs, new.heights) == (old.climbs, old.heights)
    lost = set(re.findall("#.*", before.text)) - set(re.findall("#.*", after.text))
    deleted = before.text.splitlines()[before.sections[named].place.line - 2].split()[-1:]
    assert all(edit["kind"] == "delete" and comment.split()[-1:] == deleted for comment in lost)
    old, new = parse_track(before.text), parse_track(after.text)
    assert replace(new, sections=old.sections, origin=old.origin, start_line=old.start_line) == old


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits(tmp_path, seed):
    dice, path = random.Random(seed), tmp_path / "mine.toml"
    encoding, line_end = SAVINGS[seed % 4]
    text = annotated(["kestrel-ridge", "laguna-seca", "silverstone"][seed % 3], dice)
    path.write_bytes(text.replace("\n", line_end).encode(encoding, errors="replace"))
    session, files = Session(path), [path.read_bytes()]
    for _ in range(EDITS):
        edit, before = random_edit(dice, session.lap), session.now
        try:
            session.change(change_for(Request(edit), before))
        except HairpinError:
            assert path.read_bytes() == files[-1]
            continue
        if path.read_bytes() != files[-1]:
            files.append(path.read_bytes())
        track = parse_track(files[-1].decode(encoding))
        level = [replace(section, climbs=(), heights=()) for section in track.sections]
        assert close(replace(track, sections=tuple(level))).gap.metres < 0.5, edit
        assert not [each for each in survey(track).errors if "add up" in str(each)], edit
        assert_only_what_was_named_changed(edit, before, session.now)
    assert len(files) > EDITS / 2
    for data in reversed(files[:-1]):
        session.undo()
        assert path.read_bytes() == data
    for data in files[1:]:
        session.redo()
        assert path.read_bytes() == data
