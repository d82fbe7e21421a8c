"""Tracks as generated source."""

from dataclasses import replace
from pathlib import Path

import pytest

import hairpin
from hairpin.build.settings import BuildSettings
from hairpin.game.roadside import scenery_for, scenery_values
from hairpin.game.track_data import track_values
from hairpin.game.track_layout import LAYOUT, read_values
from hairpin.game.track_source import build_tracks
from support.compiling import track_bytes
from support.race import EXTREME_CIRCUITS, circuit


@pytest.mark.parametrize("name", EXTREME_CIRCUITS)
def test_the_assembled_file_reads_back_as_the_tracks_values(name):
    stored = read_values(LAYOUT, track_bytes(circuit(name)))
    track = circuit(name)
    wanted = track_values(track) | scenery_values(track, scenery_for(track))
    assert stored.keys() == wanted.keys()
    for label, values in wanted.items():
        assert stored[label] == values + [0] * (len(stored[label]) - len(values)), label


def test_the_source_names_its_sections_and_assembles_where_it_lies(tmp_path):
    (program,) = build_tracks([circuit("monza")], BuildSettings(tmp_path))
    source = tmp_path / "tracks" / "monza.asm"
    assert "\\ Curva Grande\n" in source.read_text(encoding="ascii")
    assert hairpin.assemble(source).file("TRACK01") == program.files["TRACK01"]


def test_names_stay_text_and_like_named_files_stay_apart(tmp_path):
    plain = circuit("kestrel-ridge")
    odd = replace(plain, name='a"\nBRK', place_names=((0, 'x\r : ERROR "no" {{ 1 }} é'),))
    tracks = [replace(odd, file=Path(name)) for name in ("a/My $lap.toml", "b/my lap.gpx")]
    programs = build_tracks(tracks, BuildSettings(tmp_path))
    assert [program.entry for program in programs] == ["My-lap.asm", "my-lap-2.asm"]
    assert programs[1].files["TRACK02"].data == track_bytes(plain)
