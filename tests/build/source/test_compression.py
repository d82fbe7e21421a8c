"""ZX0: streams are of the standard format, and our 6502 unpacks them."""

import random

import pytest

import hairpin
from hairpin.build.assets.compression import compress, decompress, quick_stream
from hairpin.locations import ASM_FOLDER

SOURCE, TARGET = 0x0A01, 0x5BFE


def unpack(stream):
    """Format 2 as its author describes it, sharing nothing with the packer or the 6502."""
    source, bits, data = iter(stream), [], bytearray()

    def bit():
        if not bits:
            bits.extend(map(int, f"{next(source):08b}"))
        return bits.pop(0)

    def gamma(invert=0):
        number = 1
        while not bit():
            number = 2 * number + (bit() ^ invert)
        return number

    def copy(length):
        for _ in range(length):
            data.append(data[-offset])

    offset, block = 1, "literals"
    while True:
        if block == "literals":
            data.extend([next(source) for _ in range(gamma())])
            block = "new" if bit() else "repeat"
            continue
        if block == "repeat":
            copy(gamma())
        elif (high := gamma(invert=1)) == 256:
            return bytes(data)
        else:
            low = next(source)
            offset = 128 * high - low // 2
            bits.insert(0, low & 1)
            copy(gamma() + 1)
        block = "new" if bit() else "literals"


def sample(seed, length):
    """Literals, runs and copies, of lengths on either side of a page."""
    dice, data = random.Random(seed), bytearray()
    while len(data) < length:
        count = dice.choice([1, 1, 2, 3, 4, 7, 30, 255, 256, 257, 512])
        back = dice.choice([1, 1, 2, 128, 129, dice.randint(1, len(data) + 1)])
        for _ in range(count):
            data.append(data[-back] if back <= len(data) and seed % 5 else dice.randrange(256))
        data += dice.randbytes(dice.choice([0, 1, 1, 2, 9]))
    return bytes(data[:length])


@pytest.fixture(scope="module")
def cpu(tmp_path_factory):
    source = tmp_path_factory.mktemp("zx0") / "a.asm"
    start = "zx0Source = &70 : zx0Target = &72 : zx0Work = &74 : ORG &0900\n"
    source.write_text(start + (ASM_FOLDER / "common/zx0.asm").read_text("ascii"), "ascii")
    return hairpin.load_cpu(source)


def check(cpu, stream, data):
    assert unpack(stream) == decompress(stream) == data
    cpu.load(SOURCE, stream)
    cpu.load(TARGET - 1, b"\xa5" * (len(data) + 2))
    cpu.poke("zx0Source", SOURCE, size=2)
    cpu.poke("zx0Target", TARGET, size=2)
    cpu.call("Zx0Unpack", limit=5_000_000)
    assert cpu.read(TARGET - 1, len(data) + 2) == b"\xa5" + data + b"\xa5"
    assert cpu.peek("zx0Source", size=2) == SOURCE + len(stream)
    assert cpu.peek("zx0Target", size=2) == TARGET + len(data)


@pytest.mark.parametrize("length", [1, 2, 3, 255, 256, 257, 600])
def test_both_breadths_come_back(cpu, length):
    for seed in range(3):
        data = sample(seed, length)
        best, quick = compress(data), quick_stream(data)
        check(cpu, best, data)
        check(cpu, quick, data)
        assert len(best) <= len(quick) <= 1.05 * len(best) + 1
        assert compress(data) == best  # As it was kept


@pytest.mark.parametrize("seed", range(4))
def test_long_data_comes_back(cpu, seed):
    check(cpu, compress(data := sample(seed, 6000)), data)


def test_the_furthest_offset_comes_back(cpu):
    mark = random.Random(1).randbytes(40)
    for gap, is_in_reach in ((32640, True), (32641, False)):
        data = mark.ljust(gap, b"\0") + mark
        check(cpu, stream := compress(data), data)
        assert (len(stream) < 80) == is_in_reach


@pytest.mark.parametrize("length", [0, 65536])
def test_what_the_format_cannot_hold_is_refused(length):
    with pytest.raises(hairpin.HairpinError, match="from 1 to 65,535 bytes"):
        compress(bytes(length))


def test_a_stream_that_is_cut_short_or_reaches_back_too_far_is_refused():
    stream = compress(sample(1, 600))
    for damaged in (b"", stream[:-1], stream[: len(stream) // 2], bytes(9), b"\xff\x41\x00"):
        with pytest.raises(hairpin.HairpinError, match="cannot be unpacked"):
            decompress(damaged)
