import itertools

import pytest

import hairpin
from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.beeb.emulator.cpu import Cpu, RunawayError
from support.emulators import booted
from support.probe import LOOP, probe_disc


def test_cycles_include_the_call_and_a_correct_dec():
    cpu = Cpu({"Count": 0x2000, "counter": 0x3000})
    cpu.load(0xFF2000, bytes.fromhex("CE 00 30 60"))  # DEC counter : RTS
    assert cpu.call("Count").cycles == 6 + 6 + 6
    assert cpu.peek("counter", signed=True) == -1
    assert cpu.negative
    assert not cpu.zero


def test_registers_and_carry_go_in_and_come_out():
    cpu = Cpu()
    cpu.load(0x2000, bytes.fromhex("69 F0 E8 88 60"))  # ADC #&F0 : INX : DEY : RTS
    cpu.call(0x2000, a=0x20, x=1, y=9, carry=True)
    assert (cpu.a, cpu.x, cpu.y, cpu.carry) == (0x11, 2, 8, True)


def test_numbers_are_little_endian_and_may_be_negative():
    cpu = Cpu({"pair": 0x70})
    cpu.poke("pair", -2, 1, size=2)
    assert cpu.memory[0x70:0x74] == [0, 0xFE, 0xFF, 0]


def test_a_routine_that_never_returns_is_stopped():
    cpu = Cpu()
    cpu.load(0x2000, bytes.fromhex("4C 00 20"))  # JMP to itself
    with pytest.raises(RunawayError, match="&2000 after 500 cycles"):
        cpu.call(0x2000, limit=500)


SOURCE = """
total = &70
ORG &0E00
.Add
 CLC : ADC total : STA total : RTS
.Wait
 LDA #1
{
.again
 BNE again
}
.Print
 JMP &FFEE
.Odd
 EQUB &02
.Lost
 JMP &5000
.steps
 EQUB 1, 2, 3
SAVE "CODE", &0E00, P%, Add, &3000
"""


@pytest.fixture
def cpu(tmp_path):
    (tmp_path / "a.asm").write_text(SOURCE, encoding="ascii")
    return hairpin.load_cpu(hairpin.assemble(tmp_path / "a.asm"))


def test_a_routine_is_called_by_its_label_though_its_file_loads_elsewhere(cpu):
    cpu["total"] = 100
    result = cpu.call("Add", a=100, x=-1)
    assert result == hairpin.Call(200, 255, 0, False, False, True, True, False, cycles=20)
    assert (cpu["total"], cpu[0x70], cpu.read("steps", 3)) == (200, 200, b"\1\2\3")
    assert cpu.call("Add", a=0x99, decimal=True).carry


def test_crossing_a_page_and_taking_a_branch_cost_cycles():
    cpu = Cpu()
    cpu.load(0x2000, bytes.fromhex("BD FF 20 D0 00 60"))  # LDA &20FF,X : BNE next : RTS
    cpu[0x2100] = 1
    assert [cpu.call(0x2000, x=x).cycles for x in (0, 1, 0)] == [18, 20, 18]


@pytest.mark.parametrize(
    ("routine", "message"),
    [
        ("Wait", r"Wait is still running at Wait\+2 \(&0E08\) after 1,000 cycles"),
        ("Print", r"called &FFEE, and a bare 6502 has no operating system"),
        ("Odd", r"undocumented opcode &02 at Odd \(&0E0D\)"),
        ("Lost", r"BRK, or empty memory, at .*&5000"),
        ("add", r"no symbol called add. Did you mean Add\?"),
    ],
)
def test_a_routine_that_goes_astray_says_where(cpu, routine, message):
    with pytest.raises(hairpin.HairpinError, match=message):
        cpu.call(routine, limit=1000)


def test_a_value_that_does_not_fit_is_refused(cpu):
    with pytest.raises(hairpin.HairpinError, match="x holds one byte"):
        cpu.call("Add", x=256)


def test_a_file_from_a_disc_image_is_put_at_its_load_address(tmp_path):
    files = (DiscFile("ONE", bytes.fromhex("1A 60"), 0xFF2000), DiscFile("TWO", b"\x60", 0x2000))
    (tmp_path / "a.ssd").write_bytes(disc_image(Disc(files)))
    with pytest.raises(hairpin.HairpinError, match="ONE, TWO"):
        hairpin.load_cpu(tmp_path / "a.ssd")
    cpu = hairpin.load_cpu(
        tmp_path / "a.ssd", file="ONE", symbols={"Up": 0x2000}, processor="65c02"
    )
    assert cpu.call("Up", a=4).a == 5


@pytest.mark.parametrize(("processor", "model"), [("6502", "b"), ("65C02", "master")])
def test_every_instruction_takes_as_long_as_it_does_in_jsbeeb(processor, model):
    """Each runs with and without a page crossed, and in decimal mode."""
    cpu = Cpu(processor=processor)
    leaving = {0x20, 0x40, 0x4C, 0x60, 0x6C, 0x7C}
    stacking = {0x08, 0x28, 0x48, 0x68, 0x5A, 0x7A, 0xDA, 0xFA, 0x9A, 0x58}
    opcodes = [n for n in range(256) if cpu._mpu.cycletime[n] and n not in leaving | stacking]
    assert len(opcodes) == {"6502": 139, "65C02": 161}[processor]
    sizes = {"imp": 0, "acc": 0, "abs": 2, "abx": 2, "aby": 2}
    differences = {}
    with booted(probe_disc(), model) as bbc:
        bbc.run_to(LOOP)
        bbc.poke(LOOP, b"\x78\x4c\x00\x30")  # SEI : JMP &3000
        bbc.run_to(0x3000)
        for opcode, (index, flags) in itertools.product(opcodes, [(0, 0xD8), (0x90, 0xF8)]):
            mode = cpu._mpu.disassemble[opcode][1]
            operand = b"\0" if mode == "rel" else b"\x80\x40"[: sizes.get(mode, 1)]
            # LDX #index : LDY #index : LDA #&15 : CLC : CLV : CLD or SED
            code = (
                bytes([0xA2, index, 0xA0, index, 0xA9, 0x15, 0x18, 0xB8, flags, opcode]) + operand
            )
            for load in (cpu.load, bbc.poke):
                load(0x80, b"\x80\x40")
                load(0x10, b"\x80\x40")
            cpu.load(0x3000, code + b"\x60")
            bbc.poke(0x3000, code + b"\x4c\x00\x30")
            start, end = bbc.cycles, bbc.run_to(0x3000)
            if (ours := cpu.call(0x3000).cycles - 12) != end - start - 3:
                differences[f"{opcode:02X}", index] = (ours, end - start - 3)
    assert not differences


def test_a_master_has_no_rmb_and_sets_flags_by_a_decimal_result():
    cpu = Cpu(processor="65c02")
    cpu.load(0x2000, bytes.fromhex("69 01 60 07 70"))  # ADC #1 : RTS : RMB0 &70
    assert cpu.call(0x2000, a=0x99, decimal=True).zero
    with pytest.raises(RunawayError, match="undocumented opcode &07"):
        cpu.call(0x2003)


def test_a_local_label_is_reached_through_its_routine(cpu):
    assert cpu.address("Wait.again") == cpu.address("a.asm:10") == 0x0E08
