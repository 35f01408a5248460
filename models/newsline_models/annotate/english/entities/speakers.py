"""Who is speaking where a quotation says "I" or "we"."""

from __future__ import annotations

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

WRITINGS = wordset("email letter memo message note post statement")
REACH = 4  # sentences between a first-person pronoun and the verb that attributes it


def speaker_of(pronoun: Word, document: Document) -> Word | None:
    """The subject of the reporting verb that governs the pronoun, or else of the nearest one."""
    for verb in reversed(list(pronoun.ancestors())):
        if (speaker := _speaker(verb)) is not None:
            return speaker
    here = pronoun.sentence
    same_paragraph = [
        sentence
        for sentence in document.sentences[here.index : here.index + REACH]
        if sentence.paragraph == here.paragraph
    ]
    earlier = document.sentences[max(0, here.index - REACH) : here.index]
    for sentence in (here, *earlier[-1:], *same_paragraph[1:], *reversed(earlier[:-1])):
        for word in sentence.words:
            if (speaker := _speaker(word)) is not None:
                return speaker
    return None


def _speaker(verb: Word) -> Word | None:
    if not verb.is_verb or verb.lemma not in REPORTING:
        return None
    subject = verb.child("nsubj")
    if subject is None and verb.head is not None and verb.dep in {"advcl", "conj", "xcomp"}:
        subject = verb.head.child("nsubj")
    if subject is not None and subject.lemma in WRITINGS:  # "Ida Marsh's letter says"
        subject = subject.child("poss") or subject
    return None if subject is None or subject.lower in {"i", "we", "you"} else subject
