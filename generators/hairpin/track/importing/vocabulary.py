"""What the names and tags of a circuit's roads say about them, in several languages."""

import re
from collections.abc import Mapping

_LONGEST = 200

# "Pit Straight" and "Subida dos Boxes" are racetrack, so a mention of the pits is not enough.
_PIT_LANE = re.compile(
    r"^(the )?(pits?|box(es)?|stands?)$|(circuit|course|track) ?pits?$"
    r"|\bpits?[ _-]?(lane|line|road|row|entry|entrance|exit|in|out|access|stra+t)s?\b"
    r"|\b(to|from|into|enter|exit)( the)? pits?\b"
    r"|boxen(gasse|stra|einfahrt|ausfahrt|zufahrt)|\b(voie|entrée|sortie|accès) (des |aux )?stands"
    r"|\b(corsia|ingresso|entrata|uscita)( dei)? box|box ?utca|boxov|ピット|维修区|维修通道"
    r"|\b(calle|carril|entrada|salida|saída) (a|de|dos) (boxes|pits)|depåväg|varikko|пит-?лейн",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"penalt|pénalit|long[ _-]?lap|joker|run[ _-]?off|lay[ _-]?by|escape|échappatoire|auslauf"
    r"|via di fuga|escapatoria|notausgang|\b(service|access|return|safety|rescue|recovery|slip)"
    r"[ _-](road|lane|route)|zufahrt|rettungs|drag[ _-]?(strip|way|rac)|dragster|skid[ _-]?pa[dn]"
    r"|^(service|access|paddock|driveway|parking_aisle|emergency_access|siding)$",
    re.IGNORECASE,
)
_OTHER_SERIES = re.compile(
    r"\bmoto\b|moto ?gp|motor ?(cycl|bike|rad)|\bbikes?\b|superbike|二輪|2輪|rally ?cross|\brx\b"
    r"|formula[ -]?e\b|e-?prix|nascar|\bkart|\bdrift|\bdtm\b|\bwtc[cr]\b",
    re.IGNORECASE,
)
_COURSE = (
    r"(circuit[oa]?|course|layout|track|configuration|config|strecke|kurs|schleife|tracciato|pista"
    r"|piste|trazado|traçado|コース|サーキット)"
)
_LESSER = (
    r"(club|national|nazionale|nacional|indy|inner|outer|infield|endurance|paddock|school|test"
    r"|handling|training|east|west|north|south|ost|nord|süd|sud|est|ouest|東|西|南|北|half|mini)"
)
_VARIANT = re.compile(
    rf"\b{_LESSER}[ -]?{_COURSE}|{_COURSE} {_LESSER}\b|{_LESSER}コース|\bshort|\bkurz|\bcort[oa]\b"
    r"|\bcourt\b|ショート|\bjunior|\bsprint|\blink\b|\bcut(ting|[ -]?through|[ -]?off)?\b|by-?pass"
    r"|connect(or|ion|ing)|cross-?over|anbindung|verbindung|raccord|bretelle|\balt(ernat\w+)?\b"
    r"|\boval",
    re.IGNORECASE,
)
_FORMER = re.compile(
    r"\bold\b|\bformer|\bancien|\bex\b|\balte[rs]?\b|\bvecchi|\bantigu|\bdisused|\bhistoric|旧"
    r"|\behemalig|\b(19|20)\d\d ?[-\u2013] ?(19|20)?\d\d\b|\b(pre|until|before)[ -](19|20)\d\d",
    re.IGNORECASE,
)
_GONE = ("abandoned", "disused", "razed", "demolished", "proposed", "construction")
_NAMES_A_COURSE = re.compile(rf"{_COURSE}|speedway|raceway|aut[oó]drom|ring\b", re.IGNORECASE)
_GRAND_PRIX = re.compile(
    r"grand[ -]?prix|\bgp\b|\bf1\b|formula[ -]?(1|one)|gran premio|\bfull\b"
    r"|\bmain (circuit|course|track)",
    re.IGNORECASE,
)


def is_pit_name(name: str) -> bool:
    """Whether a line of this name is a pit lane."""
    return bool(_PIT_LANE.search(name[:_LONGEST].strip()))


def is_aside_name(name: str) -> bool:
    """Whether it is a road that no lap follows, such as a penalty loop or a run-off."""
    return bool(_ASIDE.search(name[:_LONGEST].strip()))


def mentions_other_series(text: str) -> bool:
    """Whether a name or a note is about a series that has a layout of its own."""
    return bool(_OTHER_SERIES.search(text[:_LONGEST]))


def is_variant_name(name: str) -> bool:
    """Whether it belongs to some layout other than a circuit's main one."""
    is_lesser = _VARIANT.search(name[:_LONGEST]) and not _GRAND_PRIX.search(name[:_LONGEST])
    return bool(is_lesser) or _is_another_s(name)


def is_grand_prix_name(name: str) -> bool:
    """Whether it claims to be the main layout."""
    return bool(_GRAND_PRIX.search(name[:_LONGEST])) and not _is_another_s(name)


def _is_another_s(name: str) -> bool:
    """Whether it belongs to another series or another time, even if it says Grand Prix."""
    return mentions_other_series(name) or is_former_name(name)


def is_former_name(name: str) -> bool:
    """Whether it says that a road or a layout is no longer raced."""
    return bool(_FORMER.search(name[:_LONGEST]))


def is_gone(tags: Mapping[str, str]) -> bool:
    """Whether a way's or a relation's tags say that it is not raced today."""
    is_over = tags.get("historic") == "ruins" or "end_date" in tags
    return is_over or any(tags.get(key, "no") != "no" for key in _GONE)


def is_course_name(name: str) -> bool:
    """Whether it is the name of a whole circuit or layout, rather than of a place on one."""
    return bool(_NAMES_A_COURSE.search(name[:_LONGEST])) or is_grand_prix_name(name)
