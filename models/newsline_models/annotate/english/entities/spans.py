"""Cuts runs of proper words into names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from itertools import groupby
from operator import itemgetter

from newsline_models.annotate.english.entities.name_span import NameSpan
from newsline_models.annotate.english.entities.not_names import real_names
from newsline_models.annotate.english.entities.profile import acts_like_a_firm
from newsline_models.annotate.english.entities.proper import proper_flags
from newsline_models.annotate.english.parsing.blocks import INVISIBLE
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.famous import famous
from newsline_models.annotate.english.parsing.headlines import is_plain
from newsline_models.annotate.english.parsing.labels import NAME_LABELS
from newsline_models.lexicon.legal_forms import without_legal_form
from newsline_models.lexicon.name_table import KnownName
from newsline_models.lexicon.names import CONNECTORS, LEGAL_SUFFIXES, has_digit, name_words
from newsline_models.lexicon.nouns import CALLINGS, ORGANISATION_ENDINGS, ORGANISATION_NOUNS, TITLES
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

# Nothing but a legal suffix or another ending follows these in a name.
FINAL_WORDS = wordset("airlines airways corp inc ltd plc")
PORTFOLIO_HOLDERS = wordset("commissioner minister secretary")
# A share's ticker, or a legislator's party and state.
LABEL = re.compile(r"[A-Z\d]{2,6}\.[A-Z]{1,2}|[DIR]\.?-[A-Z](?:[A-Z]|[a-z.]+(?: [A-Z][a-z]+)?)")
RANKS = wordset("acting assistant deputy former interim senior vice")
MAX_NAME_WORDS = 12
MAX_KNOWN_WORDS = 7


def find_names(document: Document, in_timex: Set[int]) -> list[NameSpan]:
    """Names in the order of the text. `in_timex` holds the indexes of time expressions' words."""
    story = [sentence for sentence in document.sentences if not sentence.is_dateline]
    capitalised = {w.text for s in story for w in s.words[1:] if w.tag == "NNP"}
    capitalised |= {w.text for w in document.words if w.tag == "NNP" and _speaks(w)}
    capitalised |= {s.words[0].text for s in story if acts_like_a_firm(s.words[0])}
    spans = [NameSpan(g.words, g.name, g.name, [], is_given=True) for g in document.given_names]
    not_names = in_timex | {word.index for span in spans for word in span.words}
    for sentence in story:
        words = sentence.words
        flags = proper_flags(words, capitalised, not_names)
        if not any(flags):
            continue
        _flag_inner_words(words, flags, document)
        for proper, run in groupby(zip(flags, words, strict=True), key=itemgetter(0)):
            if proper:
                spans += _split([word for _, word in run], document)
    spans.sort(key=lambda span: span.words[0].index)
    keys = {span.key for span in spans}
    return real_names([_without_opener(span, keys, document) for span in spans], document)


def _flag_inner_words(words: list[Word], flags: list[bool], document: Document) -> None:
    """Keeps a well-known name in one piece across a possessive or a word such as "and"."""
    for n in range(1, len(words) - 1):
        is_inner = flags[n - 1] and flags[n + 1] and not flags[n]
        if not is_inner or not (words[n].tag == "POS" or words[n].lower in CONNECTORS):
            continue
        start, end = n - 1, n + 2
        while start > max(0, n - MAX_KNOWN_WORDS) and flags[start - 1]:
            start -= 1
        while end < min(len(words), n + MAX_KNOWN_WORDS) and flags[end]:
            end += 1
        rows = (_known(words[first:end], document) for first in range(start, n))
        # The table ignores possessives, but "Apple's Watch" is a maker and its product.
        flags[n] = any(row and (words[n].tag != "POS" or _has_possessive(row)) for row in rows)


def _has_possessive(known: KnownName) -> bool:
    return any("'s" in name for name in (known.name, *known.aliases))


