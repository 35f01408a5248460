"""Which named entity a common noun, such as "the carmaker", can stand for."""

from __future__ import annotations

from collections.abc import Mapping

from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.nouns import (
    CALLINGS,
    CHIEFS,
    COMPANY_NOUNS,
    NOT_COMPANIES,
    REGULATORS,
    ROLE_NOUNS,
    TRADE_OF,
    TRADES,
    VAGUE_PRODUCT_NOUNS,
    kind_described_by,
)
from newsline_models.lexicon.wordlists import wordset

MODIFIERS = wordset("amod compound nmod nummod")
# "The other bank" brings in something new.
CONTRASTING = wordset("another deputy former last latter next only other previous rival same vice")
VAGUE = wordset("body forces")  # a court is no ministry, nor an army a navy
# "The Varnholt subsidiary" and "the Varnholt-owned company" are not Varnholt.
RELATED = wordset(
    "affiliate back backed control led own owned parent rival sibling sister spinoff startup "
    "subsidiary unit"
)
FIRM_NOUNS = COMPANY_NOUNS | ROLE_NOUNS | TRADES["maker"]
WEAK_FIT, FAIR_FIT, CLOSE_FIT = 0.35, 1.0, 4.0


def named_beside(noun: Word, named: Mapping[Word, Chain]) -> list[Chain]:
    """The name in the same phrase, as in "the carmaker, X" and "three X 900 passenger jets"."""
    kind = kind_described_by(noun.lemma, noun.lexicon)
    apposed = [noun.head] if noun.dep == "appos" and noun.head else noun.children_by("appos")
    for word in apposed:
        chain = named.get(word)
        if chain is not None and (chain.kind != "place" or kind == "place"):
            return [chain]
    is_artifact = (
        kind is None and (entry := noun.lexicon.nouns.get(noun.lemma)) and entry.field == "artifact"
    )
    if kind in {None, "person", "place"} and not is_artifact:
        return []
    modifiers = noun.children_by(*MODIFIERS)
    for word in modifiers:
        modifiers += word.children_by(*MODIFIERS, "conj")
    if any(word.lower == "based" for word in modifiers):  # "the Oslo, Norway-based company"
        return []
    chains = dict.fromkeys(named[word] for word in modifiers if word in named)
    if kind == "organisation":
        if any(word.lemma in RELATED for word in (noun, *modifiers)):
            return []
        trade, is_general = TRADE_OF.get(noun.lemma), noun.lemma in COMPANY_NOUNS | {"bank"}
        return [c for c in chains if c.kind == kind and (is_general or trade in c.trades - VAGUE)]
    return [c for c in chains if c.kind in ({"product"} if is_artifact else {kind, "other"})]


def fit(lemma: str, chain: Chain) -> float:
    """How well a description's noun suits a chain."""
    kind = kind_described_by(lemma, chain.lexicon)
    if lemma in chain.nouns or lemma == chain.words[-1]:
        return FAIR_FIT if lemma in COMPANY_NOUNS or kind == "product" else CLOSE_FIT
    if kind != chain.kind:
        return WEAK_FIT / 2 * (chain.kind == "other" and lemma in FIRM_NOUNS)
    if kind == "person" and lemma in CALLINGS:
        return WEAK_FIT * (not chain.nouns)
    if kind == "person":
        return FAIR_FIT * (lemma in CHIEFS and bool(chain.nouns & CHIEFS))
    if kind != "organisation":
        return FAIR_FIT * (lemma not in VAGUE_PRODUCT_NOUNS)
    trade = TRADE_OF.get(lemma, "maker" if lemma.endswith("maker") else None)
    if lemma in {"regulator", "watchdog"}:
        return FAIR_FIT * (not REGULATORS.isdisjoint(chain.words))
    if trade in chain.trades:
        return CLOSE_FIT * (trade not in VAGUE)
    if lemma in ROLE_NOUNS:
        return WEAK_FIT * (not chain.trades)
    if trade is None:
        return FAIR_FIT * (lemma in COMPANY_NOUNS and not chain.trades & NOT_COMPANIES)
    return WEAK_FIT * (not chain.trades and trade not in NOT_COMPANIES)


def may_fit(lemma: str, chain: Chain) -> float:
    """Like `fit`, but a name that says nothing of its kind or trade counts as a possible firm."""
    is_open = chain.kind == "other" or (chain.kind == "organisation" and not chain.trades)
    return max(fit(lemma, chain), FAIR_FIT * (is_open and lemma in COMPANY_NOUNS))


def is_restricted(noun: Word, named: Mapping[Word, Chain]) -> bool:
    """Whether the phrase says by itself which one it means, and so does not look back."""
    return noun.dep in {"attr", "appos"} or any(
        child.lower in CONTRASTING
        or child.lower == "of"
        or (child.lower in {"parent", "sister"} and child.dep in MODIFIERS)
        or (child.dep == "compound" and child in named and named[child].kind == "organisation")
        for child in noun.children
    )
