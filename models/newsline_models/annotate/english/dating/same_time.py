"""Finds the constructions in which two events of a sentence happen at the same time."""

from __future__ import annotations

from newsline_models.annotate.english.events.arguments import has_light_verb
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Word, cached_per_word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.lexicon.verbs import IMPLYING
from newsline_models.lexicon.wordlists import wordset

CONJUNCTIONS = wordset("as when where while")
PREPOSITIONS = wordset("at by during in on while with")
MAX_STEPS = 6


@cached_per_word
def same_time_chain(word: Word) -> list[Word]:
    """Returns the word, then each ancestor that shares its time with the previous one.

    In "shares fell as Varnholt Steel closed the mill", the chain of "closed" is "closed", "fell".
    """
    chain = [word]
    while len(chain) <= MAX_STEPS and (above := _partner(chain[-1])) is not None:
        chain.append(above)
    return chain


@cached_per_word
def _partner(word: Word) -> Word | None:
    head, tense = word.head, tense_of(word)
    if head is None:
        return None
    if word.dep == "conj":
        return head if tense in {tense_of(head), "none"} else None
    if word.dep in {"pobj", "pcomp"}:
        verb = head.head
        return verb if head.lower in PREPOSITIONS and verb is not None and verb.is_verb else None
    if word.dep in {"acomp", "advmod", "attr", "prt"}:
        return head
    if not word.is_verb:
        return (
            head
            if has_light_verb(word) or (word.dep == "dobj" and head.lemma in IMPLYING)
            else None
        )
    if word.dep == "xcomp":
        return head if status_of(word) == status_of(head) else None
    marks = {child.lower for child in word.children_by("mark", "advmod")}
    if word.dep == "relcl" and marks & CONJUNCTIONS:
        return next((above for above in word.ancestors() if above.is_verb), None)
    if word.dep != "advcl":
        return None
    if tense == "none":
        return head if status_of(word) == status_of(head) and not marks - CONJUNCTIONS else None
    return head if tense == tense_of(head) and marks & CONJUNCTIONS else None
