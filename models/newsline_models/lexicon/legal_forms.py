"""The legal forms of companies, such as "Inc.", "GmbH & Co. KG" and "Sdn Bhd", as news has them."""

from __future__ import annotations

import re
from functools import cache, lru_cache


def _dotted(letters: str) -> str:
    """A pattern for an abbreviation with or without its dots: "SA" also matches "S.A."."""
    return rf"(?:{letters}|" + r"\. ?".join(letters) + r"\.?)"


def _any_of(*patterns: str) -> str:
    return "(?:" + "|".join(patterns) + ")"


# Written in capitals, or just as given here. In lower case, some would be ordinary words.
INITIALS = (
    "AB AD AG AS ASA BSC BV BVBA CJSC DAC DMCC FZCO FZE GK JSC KG KK KSC KSCP LLC LLLP LLP LP NA "
    "NV OAO OHG OJSC OOO PAO PBC PJSC PLC PLLC PSC QPSC QSC SA SAA SAB SAE SAOG SAPI SARL SAS SASU "
    "SAU SCA SE SGPS SICAV SL SLU SPA SPRL SRL SpA Srl Sarl ULC WLL ZAO plc"
)
# These may also be written in capitals.
SHORT_WORDS = (
    "Bhd Cia Cie Co Corp Cos Inc Kft Lda Llc Llp Ltd Ltda Ltee Ltée Nyrt Plc Pte Pty Pvt Sdn Tbk "
    "Zrt"
)
FULL_WORDS = (
    "Aktiebolag Aktiengesellschaft ApS Berhad Company Corporation GmbH Gmbh Incorporated KGaA "
    "Limited mbH Oy Oyj"
)
PHRASES = (
    r"(?:Private|Proprietary|Public) (?:Limited(?: Company)?|Ltd\.?|Company Limited)",
    r"(?:Public |Open |Closed )?Joint[ -]Stock Company",
    r"Limited (?:Liability (?:Company|Partnership)|Partnership)",
    r"Kabushiki Kaisha|Soci[eé]t[eé] Anonyme|Sociedad An[oó]nima",
    r"[Ss]p\. ?z ?o\. ?o\.?",
    r"S\.? ?[àa]\.? ?r\.? ?l\.?",
    r"s\.r\.o\.?|d\.o\.o\.?|d\.d\.|a\.s\.|e\.V\.|A\.Ş\.?|A/S|S/A|OÜ|PCL|Pcl|S\.p\.a\.?",
    r"(?:inc|corp|ltd)\.?",
)
_FORM = (
    _any_of(
        *PHRASES,
        *map(_dotted, sorted(INITIALS.split(), key=len, reverse=True)),
        *(f"{word}|{word.upper()}" for word in FULL_WORDS.split()),
        *(rf"(?:{word}|{word.upper()})\.?" for word in SHORT_WORDS.split()),
    )
    + r"(?![\w/]|-\w)"
)
_AND_COMPANY = r"(?:&|and|et) (?:Company|Co\.?|CO\.?|Cie\.?)(?![\w-])"
_BRACKETS = r"\((?:Pty|PTY|Pvt|Private|Proprietary|Persero|Holdings|publ)\.?\)"
# A country in brackets, as in "Quellin (UK) Ltd", marks a subsidiary.
_COUNTRY = r"\([A-Z][A-Za-z.]{0,14}(?: [A-Z][a-z]{1,14})?\)"
_REST = (
    rf"(?:(?:,? |(?<=\.),?)(?:{_BRACKETS} )?(?:{_AND_COMPANY}|{_FORM})){{0,3}}"
    rf"(?: de {_dotted('RL')})?(?: (?:de|DE) {_dotted('CV')})?(?: \(publ\))?"
)
_TAIL = rf"(?:{_BRACKETS} )?(?:{_AND_COMPANY}|{_FORM}|S\.(?= de R)){_REST}"

# A whole legal form, from its first character to its last. The pattern is not anchored.
LEGAL_TAIL = rf"(?<!\w)(?:{_COUNTRY} )?{_TAIL}"
_AT_END = rf",? {_TAIL}(?: ?\.)?$"
_AT_START = re.compile(
    r"^(?:PT\.?|OAO|PAO|ZAO|OOO|PJSC|OJSC|CJSC|JSC|Oy|N\.V\.|NV|(?:Public )?Joint Stock Company)"
    r" (?=[A-Z\"“])"
)
_LAST_WORDS = 60

# Every command imports this module, and few need its long patterns, which are slow to compile.
_compiled = cache(re.compile)


def is_legal_form(text: str) -> bool:
    return _compiled(LEGAL_TAIL).fullmatch(text) is not None


@lru_cache(maxsize=20_000)
def without_legal_form(name: str) -> str:
    """A name without the legal form after it or before it: "PT Quellin Tbk" becomes "Quellin"."""
    name = " ".join(name.split())
    if tail := _compiled(_AT_END).search(name, max(1, len(name) - _LAST_WORDS)):
        name = name[: tail.start()]
    return _AT_START.sub("", name)


def shown_name(name: str) -> str:
    """The name that people use. It keeps "& Co.", which they say, but no other legal form."""
    bare = without_legal_form(name)
    partners = re.match(f" {_AND_COMPANY}", name.removeprefix(bare))
    return bare + partners[0] if partners else bare