def _ends_in_possessive(name: str, after: Word, known: KnownName) -> bool:
    return after.lower in {"'s", "’s"} and f"{name}'s" in (known.name, *known.aliases)


def _without_opener(span: NameSpan, keys: Set[tuple[str, ...]], document: Document) -> NameSpan:
    """Cuts an ordinary first word off a name that the article also has without it."""
    first, rest = span.words[0], span.words[1:]
    if span.is_given or span.known or first.neighbour(-1) or first.mask or not rest:
        return span
    if not first.text.istitle() or not is_plain(first.text, first.lexicon):
        return span
    shorter = next(_span(rest, span.titles, document), None)
    if shorter is None or len(shorter.words) < len(rest):
        return span
    is_inflected = first.lower.endswith(("ing", "ed")) and len(first.lower) > 5
    is_famous = shorter.known is not None and (is_inflected or len(rest) > 1)
    is_used = shorter.key in keys and (is_inflected or len(shorter.key) > 1)
    return shorter if is_famous or is_used else span


def _known(words: list[Word], document: Document) -> KnownName | None:
    if not 0 < len(words) <= MAX_NAME_WORDS:
        return None
    return famous(_written(words, document), document.models)


def _written(words: list[Word], document: Document) -> str:
    text = " ".join(INVISIBLE.sub("", document.quote(words[0], words[-1])).split())
    return text.replace(" - ", "-").replace(" ,", ",")


def _speaks(word: Word) -> bool:
    """A singular common noun would need an article, so "Kestrel said" is not about a bird."""
    return word.dep == "nsubj" and word.head is not None and word.head.lemma in REPORTING


def _split(run: list[Word], document: Document) -> Iterator[NameSpan]:
    """Cuts a run such as "Varnholt Steel Chief Executive Ida Marsh" into its names."""
    piece: list[Word] = []
    titles: list[Word] = []
    whole_until = 0
    for n, word in enumerate(run):
        if not piece:
            whole_until = n + _known_length(run[n : n + MAX_KNOWN_WORDS], document)
        if n < whole_until:
            piece.append(word)
            continue
        if word.lower == "and" and _joins_two(piece, run[n + 1 : n + MAX_NAME_WORDS], document):
            yield from _span(piece, titles, document)
            piece, titles = [], []
            continue
        if _is_title(word, run[n + 1 : n + MAX_NAME_WORDS]):
            is_post = word.lower in PORTFOLIO_HOLDERS  # "Defence Secretary" names no Defence
            named = [
                w
                for w in piece
                if not (
                    _leads_title(w)
                    or (is_post and is_plain(w.text, w.lexicon) and w.label != "GPE")
                    or w.lower in RANKS
                )
            ]
            is_firm = (known := _known(piece, document)) and known.kind == "organisation"
            yield from _span(piece if is_firm and not is_post else named, titles, document)
            piece, titles = [], ([] if piece else titles) + [word]
            continue
        if titles and titles[-1].text.endswith(" of") and word.mask == "name":
            yield from _span([word], [], document)  # the employer in "Head of Orbix Ida Marsh"
            continue
        if piece and _starts_another(piece[-1], word):
            yield from _span(piece, titles, document)
            piece, titles = [], []
        piece.append(word)
    yield from _span(piece, titles, document)


def _known_length(words: list[Word], document: Document) -> int:
    """How many of the first words make a well-known name of several words, if any do."""
    sizes = range(len(words), 1, -1)
    return next((size for size in sizes if _is_whole(words[:size], document)), 0)


def _is_whole(words: list[Word], document: Document) -> bool:
    return _may_bound(words[-1]) and _known(words, document) is not None


def _joins_two(before: list[Word], after: list[Word], document: Document) -> bool:
    """Tells "Norvia and Google" from "Food and Drug Administration" and "Norvia and Co"."""
    if not before or not after or after[0].lower.rstrip(".") in {"co", "company", "sons"}:
        return False
    sides = (_known(side, document) for side in (before, after, after[:1]))
    if any(known is not None and known.kind != "place" for known in sides):
        return True
    return "PERSON" in {before[-1].label, after[0].label} or before[0].text == after[0].text


