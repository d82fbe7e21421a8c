import pytest

from hairpin.emulator.cpu import Cpu, RunawayError


def test_cycles_include_the_call_and_a_correct_dec():
    cpu = Cpu({"Count": 0x2000, "counter": 0x3000})
    cpu.load(0xFF2000, bytes.fromhex("CE 00 30 60"))  # DEC counter : RTS
    assert cpu.call("Count") == 6 + 6 + 6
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
