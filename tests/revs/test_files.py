"""Track files: what is written reads back, and the game's own circuits decode."""

import json
import os
import struct
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hairpin.errors import HairpinError
from hairpin.revs.layouts import track_file
from hairpin.revs.layouts.decoder import decode, is_track_file
from hairpin.revs.release import read_files
from hairpin.revs.road import wrapped
from support.compiling import compile_for_revs
from support.revs import TRACKS, all_game_discs, compiled, file_of, track_file_of


@pytest.fixture(scope="module")
def files():
    return {name: track_file_of(name) for name in TRACKS}


def sealed(body):
    return bytes(body[:0x725]) + track_file.checksum(body) + b"REVSMade up\r"


@pytest.mark.parametrize("name", TRACKS)
def test_a_file_decodes_to_the_road_that_was_compiled(files, name):
    track, decoded = compiled(name), decode(files[name])
    assert (decoded.name, decoded.layout) == (track.name, track.layout)
    assert (list(decoded.signs), decoded.setup) == (track.contents.signs, track.contents.setup)
    assert decoded.road.start_line == track.road.start_line
    assert np.array_equal(wrapped(decoded.road.edges), wrapped(track.road.edges))


@pytest.mark.parametrize("name", TRACKS)
def test_the_checksum_counts_the_low_two_bits_of_the_body(files, name):
    counts = np.bincount(np.frombuffer(files[name][:0x725], np.uint8) % 4) % 256
    assert list(files[name][0x725:0x729]) == counts.tolist()


@pytest.mark.parametrize("name", TRACKS)
def test_section_zero_is_repeated_for_the_steering_look_ahead(files, name):
    data = files[name]
    end = data[0x6FA]
    assert data[end : end + 8] == data[:8]
    assert data[0x600 + end : 0x608 + end] == data[0x600:0x608]


@pytest.mark.parametrize("name", TRACKS)
def test_the_header_fits_the_field_into_a_lap_and_has_decimal_limits(files, name):
    data = files[name]
    (length,) = struct.unpack_from("<H", data, 0x6FC)
    assert 20 * (data[0x718] + 1) <= length
    seconds = [60 * int(f"{data[0x703 + i]:x}") + int(f"{data[0x700 + i]:x}") for i in range(3)]
    assert seconds == [*compiled(name).contents.setup.qualifying, 0]


def test_a_plain_file_gives_the_same_road_when_read_backwards(files):
    """Backwards, the game steps back through the table and never looks at the coordinates."""
    data, road = files["kidney"], compiled("kidney").road
    assert data[0x722] == 0x60
    table = np.column_stack([track_file.signed_bytes(data, p, 256) for p in (0x100, 0x200, 0x300)])
    place, visited = road.edges[0, :3], []
    for section in reversed(range(len(road.sizes))):
        flags, size = data[0x600 + 8 * section], data[0x607 + 8 * section]
        index = data[0x605 + 8 * ((section + 1) % len(road.sizes))] - 1
        for segment in range(size):
            place = place - table[(index - segment * (flags & 1)) % (data[0x6FB] or 256)]
            visited.append(place)
    assert np.array_equal(visited[::-1], road.edges[:, :3])


def test_a_name_becomes_plain_text_that_cannot_end_early():
    track = compile_for_revs(replace(TRACKS["kidney"], name='Nürburg\r"ring" ' + "x" * 60))
    data = file_of(track.contents, track.stretches)
    assert data[0x729:] == b"REVSNurburg 'ring' " + b"x" * 16 + b".\r"


def test_the_extra_layout_applies_its_changes_before_every_segment():
    body = bytearray(0x725)
    body[0x722:0x725] = 0x4C, 0x00, 0x57
    struct.pack_into("<BBHH", body, 0x6FA, 8, 40, 3, 1)
    body[0x600], body[0x607], body[0x1C6] = 0x40, 3, 128
    body[0x128], body[0x328], body[0x428] = 0x40, 2, 2  # Two right angles, tilting up
    body[0x129], body[0x329], body[0x429] = 0xC0, 0xFF, 1  # One back to the left, tilting down
    road = decode(sealed(body)).road
    assert road.start_line == 2
    assert road.vectors.tolist() == [[120, 2, 0, 0, 60], [0, 4, -120, 60, 0], [120, 3, 0, 0, 60]]


@pytest.mark.parametrize(
    ("name", "offset", "value", "reason"),
    [
        ("kidney", 0x6FC, 1, "do not add up"),
        ("kidney", 0x722, 0xEA, "unknown kind"),
        ("sweepers", 0x128, 0, "do not cover"),
    ],
)
def test_a_damaged_file_is_refused(files, name, offset, value, reason):
    body = bytearray(files[name])
    body[offset] = value
    with pytest.raises(HairpinError, match="checksum"):
        decode(bytes(body[:0x725]) + b"\xff" * 4)
    with pytest.raises(HairpinError, match=reason):
        decode(sealed(body))


def test_the_games_own_circuits_match_the_measured_figures():
    if not os.environ.get("REVS_FIGURES"):
        pytest.skip("set REVS_FIGURES to a JSON file of the original circuits' measured figures")
    reference = Path(os.environ["REVS_FIGURES"])
    circuits = {c["name"]: c for c in json.loads(reference.read_text("utf-8"))["circuits"]}
    found = {
        f.data for d in all_game_discs().values() for f in read_files(d) if is_track_file(f.data)
    }
    assert found
    for decoded in map(decode, found):
        circuit, road = circuits[decoded.name], decoded.road
        edges = wrapped(road.edges)
        assert (decoded.layout, road.start_line) == (
            circuit["format"],
            circuit["start_line_segment"],
        )
        assert edges.sum(axis=0).tolist() == circuit["column_sums"]
        assert road.largest_gap == circuit["largest_join_gap"]
        sections = np.column_stack([road.sizes, decoded.curved, edges[road.firsts]])
        assert sections.tolist() == circuit["sections"]
        for segment, *sample in circuit["samples"]:
            assert edges[segment].tolist() == sample