def _is_title(word: Word, rest: list[Word]) -> bool:
    if word.mask:
        return word.mask == "job title"
    if word.lower.endswith("s") and word.lower[:-1] in TITLES:  # "Senators Ida Marsh and ..."
        return len(rest) > 1 and rest[0].lower not in ORGANISATION_ENDINGS
    if word is word.sentence.words[0] and _is_epithet(word.lower):
        return bool(rest) and rest[0].lower.rstrip(".") not in ORGANISATION_ENDINGS | LEGAL_SUFFIXES
    if word.lower.replace(".", "") not in TITLES:
        return False
    if word.lower in {"general", "major", "justice", "cardinal", "premier", "king", "prince"}:
        return bool(rest) and rest[0].label == "PERSON" and word.label != "PERSON"
    return word.label != "ORG" or not rest or rest[-1].lower not in ORGANISATION_ENDINGS


def _is_epithet(noun: str) -> bool:
    """Whether it describes the name after it, as in "Insurer X" but not "Bank X"."""
    is_agent = noun in ORGANISATION_NOUNS and noun.endswith(("er", "or"))
    return is_agent or noun in CALLINGS or noun.endswith(("maker", "startup"))


def _leads_title(word: Word) -> bool:
    return word.label not in NAME_LABELS and word.lexicon.is_common(word.lower)


def _starts_another(before: Word, word: Word) -> bool:
    if word.mask == "legal form":
        return False
    if before.tickers or word.start - before.end > len(" () "):  # a hidden ticker lies between
        return word.lower.rstrip(".") not in LEGAL_SUFFIXES
    if (before.lower == "co." or before.lower.rstrip(".") in FINAL_WORDS) and word.text[
        0
    ].isalnum():
        return word.lower.rstrip(".") not in ORGANISATION_ENDINGS | LEGAL_SUFFIXES
    if before.text in {"-", "&", ","} or before.lower in CONNECTORS or not word.text[0].isalpha():
        return False
    if word.lower.rstrip(".") in LEGAL_SUFFIXES or has_digit(word.text):
        return False
    if before.dep in {"nsubj", "nsubjpass", "pobj", "dobj"} and before.head is not word:
        return word.head is not before and word.opens_name
    if not word.opens_name or word.lower in ORGANISATION_ENDINGS:
        return False
    if word.label == "PERSON":
        return before.label in {"ORG", "GPE", "NORP"} or _leads_title(before)
    return before.label == "NORP" and word.label == "ORG" and not word.lexicon.is_common(word.lower)


def _span(words: list[Word], titles: list[Word], document: Document) -> Iterator[NameSpan]:
    while words and not _may_bound(words[-1]):
        words = words[:-1]
    while words and not _may_bound(words[0]):
        words = words[1:]
    if not 0 < len(words) <= MAX_NAME_WORDS:
        return
    text = written = _written(words, document)
    if words[-1].mask == "legal form" and " " in words[-1].text:
        text = without_legal_form(written)
        text = written if text.endswith(")") else text  # "Quellin (UK) Ltd" is not Quellin
    known = famous(written, document.models)
    after = words[-1].neighbour(1)
    if known and after and not titles and _ends_in_possessive(text, after, known):
        text = written = text + after.text
    if name_words(text) and (known or not _is_adjective(words)) and not LABEL.fullmatch(text):
        yield NameSpan(words, text, written, titles, known)


def _is_adjective(words: list[Word]) -> bool:
    """Nationalities, alone or before a plain plural as in a headline's "German Stocks"."""
    rest = [word for word in words if word.label != "NORP"]
    return not rest or (len(rest) == 1 < len(words) and rest[0].tag == "NNS")


def _may_bound(word: Word) -> bool:
    return word.text not in CONNECTORS and any(map(str.isalnum, word.text))
