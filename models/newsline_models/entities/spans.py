"""Finds the names in a document.

spaCy's recogniser misses unknown companies and cuts model numbers off products, so a name here is
a run of proper words, and the recogniser only advises where to split it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import groupby

from newsline_models.entities.names import CONNECTORS, LEGAL_SUFFIXES, has_digit, name_words
from newsline_models.entities.nouns import ORGANISATION_ENDINGS, TITLES
from newsline_models.lexicon import lexicon
from newsline_models.parsing.blocks import DESIGNATION
from newsline_models.parsing.document import Document, Word
from newsline_models.parsing.headlines import is_plain
from newsline_models.wordlists import wordset

NAME_LABELS = wordset("EVENT FAC GPE LAW LOC ORG PERSON PRODUCT WORK_OF_ART")
AMOUNT_LABELS = wordset("MONEY PERCENT QUANTITY TIME")
FUNCTION_TAGS = wordset("CC DT EX IN MD PDT POS PRP PRP$ RB TO WDT WP WRB $ SYM")
NOT_NAMES = wordset(
    "everyone nobody someone a$ aud cad chf eur gbp hk$ i jpy mph no ok rmb us$ usd tv gb mb ghz gmt utc"
)
INNER_CAPITAL = re.compile(r"[a-z][A-Z][a-z]{2}")  # as in "ePass", whatever the tagger makes of it
# Nothing but a legal suffix or another ending follows these in a name.
FINAL_WORDS = wordset("airlines airways corp inc ltd plc")
PORTFOLIO_HOLDERS = wordset("commissioner minister secretary")
MAX_NAME_WORDS = 12


@dataclass(slots=True, eq=False)
class NameSpan:
    """A name in the text. `titles` are the words, such as "chairman", cut off its front."""

    words: list[Word]
    text: str
    titles: list[Word]

    @property
    def head(self) -> Word:
        """The word that ties the name to its sentence."""
        outer = [word for word in self.words if word.head not in self.words]
        return min(reversed(outer), key=lambda word: sum(1 for _ in word.ancestors()))


def find_names(document: Document, in_timex: Set[int]) -> list[NameSpan]:
    """Names in the order of the text. `in_timex` holds the indexes of time expressions' words."""
    capitalised = {w.text for s in document.sentences for w in s.words[1:] if w.tag == "NNP"}
    spans = []
    for sentence in document.sentences:
        if sentence.is_dateline:
            continue
        words = sentence.words
        flags = [w.index not in in_timex and _is_proper(w, capitalised) for w in words]
        for n in range(1, len(words)):
            if flags[n - 1] and not flags[n] and words[n].index not in in_timex:
                flags[n] = _continues(words, flags, n)
            elif words[n].tag == "CD" and not flags[n] and words[n].index not in in_timex:
                flags[n] = _is_bare_model(words[n], words[n - 1])
        for proper, run in groupby(zip(flags, words, strict=True), key=lambda pair: pair[0]):
            if proper:
                spans += _split([word for _, word in run], document)
    return spans


def _is_proper(word: Word, capitalised: Set[str]) -> bool:
    text = word.text
    if DESIGNATION.fullmatch(text):
        return word.label != "MONEY"
    if text.islower() or not any(c.isalpha() for c in text) or word.lower in NOT_NAMES:
        return word.label == "PRODUCT" and text[0].isdigit()
    if INNER_CAPITAL.match(text):
        return True
    before = word.neighbour(-1)
    if before is not None and before.end == word.start and before.text[-1].isdigit():
        return False
    if word.label in AMOUNT_LABELS or text[0].isdigit():
        return word.label == "PRODUCT"
    if word.label in {"NORP", "LANGUAGE"} and word.tag != "NNP":
        return False
    opens = word is word.sentence.words[0] or not word.sentence.words[0].text[0].isalnum()
    if word.tag in {"NNP", "NNPS"}:
        return not (opens and text not in capitalised and _is_lone_plain_word(word))
    if word.tag in FUNCTION_TAGS:
        return False
    if word.label in NAME_LABELS or not text[1:].islower():
        return len(text) > 1
    if word.is_verb:
        return False
    if not opens:
        return word.is_noun
    return text in capitalised or (word.is_noun and not lexicon().is_common(word.lemma))


def _is_lone_plain_word(word: Word) -> bool:
    """Whether a sentence's first word has its capital for that reason alone."""
    after = word.neighbour(1)
    if after is not None and not after.text.islower() and after.text[0].isalnum():
        return False
    return word.label not in NAME_LABELS and is_plain(word.text)


