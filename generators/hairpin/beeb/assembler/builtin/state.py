"""The state of a run, and the few things that nearly every statement does to it."""

from collections.abc import Callable

from hairpin.beeb.assembler.builtin.budget import Budget
from hairpin.beeb.assembler.builtin.diagnostics import Diagnostic
from hairpin.beeb.assembler.builtin.environment import Environment
from hairpin.beeb.assembler.builtin.expression import Expression
from hairpin.beeb.assembler.builtin.faults import Fault, FileFault, LayoutFault, Undefined
from hairpin.beeb.assembler.builtin.frames import Block, Frame, Macro
from hairpin.beeb.assembler.builtin.host import Host
from hairpin.beeb.assembler.builtin.settings import Settings
from hairpin.beeb.assembler.builtin.source import Location, Program
from hairpin.beeb.assembler.builtin.symbols import LabelPaths, Symbols
from hairpin.beeb.assembler.builtin.transcript import Transcript
from hairpin.beeb.assembler.builtin.values import Value
from hairpin.beeb.assembler.loadable import Span
from hairpin.beeb.disc import DiscFile
from hairpin.beeb.disc.writer import ImageBuilder

MAX_ERRORS = 20
_MAX_WARNINGS = 50

Action = Callable[["State"], None]
"""A statement, parsed and ready to run."""


class Problems:
    """The errors and warnings so far. It keeps one a place, and none that another one caused."""

    def __init__(self) -> None:
        self.errors: dict[tuple[Location | None, int], tuple[Fault, Diagnostic]] = {}
        self.warnings: dict[tuple[Location | None, str], Diagnostic] = {}
        self.failed_names: set[str] = set()
        """Symbols that have no value only because of an error already reported."""
        self.layout_is_lost = False
        """A statement has failed, so later addresses are not to be trusted."""
        self.structure_is_lost = False
        """A loop, condition or include has failed, so nothing later is to be trusted."""

    def is_news(self, fault: Fault) -> bool:
        return not (
            self.structure_is_lost
            or len(self.errors) >= MAX_ERRORS
            or (isinstance(fault, LayoutFault) and self.layout_is_lost)
            or (isinstance(fault, Undefined) and fault.name in self.failed_names)
        )


class State(Environment):
    def __init__(self, settings: Settings, disc: ImageBuilder | None) -> None:
        super().__init__(Symbols(settings.defines), Budget(settings.max_steps))
        self.settings = settings
        self.host = Host(settings.base_dir, settings.supply)
        self.problems = Problems()
        self.macros: dict[str, Macro] = {}
        self.guesses: dict[int, str] = {}
        """For each address where the first pass guessed a size, the symbol it did not know."""
        self.unbound_parameters: dict[str, str] = {}
        """For macro parameters that the first pass left without a value, the symbol at fault."""

        self.final = False
        """Whether this is the second pass."""
        self.frames: list[Frame] = []
        self.frame = Frame(settings.source, Program(b""), 0)
        self.blocks: list[Block] = []
        self.blocks_opened = 0
        self.cpu = 0
        self.character_map = bytearray(range(256))
        self.actions: tuple[dict[str, Action], ...] = ({}, {})
        """For each CPU, the statements parsed so far, by their text."""

        self.transcript = Transcript()
        self.label_paths = LabelPaths()
        self.line_spans: list[Span] = []
        self.label_places: list[tuple[int, Location]] = []
        """For each of `label_paths`, how many spans came before it, and its line."""
        self.disc = disc
        self.disc_files: list[DiscFile] = []
        self.has_saved = False
        self.has_used_default_output = False
        self.may_list = False
        """A quick test that is false whenever `is_listing` would be."""

    def begin_second_pass(self) -> None:
        self.final = True
        self.blocks_opened = 0
        self.budget = Budget(self.settings.max_steps)
        self.set_cpu(0)
        self.character_map = bytearray(range(256))
        self.random = None
        self.memory.begin_second_pass()
        verbose = self.settings.verbose
        self.may_list = self.symbols.was_defined("VERBOSE") if verbose is None else verbose

    def set_cpu(self, cpu: int) -> None:
        self.cpu = cpu
        self.symbols.globals["CPU"] = float(cpu)

    def is_listing(self) -> bool:
        if not self.may_list:
            return False
        if self.settings.verbose:
            return True
        value = self.symbols.find("VERBOSE")
        return isinstance(value, float) and value != 0

    def resolve(self, expression: Expression, *, sets_size: bool = False) -> Value | None:
        """Evaluate where a forward reference is allowed; None means that a stand-in is needed."""
        try:
            return expression(self)
        except Undefined as undefined:
            if self.final:
                self.report(undefined)
            elif sets_size:
                name = undefined.name
                self.guesses[self.memory.pc] = self.unbound_parameters.get(name, name)
            return None

    def emit(self, data: bytes, column: int, *, is_code: bool = False) -> None:
        if self.final and self.settings.map_lines and data:
            places = [self.frame.location()]
            for depth in range(len(self.frames) - 1, 0, -1):
                if self.frames[depth].macro is None:
                    break
                places.append(self.frames[depth - 1].location())
            span = Span(self.memory.pc, data, is_code, tuple(places), bool(self.cpu))
            self.line_spans.append(span)
        self.memory.put(data, column)

    def report(self, fault: Fault) -> None:
        """Record an error in the current statement."""
        if self.problems.is_news(fault):
            diagnostic = self._diagnose("error", fault.message, fault.column, fault.hint)
            if isinstance(fault, FileFault):
                diagnostic = diagnostic._replace(subject=fault.subject)
            place = (diagnostic.location, self.frame.statement.column)
            self.problems.errors.setdefault(place, (fault, diagnostic))
            self.transcript.is_open = False

    def warn(self, message: str, hint: str | None = None, column: int = 0) -> None:
        """Record that the current statement assembles, but probably not as its author meant."""
        warnings = self.problems.warnings
        key = (self.frame.location(), message)
        if key not in warnings and len(warnings) < _MAX_WARNINGS:
            warnings[key] = self._diagnose("warning", message, column, hint)

    def _diagnose(self, severity: str, message: str, column: int, hint: str | None) -> Diagnostic:
        statement = self.frame.statement
        text, at = statement.line_text, statement.column + max(column, 0)
        if column >= len(statement.text) and not statement.text.isalpha():
            at = len(text) - len(text[at:].lstrip(" "))
        if self.frame.macro is not None:  # beebasm shows a macro's lines without their indent
            indent = len(text) - len(text.lstrip(" "))
            text, at = text[indent:], at - indent
        calls = tuple(frame.location() for frame in reversed(self.frames[:-1]))
        return Diagnostic(severity, message, self.frame.location(), text, at, calls, hint)
