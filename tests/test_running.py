"""Booting what a build made: its names, its overlays and banks, its model and its ROMs."""

import pytest

from hairpin import SECOND, HairpinError, load_cpu
from hairpin.beeb.disc import read_disc
from hairpin.beeb.disc.adfs import adfs_image
from hairpin.beeb.disc.images import decode_image
from hairpin.beeb.disc.tape import tape_image
from hairpin.beeb.emulator.machine import FIELD, NotReachedError
from hairpin.running import machine_for, programs_for
from support.emulators import booted
from support.projects import Folder, saving

MAIN = """\
count = &70
MACRO TWICE
 INC count
 INC count
ENDMACRO
ORG &3000
{% for name in "One", "Two" %}
.{{ name }} LDX #{{ 10 * loop.index }}
{ .wait DEX : BNE wait }
 RTS
COPYBLOCK &3000, P%, {{ 0x2000 + 8 * loop.index }} : CLEAR &3000, &3010 : ORG &3000
{% endfor %}
ORG &1F00
.Main SEI
.Loop
 LDY #8 : JSR Swap : JSR &3000
 LDY #16 : JSR Swap : JSR &3000
 TWICE
 JMP Loop

.Swap
{
 LDX #0
.copy LDA &2000,Y : STA &3000,X
 INY : INX : CPX #8 : BNE copy
 INC patched + 1
.patched LDA #0
 RTS
}
SAVE "MAIN", Main, &2020
"""
SETTINGS = 'boot = "MAIN"\nprograms = ["main.asm"]\n'

ROM = """\
ORG &8000
.start EQUB 0, 0, 0 : JMP Service : EQUB &82, rights - start, 1 : EQUS "MINE"
.rights EQUB 0 : EQUS "(C)Me", 0
.Service CMP #4 : BNE out : INC &8F
.out RTS
SAVE "MINE", start, P%
"""


@pytest.fixture(scope="module")
def disc(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("overlays"))
    folder.set_up(SETTINGS, {"asm/main.asm.j2": MAIN})
    return folder.build()


@pytest.fixture(scope="module")
def bbc(disc):
    with booted(disc) as machine:
        machine.run_to("Loop")
        yield machine


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def test_overlays_that_differ_in_one_operand_are_told_apart(bbc):
    for name, passes in [("Two", 20), ("Two", 20), ("One", 10), ("One", 10)]:
        bbc.run_to(name)
        assert bbc.step().x == passes
    bbc.run_to("Loop")
    hits = bbc.trace(["Two.wait"], SECOND, max_hits=21)
    assert hits[19].cycle - hits[0].cycle == 19 * 5


def test_a_profile_charges_each_overlay_its_own_cycles(bbc, disc):
    start, end = (hit.cycle for hit in bbc.trace("Loop", SECOND, max_hits=2))
    spent = bbc.profile(end - start, by="routine")
    assert (spent["One"], spent["Two"], sum(spent.values())) == (57, 107, end - start)
    assert bbc.profile(end - start, disc.labels) == spent
    assert bbc.profile(end - start, {"Two": 0x3000})["Two"] == 107
    assert bbc.profile(end - start, ["One", "Two"])["Two"] == 107
    assert bbc.profile(end - start, by="line")["asm/main.asm.j2:9"] == 49 + 99


@pytest.mark.parametrize(
    ("where", "offset"),
    [
        ("asm/main.asm.j2:15", 1),
        ("asm/main.asm.j2:17", 9),
        ("main.asm.j2:18", 17),
        ("asm\\main.asm.j2:4", 19),
        ("Swap.patched", 41),
    ],
)
def test_a_line_or_a_local_label_is_an_address(bbc, disc, where, offset):
    bbc.run_to(where)
    assert bbc.pc == bbc.address(where) == load_cpu(disc).address(where) == 0x1F00 + offset


def test_memory_and_watches_take_names(bbc):
    bbc.run_to("Loop")
    bbc.poke("count", b"\x05")
    bbc.watch_writes("count")
    (hit,) = bbc.trace("Loop", SECOND, peek=["count"], max_hits=1)
    bbc.watch_writes([])
    assert (hit.memory, bbc.byte("count")) == (b"\x07", 7)
    assert [write.value for write in bbc.writes()] == [6, 7]


@pytest.mark.parametrize(("data", "expected"), [(3, b"\3\xff"), ([4, 5], b"\4\5")])
def test_a_poke_takes_a_number_or_a_list(bbc, data, expected):
    bbc.poke(0x80, b"\xff\xff")
    bbc.poke(0x80, data)
    assert bbc.peek(0x80, 2) == expected


