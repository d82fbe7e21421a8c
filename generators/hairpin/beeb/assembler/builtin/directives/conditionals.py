"""IF, ELIF, ELSE and ENDIF, and passing over the code that they or MACRO leave out."""

import re

from hairpin.beeb.assembler.builtin.arguments import Parser, parse_only_argument
from hairpin.beeb.assembler.builtin.faults import Fatal, Fault
from hairpin.beeb.assembler.builtin.frames import Conditional, Opening
from hairpin.beeb.assembler.builtin.scanner import NAME, NAME_PATTERN, Scanner
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.values import integer

_MAX_CONDITIONALS = 256
_STRUCTURE = re.compile(
    rf"(?!{NAME_PATTERN} *=)(?:IF|ELIF|ELSE|ENDIF|MACRO|ENDMACRO)", re.IGNORECASE | re.ASCII
)


def open_conditional(state: State, *, is_macro: bool = False) -> Conditional:
    conditionals = state.frame.conditionals
    if len(conditionals) == _MAX_CONDITIONALS:
        raise Fatal("Too many nested IFs.")
    conditionals.append(Conditional(state.frame.opening(), is_macro=is_macro))
    return conditionals[-1]


def unterminated(conditional: Conditional) -> Fault:
    if conditional.is_macro:
        return Fault("Unterminated macro (ENDMACRO not found).", len("MACRO"))
    return Fault("IF without ENDIF.", len("IF"))


def follow(open_ones: list[Conditional], keyword: str) -> Conditional:
    """Check that an ELIF, ELSE, ENDIF or ENDMACRO may come here, and return what it belongs to."""
    innermost = open_ones[-1] if open_ones else None
    if keyword == "ENDMACRO":
        if innermost is None or not innermost.is_macro:
            inside = any(conditional.is_macro for conditional in open_ones)
            hint = "An IF inside the macro has no ENDIF." if inside else None
            raise Fault("ENDMACRO encountered without a matching MACRO directive.", 0, hint)
    elif innermost is None or innermost.is_macro or (innermost.had_else and keyword != "ENDIF"):
        raise Fault(f"{keyword} without IF.", len(keyword))
    if keyword.startswith("END"):
        open_ones.pop()
    innermost.had_else = keyword == "ELSE"
    return innermost


def skip(state: State) -> None:
    """Move on to whatever continues or ends the innermost open IF or macro definition."""
    frame = state.frame
    skips = frame.program.skips
    if frame.index not in skips:
        skips[frame.index] = _find_partner(state)
    frame.index = min(skips[frame.index], frame.end)


def _find_partner(state: State) -> int:
    frame = state.frame
    nested = [frame.conditionals[-1]]
    for index in range(frame.index, frame.end):
        statement = frame.program.statements[index]
        found = None if statement.follows_label else _STRUCTURE.match(statement.text)
        if found is None:
            continue
        keyword, frame.statement = found[0].upper(), statement
        word = NAME.match(statement.text)
        if word and word[0] in state.macros:
            state.warn(f"{word[0]} is read as {keyword}, even in code that is being left out.")
        if keyword == "MACRO" and any(conditional.is_macro for conditional in nested):
            raise Fault("Cannot define one macro inside another.", len(keyword))
        if keyword in ("IF", "MACRO"):
            opening = Opening(statement, frame.line_offset)
            nested.append(Conditional(opening, is_macro=keyword == "MACRO"))
        elif len(nested) == 1:
            return index
        else:
            follow(nested, keyword)
    frame.point_at(nested[-1].opening)
    frame.index = frame.end
    raise unterminated(nested[-1])


def _parse_condition(scanner: Scanner) -> Action:
    expression, _, end = parse_only_argument(scanner)

    def test(state: State) -> None:
        if integer(expression(state), end):
            state.frame.conditionals[-1].taken = True
        else:
            skip(state)

    return test


def _parse_if(scanner: Scanner) -> Action:
    test = _parse_condition(scanner)

    def run(state: State) -> None:
        open_conditional(state)
        test(state)

    return run


def _parse_nothing(scanner: Scanner) -> Action:
    if scanner.text[scanner.at :].lstrip(" ").upper().startswith("IF"):
        raise Fault(
            "Bad expression.", scanner.at + (scanner.text[scanner.at] == " "), "Write ELIF."
        )
    scanner.expect_end()
    return lambda _: None


def _alternative(keyword: str, parse_rest: Parser) -> Parser:
    """Make the parser for ELIF or ELSE, whose text matters only if no branch has been taken."""

    def parse(scanner: Scanner) -> Action:
        text, at = scanner.text, scanner.at
        rest: Action | None = None

        def run(state: State) -> None:
            nonlocal rest
            if follow(state.frame.conditionals, keyword).taken:
                skip(state)
                return
            rest = rest or parse_rest(Scanner(text, at))
            rest(state)

        return run

    return parse


def _ending(keyword: str) -> Parser:
    def run(state: State) -> None:
        follow(state.frame.conditionals, keyword)

    def parse(scanner: Scanner) -> Action:
        scanner.expect_end()
        return run

    return parse


PARSERS: dict[str, Parser] = {
    "IF": _parse_if,
    "ELIF": _alternative("ELIF", _parse_condition),
    "ELSE": _alternative("ELSE", _parse_nothing),
    "ENDIF": _ending("ENDIF"),
    "ENDMACRO": _ending("ENDMACRO"),
}
