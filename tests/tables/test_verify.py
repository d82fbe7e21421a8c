"""Finding tables in binaries and discs, whole or damaged."""

import random

import pytest

from hairpin import verify_file
from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.tables.builtin import BUILT_IN
from hairpin.tables.registry import get_table
from support.revs import game_disc

NOISE = random.Random(1).randbytes(1000)
TRACK_BYTES = 2560

built_in = pytest.mark.parametrize("table", BUILT_IN, ids=lambda table: table.name)


@pytest.fixture
def saved(tmp_path):
    def save(data, name="program.bin"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


def damaged(data, offsets):
    return bytes(byte ^ 0x54 if at in offsets else byte for at, byte in enumerate(data))


def disc_of(**files):
    return disc_image(Disc(files=tuple(DiscFile(name, data) for name, data in files.items())))


def places(report):
    return [(finding.table, finding.file, finding.offset) for finding in report.findings]


def wrong_indices(finding):
    return [entry.index for entry in finding.check.wrong]


@built_in
def test_a_table_is_found_once_and_taken_for_no_other(saved, table):
    report = verify_file(saved(NOISE + table.data + bytes(300)))
    assert places(report) == [(table.name, "program.bin", 1000)]
    assert report.ok


@built_in
def test_damaged_entries_are_named_even_at_the_ends(saved, table):
    indices = sorted({0, table.size - 1, *random.Random(2).sample(range(table.size), 4)})
    report = verify_file(saved(damaged(table.data, indices)))
    assert [wrong_indices(finding) for finding in report.findings] == [indices]
    assert not report.ok


def test_a_wrong_entry_comes_with_its_values_and_moves_the_errors(saved):
    data = bytearray(get_table("divideX").data)
    data[64] -= 3
    (finding,) = verify_file(saved(data)).findings
    (entry,) = finding.check.wrong
    assert (entry.index, entry.stored, entry.expected) == (64, 168, 171)
    assert entry.exact == pytest.approx(32768 / 192)
    assert finding.check.worst_error == pytest.approx(32768 / 192 - 168)


def test_a_table_that_was_rounded_otherwise_is_found_and_explained(saved):
    (finding,) = verify_file(saved(get_table("arctanY", rounding="floor").data)).findings
    assert len(finding.check.wrong) > 100
    assert finding.check.other_rounding == "floor"


@pytest.mark.parametrize(
    "data",
    [
        b"",
        bytes(5000),
        random.Random(3).randbytes(100_000),
        bytes(range(256)) * 8,
        bytes(range(255, -1, -1)) * 8,
        bytes([2] * 40 + [1] * 32 + [0] * 99),
        bytes(range(0, 256, 4)) * 8,
        get_table("sine").data[64:] + get_table("sine").data[:64],
    ],
    ids=["empty", "zeros", "noise", "rising", "falling", "runs", "fours", "cosine"],
)
def test_other_data_is_not_mistaken_for_a_table(saved, data):
    report = verify_file(saved(NOISE + data + NOISE if data else data))
    assert not report.findings
    assert not report.ok


def test_a_table_with_a_third_wiped_out_is_not_passed_over(saved):
    arctan = get_table("arctanY").data
    report = verify_file(saved(arctan[:100] + bytes(85) + arctan[185:] + get_table("divideX").data))
    assert [wrong_indices(finding) for finding in report.findings] == [list(range(100, 185)), []]


@built_in
def test_a_table_cut_off_by_the_end_of_its_file_fails(saved, table):
    report = verify_file(saved(NOISE + table.data[:-5]))
    (finding,) = report.findings
    assert (finding.offset, finding.missing_bytes, finding.check.wrong) == (1000, 5, ())
    assert not report.ok


def test_each_copy_is_checked(saved):
    data = get_table("arctanY").data
    report = verify_file(saved(data + damaged(data, [9])))
    assert [(f.offset, wrong_indices(f)) for f in report.findings] == [(0, []), (256, [9])]


def test_halves_are_joined_wherever_they_are(saved):
    low, high = (get_table("quarterSquare", layout=half).data for half in ("low", "high"))
    (finding,) = verify_file(saved(damaged(high, [200]) + NOISE + low)).findings
    assert (finding.offset, finding.high_offset, wrong_indices(finding)) == (1256, 0, [200])


def test_a_16_bit_table_is_found_as_words(saved):
    words = get_table("segmentSine", layout="words").data
    (finding,) = verify_file(saved(NOISE + damaged(words, [21]))).findings
    assert (finding.layout, wrong_indices(finding), finding.offset_of(10)) == ("words", [10], 1020)


def test_a_lone_half_is_checked_unless_the_whole_is_required(saved):
    path = saved(get_table("segmentSine", layout="low").data)
    assert [finding.layout for finding in verify_file(path).findings] == ["low"]
    assert verify_file(path, [get_table("segmentSine")]).missing == ("segmentSine",)


def test_a_table_with_other_parameters_is_found_when_asked_for(saved):
    table = get_table("sine", size=100, scale=1000, layout="split")
    path = saved(NOISE + table.data)
    assert not verify_file(path).findings
    assert verify_file(path, [table]).ok


def test_both_sides_of_a_disc_are_searched_across_their_tracks(saved):
    arctan, divide = get_table("arctanY").data, get_table("divideX").data
    sides = disc_of(ONE=bytes(2000) + arctan), disc_of(TWO=bytes(2000) + divide)
    starts = range(0, len(sides[0]), TRACK_BYTES)
    image = b"".join(side[at : at + TRACK_BYTES] for at in starts for side in sides)
    found = places(verify_file(saved(image, "two.dsd")))
    assert found == [("arctanY", "ONE", 2000), ("divideX", ":2.TWO", 2000)]


def test_a_disc_with_a_ruined_catalogue_is_searched_as_raw_bytes(saved):
    image = b"\xff" * 512 + disc_of(ONE=get_table("arctanY").data)[512:]
    report = verify_file(saved(image, "bad.ssd"))
    assert places(report) == [("arctanY", "bad.ssd", 512)]
    assert not report.ok


def test_a_table_that_must_be_there_is_found_though_half_of_it_is_wrong(saved):
    table = get_table("arctanY")
    (finding,) = verify_file(saved(damaged(table.data, range(100, 228))), [table]).findings
    assert wrong_indices(finding) == list(range(100, 228))


def test_a_strangers_disc_that_is_cut_short_fails_though_its_table_is_whole(saved):
    image = disc_of(ONE=get_table("arctanY").data, TWO=NOISE)
    report = verify_file(saved(image[:1500], "cut.ssd"))
    assert places(report) == [("arctanY", "ONE", 0)]
    assert report.faults == ["the image is cut short, and lacks 268 bytes of TWO"]


def test_a_search_says_what_it_looked_for_and_claims_no_more(saved):
    report = verify_file(saved(get_table("arctanY").data))
    assert report.ok and report.basis is None
    assert all(table.name in " ".join(report.unknown) for table in BUILT_IN)


def test_a_real_revs_disc_holds_its_tables():
    report = verify_file(game_disc())
    found = {(finding.table, finding.offset) for finding in report.findings}
    curves = {("xTrackCurve", 0x4BF), ("zTrackCurve", 0x5BF)}
    assert found - curves == {("arctanY", 0x5400), ("divideX", 0x5500)}
    assert report.ok