def test_a_bare_processor_is_that_of_the_projects_model(folder):
    source = 'ORG &2000\n.Shift ASL &3000,X : RTS\nSAVE "MAIN", Shift, P%\n'
    folder.set_up(f'{SETTINGS}model = "master"\n', {"asm/main.asm": source})
    disc = folder.build()
    assert load_cpu(disc).call("Shift").cycles == 12 + 6
    assert load_cpu(disc, processor="6502").call("Shift").cycles == 12 + 7


def test_jsbeeb_is_the_only_emulator_that_can_be_named(disc):
    with pytest.raises(HairpinError, match="beebium cannot run headless"):
        booted(disc, emulator="beebium")
    with booted(disc, emulator="jsbeeb") as bbc:
        assert bbc.run_to("Loop")


def test_a_step_is_one_instruction(bbc):
    start = bbc.run_to("Loop")
    before = bbc.registers
    assert bbc.step().y == 8
    after = bbc.step()
    assert (after.pc, after.s, bbc.cycles - start) == (bbc.address("Swap"), before.s - 2, 8)
    assert (after.interrupt_disable, after.zero, bbc.step().zero) == (True, False, True)


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("main", "no symbol called main. Did you mean Main?"),
        ("copy", "Did you mean Swap.copy?"),
        ("asm/main.asm.j2:20", "nearest line with code or data is 21"),
        ("asm/main.asm:9", "Did you mean asm/main.asm.j2?"),
        (1.5, "not an address"),
        (None, "not an address"),
        (-1, "not an address"),
    ],
)
def test_what_names_no_address_is_an_error(bbc, where, message):
    for use in (bbc.byte, bbc.run_to, lambda where: bbc.poke(where, b"\1")):
        with pytest.raises(HairpinError, match=message):
            use(where)


def test_a_sideways_label_does_not_count_in_another_bank(folder):
    source = """
        ORG &8000 : .Work LDX #0 : .wait DEX : BNE wait : RTS
        COPYBLOCK &8000, P%, &2000 : CLEAR &8000, &C000
        ORG &8000 : .NeverRun NOP : .spare SKIP &3FFF
        ORG &1F00
        .Main SEI : LDA #4 : STA &F4 : STA &FE30 : LDX #5
        .copy LDA &2000,X : STA &8000,X : DEX : BPL copy
        .Loop JSR Work : JMP Loop
        SAVE "MAIN", Main, &2010
    """
    folder.set_up(f'{SETTINGS}model = "master"\n', {"asm/main.asm": source})
    disc = folder.build()
    plain = folder / "build/main.labels"
    for given, symbols in [(disc, None), (disc.image, plain)]:
        with booted(given, symbols and "master", symbols=symbols) as bbc:
            assert not bbc.profile(5 * FIELD, disc.labels).keys() & {"Work", "NeverRun", "spare"}
            bbc.run_to("Work")
            assert bbc.byte(0xF4) == 4
            if given is disc:
                assert bbc.profile(FIELD, disc.labels).keys() == {"Work", "wait", "Loop"}
                with pytest.raises(NotReachedError, match="NeverRun"):
                    bbc.run_to("NeverRun", FIELD)


def test_a_name_in_two_programs_means_that_of_the_one_in_memory(folder):
    def program(name, address, then):
        body = f'ORG {address}\n.start LDA #1 : STA mine : LDX #0 : {then}\n.run EQUS "/B", 13\n'
        shared = "on = &7000" if name == "A" else ""  # Only B has this as a label
        return f'mine = {address >> 8}\n{shared}\n{body}SAVE "{name}", start, P%\n'

    chain = "LDX #LO(run) : LDY #HI(run) : JMP &FFF7"
    sources = {"a.asm": program("A", 0x7000, chain), "b.asm": program("B", 0x7100, ".on JMP on")}
    folder.set_up('boot = "A"\nprograms = ["a.asm", "b.asm"]\n', sources)
    with booted(folder.build()) as bbc:
        assert bbc.address("mine") == 0x70
        assert [hit.address for hit in bbc.trace("start", 9 * SECOND, max_hits=2)] == [
            0x7000,
            0x7100,
        ]
        assert (bbc.address("mine"), bbc.address("a:mine")) == (0x71, 0x70)
        bbc.poke("b:start", b"\x4c\x00\x70")  # JMP to A, which runs B again
        assert bbc.trace("on", 9 * SECOND, max_hits=1)[0].address == 0x7106