def _continues(words: list[Word], flags: list[bool], n: int) -> bool:
    """Whether a word that is not proper by itself belongs to the name before it."""
    word, before = words[n], words[n - 1]
    after = words[n + 1] if n + 1 < len(words) else None
    if word.text[0].isdigit():
        return before.tag == "POS" or _is_model_number(word, before, after)
    if before.text.isdigit() and before.end == word.start and word.text.isupper():
        return True  # the tokeniser takes the letter of "3G" for a unit
    if word.lower.rstrip(".") in LEGAL_SUFFIXES and word.lower not in {"company", "corporation"}:
        return True
    if after is None:
        return False
    one_entity = after.label == before.label != "" and not word.opens_name and not after.opens_name
    if word.text == "-":
        return (flags[n + 1] or after.text[0].isdigit()) and (one_entity or word.end == after.start)
    if word.text == ",":
        return after.lower.rstrip(".") in LEGAL_SUFFIXES and not after.text.islower()
    if word.lower == "and":
        if after.lower in lexicon().modifiers and before.lower in lexicon().nouns and flags[n + 1]:
            return True
        # The recogniser often fuses two companies; only a name of common words keeps its "and".
        is_whole = one_entity and lexicon().is_common(after.lower)
        return flags[n + 1] and (is_whole or after.lower.rstrip(".") in LEGAL_SUFFIXES)
    if word.lower in CONNECTORS:
        return flags[n + 1] and (one_entity or (word.lower == "of" and _awaits_of(before)))
    if word.tag == "POS":
        return _keeps_possessive(before, after, one_entity and flags[n + 1])
    return flags[n + 1] and word.text == "&"


def _keeps_possessive(owner: Word, owned: Word, one_entity: bool) -> bool:
    """Whether it is one name, like "People's Bank", and not a maker and its product."""
    if owned.text.isdigit():  # a partnership's numbered index
        joint = owner.neighbour(-1)
        return (
            joint is not None and joint.lower in {"&", "and"} and owner.lower in lexicon().modifiers
        )
    return one_entity and owner.lower in {"people", "children", "women"}


def _awaits_of(word: Word) -> bool:
    return word.lower in {"bank", "court", "department", "house", "ministry", "university"}


def _is_model_number(word: Word, before: Word, after: Word | None) -> bool:
    if INNER_CAPITAL.match(before.text) and word.text.isdigit() and len(word.text) < 3:
        return True
    if word.label in AMOUNT_LABELS or "," in word.text or len(word.text) > 8:
        return False
    if after is not None and after.text == "-" and len(word.text) < 3:
        return False  # a score, or a measure such as "30-share"
    if after is not None and after.lower in {"%", "percent", "per", "million", "billion", "points"}:
        return False
    if before.text == "-" or word.head is before or before.head in (word, word.head):
        return True
    return word.label == "PRODUCT" or (word.label == before.label != "" and not word.opens_name)


def _is_bare_model(word: Word, before: Word) -> bool:
    """A number used as a noun, as in "the 900 is quieter"."""
    return (
        word.text[0].isdigit()
        and 3 <= len(word.text.rstrip("s")) <= 4
        and word.text.rstrip("s").isdigit()
        and before.lower in {"the", "its", "'s", "’s", "new", "first"}
        and word.label not in AMOUNT_LABELS
        and ((after := word.neighbour(1)) is None or not (after.text == "-" and _is_unit(after)))
        and (word.dep != "nummod" or (word.head is not None and word.head.tag in {"NN", "NNP"}))
    )


def _is_unit(hyphen: Word) -> bool:
    unit = hyphen.neighbour(1)
    return unit is not None and unit.text.islower()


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
                if not (_leads_title(w) or (is_post and is_plain(w.text) and w.label != "GPE"))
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
    if word.lower.replace(".", "") not in TITLES:
        return False
    if word.lower in {"general", "major", "justice", "cardinal", "premier", "king", "prince"}:
        return bool(rest) and rest[0].label == "PERSON" and word.label != "PERSON"
    return word.label != "ORG" or not rest or rest[-1].lower not in ORGANISATION_ENDINGS


def _leads_title(word: Word) -> bool:
    return word.label not in NAME_LABELS and lexicon().is_common(word.lower)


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
    return before.label == "NORP" and word.label == "ORG" and not lexicon().is_common(word.lower)


def _span(words: list[Word], titles: list[Word], document: Document) -> Iterator[NameSpan]:
    while words and not _may_bound(words[-1]):
        words = words[:-1]
    while words and not _may_bound(words[0]):
        words = words[1:]
    if words and len(words) <= MAX_NAME_WORDS:
        text = " ".join(document.quote(words[0], words[-1]).split())
        text = text.replace(" - ", "-").replace(" ,", ",")
        if name_words(text) and not _is_adjective(words):
            yield NameSpan(words, text, titles)


def _is_adjective(words: list[Word]) -> bool:
    """Nationalities, alone or before a plain plural as in a headline's "German Stocks"."""
    rest = [word for word in words if word.label != "NORP"]
    return not rest or (len(rest) == 1 < len(words) and rest[0].tag == "NNS")


def _may_bound(word: Word) -> bool:
    return word.text not in CONNECTORS and any(c.isalnum() for c in word.text)
