"""Cuts runs of proper words into names, and leaves out those that name nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from newsline_models.annotate.english.entities.proper import NAME_LABELS, proper_flags
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.headlines import is_plain
from newsline_models.lexicon.names import CONNECTORS, LEGAL_SUFFIXES, has_digit, name_words
from newsline_models.lexicon.nouns import CALLINGS, ORGANISATION_ENDINGS, ORGANISATION_NOUNS, TITLES
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

# Nothing but a legal suffix or another ending follows these in a name.
FINAL_WORDS = wordset("airlines airways corp inc ltd plc")
PORTFOLIO_HOLDERS = wordset("commissioner minister secretary")
# A share's ticker, or a legislator's party and state.
LABEL = re.compile(r"[A-Z\d]{2,6}\.[A-Z]{1,2}|[DIR]-[A-Z][a-z.]+(?: [A-Z][a-z]+)?")
MAX_NAME_WORDS = 12


@dataclass(eq=False)
class NameSpan:
    """A name in the text. `titles` are the words, such as "chairman", cut off its front."""

    words: list[Word]
    text: str
    titles: list[Word]

    @cached_property
    def head(self) -> Word:
        """The word that ties the name to its sentence."""
        outer = [word for word in self.words if word.head not in self.words]
        return min(reversed(outer), key=lambda word: sum(1 for _ in word.ancestors()))


def find_names(document: Document, in_timex: Set[int]) -> list[NameSpan]:
    """Names in the order of the text. `in_timex` holds the indexes of time expressions' words."""
    capitalised = {w.text for s in document.sentences for w in s.words[1:] if w.tag == "NNP"}
    capitalised |= {w.text for w in document.words if w.tag == "NNP" and _speaks(w)}
    spans = [NameSpan(given.words, given.name, []) for given in document.given_names]
    not_names = in_timex | {word.index for span in spans for word in span.words}
    for sentence in document.sentences:
        if sentence.is_dateline:
            continue
        words = sentence.words
        flags = proper_flags(words, capitalised, not_names)
        for proper, run in groupby(zip(flags, words, strict=True), key=lambda pair: pair[0]):
            if proper:
                spans += _split([word for _, word in run], document)
    spans.sort(key=lambda span: span.words[0].index)
    in_text = {name_words(s.text) for s in spans if s.words[0].sentence.field == "text"}
    return [span for span in spans if not _is_headline_phrase(span, in_text, document)]


def _is_headline_phrase(span: NameSpan, in_text: Set[tuple[str, ...]], document: Document) -> bool:
    """A headline's plain words are a name only if the text bears that out."""
    if span.words[0].sentence.field != "title":
        return False
    words = name_words(span.text)
    is_acronym = any(word.text.isupper() for word in span.words)
    if (
        is_acronym
        or words in in_text
        or not all(is_plain(word.text, word.lexicon) for word in span.words)
    ):
        return False
    if not document.text.strip():
        return len(words) == 1 and words[0].endswith("s")
    if "-".join(words) in document.models.lexicon.places or span.words[0].label == "PERSON":
        return False
    most = MAX_NAME_WORDS if span.head.dep in {"nsubj", "nsubjpass", "poss"} else 1
    shortened = (full[: len(words)] for full in in_text if len(full) - len(words) <= most)
    return words not in shortened


def _speaks(word: Word) -> bool:
    """A singular common noun would need an article, so "Kestrel said" is not about a bird."""
    return word.dep == "nsubj" and word.head is not None and word.head.lemma in REPORTING


def _split(run: list[Word], document: Document) -> Iterator[NameSpan]:
    """Cuts a run such as "Varnholt Steel Chief Executive Ida Marsh" into its names."""
    piece: list[Word] = []
    titles: list[Word] = []
    for n, word in enumerate(run):
        if _is_title(word, run[n + 1 : n + MAX_NAME_WORDS]):
            is_post = word.lower in PORTFOLIO_HOLDERS  # "Defence Secretary" names no Defence
            named = [
                w
                for w in piece
                if not (
                    _leads_title(w)
                    or (is_post and is_plain(w.text, w.lexicon) and w.label != "GPE")
                )
            ]
            yield from _span(named, titles, document)
            piece, titles = [], ([] if piece else titles) + [word]
            continue
        if piece and _starts_another(piece[-1], word):
            yield from _span(piece, titles, document)
            piece, titles = [], []
        piece.append(word)
    yield from _span(piece, titles, document)


def _is_title(word: Word, rest: list[Word]) -> bool:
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
    if before.lower.rstrip(".") in FINAL_WORDS and word.text[0].isalnum():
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
    if words and len(words) <= MAX_NAME_WORDS:
        text = " ".join(document.quote(words[0], words[-1]).split())
        text = text.replace(" - ", "-").replace(" ,", ",")
        if name_words(text) and not _is_adjective(words) and not LABEL.fullmatch(text):
            yield NameSpan(words, text, titles)


def _is_adjective(words: list[Word]) -> bool:
    """Nationalities, alone or before a plain plural as in a headline's "German Stocks"."""
    rest = [word for word in words if word.label != "NORP"]
    return not rest or (len(rest) == 1 < len(words) and rest[0].tag == "NNS")


def _may_bound(word: Word) -> bool:
    return word.text not in CONNECTORS and any(c.isalnum() for c in word.text)
