import pytest

import hairpin
from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.beeb.emulator.cpu import Cpu, RunawayError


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
