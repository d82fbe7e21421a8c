"""Jinja rendering that remembers which template line wrote each line of output."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from jinja2 import nodes
from jinja2.filters import do_random
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from hairpin.build.assets.filters import asset_filters
from hairpin.build.source.emitting import TableEmitter
from hairpin.build.source.filters import FILTERS, GLOBALS
from hairpin.build.source.limits import LONGEST, Limits, rendered
from hairpin.errors import HairpinError, users_line
from hairpin.files import read_bytes
from hairpin.tables.routines.source import RoutineEmitter

_MARK = re.compile("\0(\\d+)\0")


class Origin(NamedTuple):
    """A line of a file that a person wrote."""

    file: Path
    line: int


def read_source(path: Path) -> str:
    """A source file's text with LF line ends. Bytes that are not UTF-8 pass through."""
    return re.sub("\r\n?", "\n", read_bytes(path, LONGEST).decode("utf-8-sig", "surrogateescape"))


class _Marker(NodeTransformer):
    """Makes a template write, before each piece of its output, where that piece came from."""

    def __init__(self, file: Path, origins: list[Origin]) -> None:
        self._file = file
        self._origins = origins

    def _mark(self, line: int) -> nodes.TemplateData:
        self._origins.append(Origin(self._file, line))
        return nodes.TemplateData(f"\0{len(self._origins) - 1}\0", lineno=line)

    def _marked(self, piece: nodes.Expr) -> Iterator[nodes.Expr]:
        if not isinstance(piece, nodes.TemplateData):
            yield self._mark(piece.lineno)
            yield piece
            return
        for line, text in enumerate(re.split("(?<=\n)", piece.data), piece.lineno):
            if text.strip():
                yield self._mark(line)
            yield nodes.TemplateData(text, lineno=line)

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        node.nodes = [part for piece in node.nodes for part in self._marked(piece)]
        return node

    def _visit_capture(self, node: nodes.Stmt) -> nodes.Node:
        """Captured output is a value that marks would spoil, so it counts as its first line."""
        return node

    visit_Macro = visit_AssignBlock = _visit_capture

    def visit_FilterBlock(self, node: nodes.FilterBlock) -> list[nodes.Node]:
        return [nodes.Output([self._mark(node.lineno)], lineno=node.lineno), node]


class _Loader(jinja2.BaseLoader):
    def __init__(self, find: Callable[[str], Path | None]) -> None:
        self._find = find
        self.origins: list[Origin] = []
        self.files: set[str] = set()
        self.limits: Limits

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        path = self._find(name)
        if path is None:
            raise jinja2.TemplateNotFound(
                name, f"there is no {name} in asm/ or the project's folder"
            )
        self.files.add(str(path))
        try:
            tree = environment.parse(read_source(path), name, str(path))
        except jinja2.TemplateSyntaxError as error:  # Not all of them say which file
            raise HairpinError(str(error.message), file=path, line=error.lineno) from error
        self.limits.visit(_Marker(path, self.origins).visit(tree)).set_environment(environment)
        code = environment.compile(tree, name, str(path))
        return jinja2.Template.from_code(environment, code, globals or {})


class Templates:
    """Renders templates that share one context. Undefined names are errors."""

    def __init__(
        self,
        find: Callable[[str], Path | None],
        context: Mapping[str, object],
        by_chance: Callable[[], None] = lambda: None,
    ) -> None:
        """`by_chance` is called whenever Jinja's `random` filter decides the output."""

        @jinja2.pass_context
        def choose(context: Context, values: Sequence[object]) -> object:
            by_chance()
            return do_random(context, values)

        self._find = find
        self._loader = _Loader(find)
        self._environment = jinja2.Environment(
            loader=self._loader,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._loader.limits = Limits(self._environment)
        self._environment.filters.update(FILTERS, random=choose)
        self._environment.filters.update(asset_filters(find))
        self.tables = TableEmitter()
        self.routines = RoutineEmitter(self.tables)
        self._environment.globals.update(
            {**GLOBALS, "table": self.tables, "routine": self.routines, **context}
        )

    def render(self, name: str) -> list[tuple[str, Origin]]:
        """Each line of a template's output, with its origin."""
        try:
            template = self._environment.get_template(name)
            output = rendered(template)
        except Exception as error:
            if isinstance(error, HairpinError) and error.line is not None:
                raise  # From another file, a step or a program
            raise self._located(error, name) from error
        origin = Origin(Path(template.filename or name), 1)
        lines = []
        for line in output.removesuffix("\n").split("\n"):
            marks = [self._loader.origins[int(index)] for index in _MARK.findall(line)]
            lines.append((_MARK.sub("", line), marks[0] if marks else origin))
            origin = marks[-1] if marks else origin
        return lines

    def _located(self, error: Exception, name: str) -> HairpinError:
        """Whatever a template raised, at the innermost line of a template or of its Python."""
        if isinstance(error, jinja2.TemplateSyntaxError):
            return HairpinError(str(error.message), file=error.filename, line=error.lineno)
        if isinstance(error, HairpinError | jinja2.TemplateError):
            cause = str(error)
        else:
            cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if frame.f_code.co_filename in self._loader.files:
                file = frame.f_code.co_filename
                if (python := users_line(error)) and python[0] not in self._loader.files:
                    cause = f"{cause.rstrip('.')} (called from {file}:{line})"
                    file, line = python
                return HairpinError(cause, file=file, line=line)
        return HairpinError(cause, file=self._find(name))
