"""Parses an instruction's operand, and picks its addressing mode once the value is known."""

from hairpin.beeb.assembler.builtin import faults, hints, opcodes
from hairpin.beeb.assembler.builtin.expression import parse_expression
from hairpin.beeb.assembler.builtin.faults import Fault, LayoutFault
from hairpin.beeb.assembler.builtin.opcodes import CMOS, Mode, instruction_set
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.values import integer

_BAD_ADDRESS = "Out of range address."
_BAD_INDIRECT = "Incorrectly formed indirect instruction."
_BAD_INDEXED = "Syntax error in indexed instruction."
_CHANGED = (
    "Assembled object code has changed between 1st and 2nd pass. "
    "Has a zero-page symbol been forward-declared?"
)

# For each index register: the short mode, the long mode, and the error if neither serves.
_ADDRESSED = {
    "": (
        opcodes.ZERO_PAGE,
        opcodes.ABSOLUTE,
        "Absolute addressing mode not allowed for this instruction.",
    ),
    "X": (
        opcodes.ZERO_PAGE_X,
        opcodes.ABSOLUTE_X,
        "X indexed mode does not exist for this instruction.",
    ),
    "Y": (
        opcodes.ZERO_PAGE_Y,
        opcodes.ABSOLUTE_Y,
        "Y indexed mode does not exist for this instruction.",
    ),
}


class _Instruction:
    """A mnemonic and the opcodes that it has on the current CPU."""

    __slots__ = ("end", "mnemonic", "modes")

    def __init__(self, mnemonic: str, modes: dict[Mode, int], end: int) -> None:
        self.mnemonic = mnemonic
        self.modes = modes
        self.end = end

    def emit(self, state: State, mode: Mode, operand: int = 0, shown: int | None = None) -> None:
        opcode = self.modes[mode]
        code = (opcode | operand << 8).to_bytes(1 + mode.operand_bytes, "little")
        if state.may_list and state.is_listing():
            text = self.mnemonic + mode.spelling.format(operand if shown is None else shown)
            state.transcript.code(state.memory.pc, code, text)
        unchanged = state.memory.mark_opcode(opcode)
        if not unchanged and state.final and not state.problems.layout_is_lost:
            state.report(LayoutFault(_CHANGED, self.end, hints.explain_size_change(state)))
            state.problems.layout_is_lost = True
        state.emit(code, self.end, is_code=True)

    def lacks(self, message: str, column: int, *modes: Mode) -> Fault:
        """Return the error for a missing mode, which says so if the 65C02 has it."""
        cmos = instruction_set(CMOS)[self.mnemonic]
        on_cmos = any(mode in cmos and mode not in self.modes for mode in modes)
        return Fault(message, column, hints.NEEDS_CMOS if on_cmos else None)


def parse_instruction(scanner: Scanner, cpu: int) -> Action | None:
    """Parse the instruction at the cursor, or return None if no mnemonic starts there."""
    mnemonic = scanner.text[scanner.at : scanner.at + 3].upper()
    modes = instruction_set(cpu).get(mnemonic)
    if modes is None:
        return None
    instruction = _Instruction(mnemonic, modes, len(scanner.text))
    scanner.at += len(mnemonic)
    after_mnemonic = scanner.at
    first = scanner.peek()
    if not first:
        return _implied(instruction, after_mnemonic)
    if first == "#":
        return _immediate(instruction, scanner)
    if first == "(":
        return _indirect(instruction, scanner)
    is_just_a = first in "Aa" and not Scanner(scanner.text, scanner.at + 1).peek()
    if is_just_a and opcodes.ACCUMULATOR in modes:
        return lambda state: instruction.emit(state, opcodes.ACCUMULATOR)
    return _addressed(instruction, scanner)


def _implied(instruction: _Instruction, column: int) -> Action:
    if opcodes.IMPLIED not in instruction.modes:
        takes_a = opcodes.ACCUMULATOR in instruction.modes
        hint = f"Write {instruction.mnemonic} A for the accumulator." if takes_a else None
        raise Fault("Implied mode not allowed for this instruction.", column, hint)
    return lambda state: instruction.emit(state, opcodes.IMPLIED)


def _immediate(instruction: _Instruction, scanner: Scanner) -> Action:
    if opcodes.IMMEDIATE not in instruction.modes:
        message = "Immediate mode not allowed for this instruction."
        raise instruction.lacks(message, scanner.at, opcodes.IMMEDIATE)
    scanner.at += 1
    column = scanner.at
    expression = parse_expression(scanner)
    scanner.refuse_comma()

    def run(state: State) -> None:
        value = state.resolve(expression)
        byte = 0 if value is None else integer(value, instruction.end)
        if not 0 <= byte <= 0xFF:
            too_large = "Immediate constants cannot be greater than 255."
            hint = f"The value is {byte}. LO(...) gives its low byte."
            state.report(Fault(too_large if byte > 0 else faults.NEGATIVE, column, hint))
        instruction.emit(state, opcodes.IMMEDIATE, byte & 0xFF)

    return run


