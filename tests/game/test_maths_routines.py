"""The 6502 maths routines, run in py65, against their models and their banners' costs."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairpin import verify_file
from hairpin.bench.routines import measure_routines
from hairpin.build.settings import BuildSettings
from hairpin.game.models.accuracy import Spread, measure_errors, sample_points
from hairpin.game.models.projection import model
from hairpin.game.routines import assemble_routines, load_program, run_projection
from hairpin.track.engine.step import step_sine
from support.beebasm import needs_beebasm
from support.race_bare import BareRace

PROJECTIONS = ("fast", "classic")
CYCLE_LIMITS = {"fast": Spread(360, 410), "classic": Spread(900, 1100)}
EDGES = (0, 1, -1, 127, 128, -128, 255, 256, -255, -256, -257, -512, 32767, -32768)

OCTAVE_ENDS = sorted(
    sign * size
    for size in {2**bits + step for bits in range(16) for step in (-256, -1, 0, 1)}
    for sign in (1, -1)
    if 0 <= size < 2**15
)
"""`fast` chooses its path by signs, octaves, low bytes of zero and ratios, so these take each."""

both = pytest.mark.parametrize("name", PROJECTIONS)
offsets = st.integers(0, 15).flatmap(lambda bits: st.integers(-(2**bits), 2**bits - 1))
words = st.integers(0, 0xFFFF)


@pytest.fixture(scope="module")
def build_settings(tmp_path_factory):
    return BuildSettings(tmp_path_factory.mktemp("build"), assembler="builtin")


@pytest.fixture(scope="module")
def programs(build_settings):
    return {name: assemble_routines(name, build_settings) for name in PROJECTIONS}


@pytest.fixture(scope="module")
def cpus(programs):
    return {name: load_program(program) for name, program in programs.items()}


def assert_matches_model_in_time(cpu, name):
    points = sample_points()
    runs = [run_projection(cpu, point) for point in points]
    assert [run.result for run in runs] == [model(name)(*point) for point in points]
    cycles = Spread.of([run.project_cycles for run in runs])
    assert cycles.mean <= CYCLE_LIMITS[name].mean
    assert cycles.worst <= CYCLE_LIMITS[name].worst


@both
def test_the_standard_sample_matches_the_model_within_the_cycle_limits(cpus, name):
    assert_matches_model_in_time(cpus[name], name)


@pytest.mark.long
@pytest.mark.parametrize("code_offset", range(7, 256, 16))
def test_fast_keeps_its_cycle_limits_wherever_it_is_placed(build_settings, code_offset):
    program = assemble_routines("fast", build_settings, code_offset)
    assert_matches_model_in_time(load_program(program), "fast")


@pytest.mark.parametrize(
    "sizes", [(*EDGES, -16384), pytest.param(OCTAVE_ENDS, marks=pytest.mark.long)]
)
def test_the_race_projects_its_slowest_point_in_437_cycles(sizes):
    race = BareRace()

    def cycles(x, y, z):
        return run_projection(race, (x, y, z)).project_cycles

    level = {(x, z): cycles(x, 0, z) for x in sizes for z in sizes}
    slowest = sorted(level, key=level.get)[-100:]
    assert max(cycles(x, y, z) for x, z in slowest for y in sizes) == 437


@both
def test_every_combination_of_edge_cases_matches_the_model(cpus, name):
    for point in itertools.product(EDGES, repeat=3):
        assert run_projection(cpus[name], point).result == model(name)(*point), point


@both
@settings(max_examples=300)
@given(st.tuples(offsets, offsets, offsets), st.tuples(words, words, words), st.integers(0, 31))
def test_any_point_matches_the_model_from_any_camera(cpus, name, point, camera, index):
    assert run_projection(cpus[name], point, camera, index).result == model(name)(*point)
    assert cpus[name].x == index


@pytest.mark.parametrize(
    ("name", "kept"), [("fast", ("scale", "sine", "product")), ("classic", ("scale", "sine"))]
)
def test_projecting_writes_only_what_its_banner_says(programs, name, kept):
    cpu = load_program(programs[name])
    symbols, generator = cpu.symbols, random.Random(1)
    writable = {
        *range(symbols["yaw"], symbols["mathsWork"] + 3),
        *range(0x1F8, 0x200),
        *range(symbols["projectionStart"], symbols["projectionEnd"]),
    }
    for result in kept:
        writable -= set(range(symbols[result], symbols[result] + (1 if result == "product" else 2)))
    for _ in range(30):
        run_projection(cpu, [generator.choice(EDGES) for _ in "xyz"])
        for address in range(symbols["scale"], symbols["mathsWork"] + 3):
            cpu.poke(address, generator.randrange(256))
        before = list(cpu.memory)
        cpu.call("ProjectPoint", carry=True)
        assert {at for at, byte in enumerate(before) if cpu.memory[at] != byte} <= writable


def test_every_product_is_exact(cpus):
    cpu = cpus["fast"]
    for a, y in itertools.product(range(256), repeat=2):
        cycles = cpu.call("Multiply", a=a, y=y, x=a ^ 0x5A, carry=bool(y & 2)).cycles
        assert (256 * cpu.a + cpu.peek("product"), cpu.x) == (a * y, a ^ 0x5A)
        assert cycles <= 77


def test_the_sine_of_every_heading_matches_the_model(cpus):
    cpu = cpus["classic"]
    for heading in range(0x10000):
        cycles = cpu.call("StepSine", a=heading >> 8, y=heading & 0xFF, x=7).cycles
        assert (cpu.peek("sine", size=2, signed=True), cpu.x) == (step_sine(heading), 7)
        assert cycles <= 250


def test_classic_takes_no_more_memory_than_fast(programs):
    def size(name):
        symbols = programs[name].symbols
        return sum(
            symbols[f"{part}End"] - symbols[f"{part}Start"] for part in ("tables", "projection")
        )

    assert size("classic") <= size("fast")


@both
def test_the_assembled_tables_agree_with_exact_maths(programs, name, tmp_path):
    (tmp_path / "maths").write_bytes(programs[name].files["MATHS"].data)
    report = verify_file(tmp_path / "maths")
    assert report.ok
    for finding in report.findings:
        label = finding.table + ("Lo" if finding.layout == "split" else "")
        assert (
            finding.offset == programs[name].symbols[label] - programs[name].symbols["tablesStart"]
        )
    assert len(report.findings) == {"fast": 8, "classic": 4}[name]


@needs_beebasm
@both
def test_beebasm_assembles_the_same_bytes(programs, name, tmp_path):
    real = assemble_routines(name, BuildSettings(tmp_path, assembler="beebasm"))
    assert real.files["MATHS"].data == programs[name].files["MATHS"].data


def test_the_bench_reports_what_the_routines_do(build_settings, cpus):
    points = sample_points(50)
    report = measure_routines(build_settings, ["fast"], points=50)
    figures = report.projections["fast"]
    assert figures.errors == measure_errors((point, model("fast")(*point)) for point in points)
    assert figures.cycles == Spread.of([run_projection(cpus["fast"], p)[1] for p in points])
    assert figures.table_bytes == 896
    assert list(report.other_cycles) == ["PointScale (fast)", "Multiply", "StepSine"]
