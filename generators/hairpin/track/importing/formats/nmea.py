"""NMEA 0183: the sentences that a GPS receiver sends, saved as they came."""

import math
import re
from collections import defaultdict

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Fix, Line, Units, as_points

_SENTENCE = re.compile(r"\$([A-Z]{2}(GGA|GNS|RMC|GLL)),[^*$\r\n]{0,200}(\*[0-9A-F]{2})?", re.I)
_ANY_SENTENCE = re.compile(r"\$G[A-Z]{4},", re.I)


def is_nmea(opening: str) -> bool:
    """Whether a file that starts like this is a receiver's log."""
    return len(_ANY_SENTENCE.findall(opening)) > 2


def read_nmea(text: str) -> Drawing:
    """A receiver gives each fix in several sentences, so only one kind of them is used."""
    limits.refuse_beyond(text.count("$"), limits.MAX_POINTS, "sentences")
    drawing = Drawing(Units.DEGREES)
    sentences = list(_SENTENCE.finditer(text))
    has_checksums = 2 * sum(bool(sentence[3]) for sentence in sentences) > len(sentences)
    if sentences and not sentences[-1][3] and sentences[-1].end() == len(text):
        sentences.pop()
        if has_checksums:
            drawing.mark_cut_off()
    kinds: dict[str, list[Fix]] = defaultdict(list)
    damaged = 0
    for sentence in sentences:
        try:
            if fix := _fix(sentence[0].upper(), has_checksums):
                kinds[sentence[1].upper()].append(fix)
        except ValueError:
            damaged += 1
    if not kinds:
        raise HairpinError(
            f"it is an NMEA log with no position in it, and {damaged:,} damaged sentences",
            remedy="Log GGA or RMC sentences, once the receiver has found its satellites.",
        )
    if damaged:
        drawing.notes.append(f"left out damaged sentences: {damaged:,} of {len(sentences):,}")
    # A kind that has heights is worth having even if a few of its sentences were lost.
    fixes = max(kinds.values(), key=lambda run: len(run) * (1 if math.isnan(run[-1][2]) else 1.2))
    drawing.add(Line(as_points(fixes, Units.DEGREES), is_driven=True))
    return drawing


def _fix(sentence: str, has_checksums: bool) -> Fix | None:
    """None if the receiver had no fix. Raises ValueError if the sentence is damaged."""
    import pynmeagps

    whole = sentence if "*" in sentence else sentence + "*--"
    try:
        message = pynmeagps.NMEAReader.parse(whole.encode("ascii"), validate=int(has_checksums))
    except (pynmeagps.NMEAParseError, pynmeagps.NMEATypeError) as error:
        raise ValueError(sentence) from error
    x, z, height = (getattr(message, name, "") for name in ("lon", "lat", "alt"))
    is_void = getattr(message, "status", "") == "V" or getattr(message, "quality", 1) == 0
    is_void |= set(getattr(message, "posMode", "")) == {"N"}  # A letter for each constellation
    if is_void or "" in (x, z):
        return None
    return float(x), float(z), math.nan if height == "" else float(height)
