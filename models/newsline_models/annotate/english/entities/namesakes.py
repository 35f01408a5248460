"""Decides who a shared name stands for: one of two relatives, or a firm or its founder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.entities.name_span import NameSpan
from newsline_models.annotate.english.entities.profile import gender_of, grammatical_kind
from newsline_models.lexicon.people import HONORIFICS


def titled_apart(spans: list[NameSpan]) -> list[list[NameSpan]]:
    """Splits the mentions of one name into "Mr. Ford" and Ford the firm, if there are both."""
    titled = [span for span in spans if honorific_of(span)]
    rest = [span for span in spans if span not in titled] if titled else []
    if not any(map(_is_firm, rest)):
        return [spans]
    people = [span for span in spans if span in titled or grammatical_kind(span) == "person"]
    return [part for part in ([s for s in spans if s not in people], people) if part]


def honorific_of(span: NameSpan) -> str:
    return next((t.text for t in span.titles if t.lower.rstrip(".") in HONORIFICS), "")


def owners_of(short: Chain, fuller: Sequence[Chain]) -> dict[NameSpan, Chain | None]:
    """The fuller name that each mention of a short name stands for, or None if that is unsure."""
    ranked = sorted(fuller, key=lambda other: (-len(other.spans), other.introduced))
    people = [c for c in ranked if c.may_be_person and c.words[-1] == short.words[-1]]
    firms = [chain for chain in ranked if chain.kind == "organisation" and chain not in people]
    if not people or (len(ranked) == 1 and people[0].kind != "person"):
        return dict.fromkeys(short.spans, ranked[0])
    kinds = {span: grammatical_kind(span) for span in short.spans}
    votes = Counter(kinds.values())
    usual = None
    if not firms or votes["person"] > votes["organisation"]:
        usual = "person"
    elif votes["organisation"] > votes["person"] or (short.known and short.kind == "organisation"):
        usual = "organisation"
    owners: dict[NameSpan, Chain | None] = {}
    for span, kind in kinds.items():
        if firms and (kind or usual) != "person":
            owners[span] = firms[0] if kind or usual else None
        else:
            owners[span] = _relative(span, short, people)
    return owners


def _is_firm(span: NameSpan) -> bool:
    if span.has_legal_form or span.tickers or grammatical_kind(span) == "organisation":
        return True
    return span.known is not None and span.known.kind == "organisation"


def _relative(span: NameSpan, short: Chain, people: list[Chain]) -> Chain | None:
    gender = gender_of(span)
    possible = [one for one in people if not gender or one.gender in {"", gender}]
    possible = [one for one in possible if gender and one.gender == gender] or possible
    if len(possible) == 1:
        is_shared = len({gender_of(s) for s in short.spans if honorific_of(s)} - {""}) > 1
        return None if is_shared and not any(one.gender for one in people) else possible[0]
    # A surname that is already in use when a relative appears keeps its meaning.
    first = [one for one in possible if one.introduced < short.introduced]
    if len(first) == 1 and short.introduced < float("inf"):
        return first[0]
    return next((one for one in possible if short.known and one.known == short.known), None)
