"""Numbers, angles and whole positions, as people and programs write them in a table's cells."""

import math
import re

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importing.fit.polyline import Floats

_BLANKS = {"", "-", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none"}
_GROUPED = {
    ".": re.compile(r"[-+]?\d{1,3}([, '\xa0\u202f]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?\d{1,3}([. '\xa0\u202f]\d{3})+(,\d*)?"),
}
_MARKS = "°º'\"\u2032\u2033\u2019\u201d:"
_ANGLE = re.compile(
    rf"([nsew]?) ?([-+]?)([\d.]+)(?:(?:[{_MARKS} d]|deg| deg){{1,3}}([\d.]+))?"
    rf"(?:[{_MARKS} ]{{1,3}}([\d.]+))?[{_MARKS} ]{{0,3}}([nsew]?)"
)
_NUMERIC = re.compile(
    rf"[NSEWnsew'(]? ?[-+\u2212]?[.,]?\d(?:[-+\d.,eE \xa0{_MARKS[:-1]}]|deg)*[NSWnsw)]?"
)
_DECIMAL = r"[-+]?\d+\.\d+(?:[eE][-+]?\d+)?"
_ANY_NUMBER = r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?"
_UNSIGNED_ANGLE = rf"\d[\d. {_MARKS}]{{0,24}}?"
_POSITIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"({_DECIMAL})°?[,;/ ]+({_DECIMAL})°?(?:[,;/ ]+({_ANY_NUMBER}))?",
        rf"(?:point ?z? ?)?[(\[<] ?({_ANY_NUMBER})[,; ]+({_ANY_NUMBER})"
        rf"(?:[,; ]+({_ANY_NUMBER}))? ?[)\]>]",
        rf"({_UNSIGNED_ANGLE}[NSEW])[,; ]*({_UNSIGNED_ANGLE}[NSEW])",
        rf"([NSEW] ?{_UNSIGNED_ANGLE})[,; ]*([NSEW] ?{_UNSIGNED_ANGLE})",
    )
]


def is_blank(cell: str) -> bool:
    """Whether a cell says that it has no value."""
    return cell.strip().lower() in _BLANKS


def looks_numeric(cell: str) -> bool:
    """Whether a cell is more like a number or an angle than a heading."""
    return bool(_NUMERIC.fullmatch(cell.strip()))


def split_position(cell: str) -> list[str]:
    """The two or three numbers of a position that is written in one cell, or else nothing."""
    text = cell.strip()[:200]
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _POSITIONS)), None)
    return [part for part in found.groups() if part] if found else []


def column_values(cells: list[str], lines: list[int], heading: str, is_angle: bool) -> Floats:
    """A column's values, NaN where there is none. The whole column shares one decimal mark."""
    try:
        return np.array(cells, dtype=float)
    except ValueError:
        commas = sum(cell.rfind(",") > cell.rfind(".") for cell in cells)
        points = sum(cell.rfind(",") < cell.rfind(".") for cell in cells)
    mark = "," if commas > points else "."
    values = np.full(len(cells), math.nan)
    for index, cell in enumerate(cells):
        if not is_blank(cell):
            try:
                values[index] = _number(cell.strip().lower(), mark, is_angle)
            except ValueError:
                raise HairpinError(
                    f"{cell.strip()[:30]!r} under {heading[:30]!r} is not a number like the others",
                    line=lines[index],
                    remedy="Write plain decimal metres or degrees, with one kind of decimal mark.",
                ) from None
    return values


def _number(text: str, mark: str, is_angle: bool) -> float:
    text = text.replace("\u2212", "-")
    # "1,234" among decimal points might be either, so a lone group needs its decimals as proof.
    if _GROUPED[mark].fullmatch(text) and (mark in text or not re.search("[.,]", text)):
        text = re.sub(rf"[^-+\d{mark}]", "", text)
    elif {".": ",", ",": "."}[mark] in text:
        raise ValueError(text)
    text = text.replace(",", ".")
    angle = _ANGLE.fullmatch(text)
    if not angle or (angle[4] and not is_angle):
        return float(text)
    before, sign, degrees, minutes, seconds, after = angle.groups("")
    if max(float(minutes or 0), float(seconds or 0)) > 60:
        raise ValueError(text)
    size = float(degrees) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if sign == "-" or before + after in ("s", "w") else size
