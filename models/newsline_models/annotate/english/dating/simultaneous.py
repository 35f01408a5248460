"""Finds TimeML's SIMULTANEOUS links (Navarro-Colorado and Saquete, 3.1.1 and 3.1.3)."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.lexicon.wordlists import wordset

SAME_TIME_MARKS = wordset("as when while")
SAME_TIME_PREPOSITIONS = wordset("amid at by during in while")
SAME_TIME_OPENINGS = ("at the same time", "in the meantime", "meanwhile", "simultaneously")
SEQUENCE_WORDS = wordset("afterwards earlier eventually later previously subsequently then")


def simultaneous_links(triggers: Sequence[Word]) -> dict[Word, Word]:
    """Maps each event to an event that happens at the same time, if there is one."""
    events = set(triggers)
    main = {word.sentence.index: word for word in triggers if word.head is None}
    links = {}
    for word in triggers:
        if word.head is not None:
            partner = _above(word, word.head)
        else:
            partner = main.get(word.sentence.index - 1) if _opens_with_same_time(word) else None
        if partner is not None and partner in events:
            links[word] = partner
    return links


def _opens_with_same_time(main: Word) -> bool:
    return " ".join(word.lower for word in main.sentence.words[:4]).startswith(SAME_TIME_OPENINGS)


def _above(word: Word, head: Word) -> Word | None:
    if any(child.lower in SEQUENCE_WORDS for child in word.children):
        return None
    if word.dep == "conj":
        return head if tense_of(word) == tense_of(head) else None
    if word.dep in {"pobj", "pcomp"}:
        return head.head if head.lower in SAME_TIME_PREPOSITIONS else None
    if word.dep == "advcl":
        marks = {child.lower for child in word.children_by("mark", "advmod")}
        is_participle = word.tag == "VBG" and word.child("aux", "mark") is None
        return head if is_participle or marks & SAME_TIME_MARKS else None
    return None