def _indirect(instruction: _Instruction, scanner: Scanner) -> Action:
    bracket = scanner.at
    scanner.at += 1
    expression = parse_expression(scanner, before_bracket=True)
    candidates = _indirect_modes(scanner)
    mode = next((mode for mode in candidates if mode in instruction.modes), None)
    if mode is None:
        message = "Indirect mode not allowed for this instruction."
        raise instruction.lacks(message, bracket, *candidates)

    def run(state: State) -> None:
        value = state.resolve(expression)
        address = 0 if value is None else integer(value, instruction.end)
        if mode is opcodes.VECTOR and address & 0xFF == 0xFF:
            message = "JMP (addr) will not execute as intended due to the 6502 bug (addr = &xxFF)."
            state.report(LayoutFault(message, bracket + 1))
        limit = (1 << 8 * mode.operand_bytes) - 1
        if not 0 <= address <= limit:
            if mode.operand_bytes == 2:
                state.warn("The address does not fit in 16 bits, and is cut short.", None, bracket)
            else:
                message = "Address is not in zero-page." if address > 0 else _BAD_ADDRESS
                state.report(Fault(message, bracket + 1))
        instruction.emit(state, mode, address & limit, address & 0xFFFFFFFF)

    return run


def _indirect_modes(scanner: Scanner) -> tuple[Mode, ...]:
    """Read what follows the address in brackets, and return the modes written that way."""
    modes: tuple[Mode, ...]
    if scanner.accept(","):
        scanner.expect("Xx", _BAD_INDIRECT)
        scanner.expect(")", faults.MISMATCHED_PARENTHESES)
        modes = (opcodes.VECTOR_X, opcodes.INDIRECT_X)
    else:
        scanner.expect(")", _BAD_INDIRECT)
        if not scanner.peek():
            return (opcodes.VECTOR, opcodes.INDIRECT)
        if not scanner.accept(","):
            hint = "An operand that starts with ( is indirect. Use [ ] to group arithmetic."
            raise Fault(_BAD_INDIRECT, scanner.at, hint)
        scanner.expect("Yy", _BAD_INDIRECT)
        modes = (opcodes.INDIRECT_Y,)
    scanner.expect_end(_BAD_INDIRECT)
    return modes


def _addressed(instruction: _Instruction, scanner: Scanner) -> Action:
    column = scanner.at
    expression = parse_expression(scanner)
    register = ""
    if scanner.accept(","):
        register = scanner.peek().upper()
        scanner.expect(
            "XxYy", _BAD_INDEXED if register else "Syntax error in absolute instruction."
        )
        scanner.expect_end(_BAD_INDEXED)

    def branch(state: State) -> None:
        target = state.resolve(expression)
        pc = state.memory.pc
        address = pc if target is None else integer(target, instruction.end)
        # A label known on the first pass may be an outer one that a local label will hide.
        distance = (address if state.final else pc) - (pc + 2)
        if not -128 <= distance <= 127:
            state.report(_branch_too_far(distance, column))
        instruction.emit(state, opcodes.RELATIVE, distance & 0xFF, address & 0xFFFFFFFF)

    if not register and opcodes.RELATIVE in instruction.modes:
        return branch
    short, long, missing = _ADDRESSED[register]
    has_short, has_long = short in instruction.modes, long in instruction.modes

    def run(state: State) -> None:
        value = state.resolve(expression, sets_size=has_short)
        address = state.memory.pc if value is None else integer(value, instruction.end)
        if not 0 <= address <= 0xFFFF:
            raise (LayoutFault if value is None else Fault)(_BAD_ADDRESS, column)
        if address < 0x100 and has_short:
            instruction.emit(state, short, address)
        elif has_long:
            instruction.emit(state, long, address)
        elif has_short:
            name = state.guesses.get(state.memory.pc) if value is None else None
            hint = f"{name} must be defined above this line, in zero page."
            raise Fault(missing, column, hint if name else "It exists only for zero page.")
        else:
            raise instruction.lacks(missing, column, short, long)

    return run


def _branch_too_far(distance: int, column: int) -> Fault:
    limit = 127 if distance > 0 else -128
    return LayoutFault(
        f"Branch out of range. (Branch distance is {distance} bytes; "
        f"{abs(distance - limit)} more than the maximum {limit}.)",
        column,
    )