@pytest.mark.parametrize("model", ["b", "master"])
def test_a_rom_that_was_built_is_fitted_and_can_be_followed(folder, model):
    settings = f'programs = ["rom.asm"]\noutput = "mine.rom"\nmodel = "{model}"\n'
    folder.set_up(settings, {"asm/rom.asm": ROM})
    built = folder.build()
    with booted(built.path) as bbc:
        bbc.run_to("Service")
        assert bbc.peek(0x8009, 4) == b"MINE"
        bbc.run_to_text(">")
        assert ("MOS" in bbc.screen_text()) == (model == "master")
        bbc.poke(0x8F, b"\0")
        bbc.type("*NOSUCH\n", hold=2 * FIELD)
        assert bbc.byte(0x8F) == 1


def test_roms_come_from_the_project_and_from_the_caller(folder):
    def rom(title):
        return b"\0\0\0\x60\0\0\x82\x0a\0" + title + b"\0(C)\0"

    files = {"asm/main.asm.j2": MAIN, "a.rom": rom(b"A"), "big.rom": bytes(0x4001)}
    folder.set_up(f'{SETTINGS}roms = ["a.rom"]\n', files)
    disc = folder.build()
    with booted(disc, roms=[rom(b"B")]) as bbc:
        bbc.run_to("Loop")
        for bank, title in [(13, b"A"), (12, b"B")]:
            bbc.poke(0xFE30, bytes([bank]))
            assert bbc.peek(0x8009) == title
    with pytest.raises(HairpinError, match=r"big\.rom: a ROM has 1 to 16,384 bytes"):
        booted(disc, roms=folder / "big.rom")
    many = [rom(bytes([letter])) for letter in range(80, 95)]
    with pytest.raises(HairpinError, match="empty sockets"), booted(disc, roms=many):
        pass


@pytest.mark.parametrize("is_large", [False, pytest.param(True, marks=pytest.mark.long)])
def test_an_adfs_disc_boots_and_is_read_back(disc, is_large):
    image = adfs_image(read_disc(disc.path), is_large=is_large)
    with booted(image, symbols=disc.symbols) as bbc:
        assert "ADFS" in bbc.screen_text()
        bbc.run_to("Loop")
        assert bbc.disc() == image
    with pytest.raises(HairpinError, match="Use master"):
        booted(image, "b")


@pytest.mark.long
def test_a_save_to_an_adfs_disc_is_read_back(disc):
    blank = read_disc(disc.path)._replace(files=(), boot_option=0)
    with booted(adfs_image(blank, is_large=True)) as bbc:
        bbc.run_to_text(">")
        bbc.type("*SAVE A C000+2000\n", hold=2 * FIELD)
        bbc.run_to_text("2000\n>")
        assert decode_image(bbc.disc()).files.file("A").data[-256:] == bbc.peek(0xDF00, 256)


@pytest.mark.parametrize("model", ["b", pytest.param("master", marks=pytest.mark.long)])
def test_a_tape_is_started(disc, model):
    files = read_disc(disc.path)
    tape = tape_image(files._replace(files=(files.file("MAIN"),)))
    with booted(tape, model, symbols=disc.symbols) as bbc:
        bbc.run_to("Loop")
        assert bbc.peek("Main", 9) == files.file("MAIN").data[:9]


def test_a_raw_file_is_not_taken_for_a_disc(folder):
    folder.set_up('programs = ["a.asm"]\noutput = "a.bin"\n', {"a.asm": saving("A", "SKIP 512")})
    with pytest.raises(HairpinError, match="cannot be started"):
        booted(folder.build())


def test_a_bare_processor_will_not_call_one_overlay_by_the_name_of_another(disc):
    cpu = load_cpu(disc)
    assert cpu.call("Two").cycles == 107 + 6
    with pytest.raises(HairpinError, match="One is not in memory"):
        cpu.call("One")
    cpu.load(0x3000, load_cpu(disc, file="MAIN").read(0x2008, 8))
    assert cpu.call("One").cycles == 57 + 6


def test_each_output_keeps_its_own_names_and_machine(folder):
    variant = '[variant.big]\noutput = "big.ssd"\nmodel = "master"\ndefines = { GAP = 9 }\n'
    source = saving("MAIN", "BRK : SKIP GAP\n.done RTS")
    folder.set_up(f"{SETTINGS}[defines]\nGAP = 1\n{variant}", {"asm/main.asm": source})
    small, big = folder.build(), folder.build(variant="big")
    for built, done, model in [(small, 0x1902, None), (big, 0x190A, "master")]:
        assert programs_for(built.path) == built.programs
        assert built.programs["main"].labels["done"] == done
        assert machine_for(built.path) == (model, ())

    folder.build(defines={"GAP": 2})
    small.path.write_bytes(small.image)
    assert programs_for(small.path) == {}
