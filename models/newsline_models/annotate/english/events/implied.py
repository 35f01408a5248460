"""Says what a word implies about the event that it governs: "hopes to close" is only possible."""

from __future__ import annotations

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma, tense_of
from newsline_models.lexicon.verbs import (
    CANCELLING,
    DECIDING,
    DENYING,
    HEDGING,
    IMPLYING,
    MOVEMENTS,
    PLANNING,
)
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Status

PLAN_NOUNS = wordset("agreement commitment contract deal decision intention order plan promise")
HEDGE_NOUNS = wordset(
    "attempt bid chance discussion effort hope idea negotiation option possibility proposal "
    "request risk rumor rumour speculation talk threat"
)
REPORT_NOUNS = wordset("allegation claim report rumor rumour speculation suggestion")
# Rejecting one of these implies that it was made: in "rejected the offer", the offer happened.
PROPOSALS = wordset("appeal approach bid call demand offer proposal request")
# An infinitive after these verbs did happen: "came to speak", "rose to end the day higher".
ARRIVING = MOVEMENTS | wordset("appear arrive come gather meet move pass return")
# An infinitive after these did happen if they are in the past: "had to close", "was quick to sue".
ACCOMPLISHING = wordset("have quick use")
CONSIDERING = wordset("consider contemplate explore eye mull ponder weigh")
# These hedge only a gerund: "studying selling a unit", "looking into adding a shift".
STUDYING = CONSIDERING | wordset(
    "assess close closer debate evaluate examine flirt interested look near open study talk think "
    "toy"
)
HEARSAY = wordset("believe know report say think understand")


def implied_by(head: Word, word: Word) -> Status:
    lemma = phrasal_lemma(head)
    is_clause = word.dep == "ccomp" and tense_of(word) != "none"
    if word.is_noun and head.lemma in {"decline", "refuse", "reject"} and word.lemma in PROPOSALS:
        return "happened"
    if head.lemma in {"drop", "failure"} and word.is_noun and word.dep == "pobj":
        return "happened"
    if lemma in DENYING or head.lemma in DENYING:
        return "negated" if lemma == "deny" or not is_clause else "happened"
    if word.tag == "VBG" and word.dep != "ccomp" and _is_studied(head, word):
        return "possible"
    if head.is_noun:
        return _implied_by_noun(head, word)
    if head.lemma in HEARSAY and head.tag == "VBN" and is_infinitive(word):
        return "possible"
    if head.lemma in HEDGING | CONSIDERING and (
        word.is_verb or head.lemma not in {"call", "look", "push"}
    ):
        return "possible"
    if is_infinitive(word) and _accomplishes(head):
        return "happened"
    if (
        head.lemma in PLANNING
        and not is_clause
        and (word.is_verb or head.lemma not in {"go", "set"})
    ):
        return "planned"
    if head.lemma == "await" or (head.lemma == "work" and word.dep == "pcomp"):
        return "planned"
    if is_infinitive(word) and head.lemma not in IMPLYING | ARRIVING:
        return "planned"
    return "happened"


def cancelling_verb(word: Word) -> Word | None:
    """Returns "scrapped" for the event in "scrapped the launch" or "scrapped plans to launch"."""
    head = word.head
    if head is not None and word.dep in {"pobj", "pcomp"} and head.lower in {"for", "of"}:
        word, head = head, head.head
    if head is not None and head.lemma in PLAN_NOUNS | HEDGE_NOUNS and word.index > head.index:
        word, head = head, head.head
    elif head is not None and word.dep in {"advcl", "xcomp"} and is_infinitive(word):
        plan = head.child("dobj")  # the parser often attaches "to launch" to the verb
        word = plan if plan is not None and plan.lemma in PLAN_NOUNS | HEDGE_NOUNS else word
    if head is None or word.dep not in {"dobj", "nsubjpass"}:
        return None
    return head if phrasal_lemma(head) in CANCELLING else None


def is_considering(verb: Word) -> bool:
    """Whether the verb itself reports a possibility: "is weighing a sale"."""
    if verb.lemma in CONSIDERING and verb.child("oprd") is None:
        below = verb.child("dobj", "xcomp")
        if below is not None and below.is_noun:
            noun = verb.lexicon.nouns.get(below.lemma)
            return below.lemma in HEDGE_NOUNS or (noun is not None and noun.eventive > 0)
        return below is not None and below.tag == "VBG"
    gerunds = (word for child in verb.children_by("prep") for word in child.children_by("pcomp"))
    return any(word.tag == "VBG" and _is_studied(verb, word) for word in gerunds)


def is_infinitive(word: Word) -> bool:
    return any(child.tag == "TO" for child in word.children_by("aux"))


def _implied_by_noun(head: Word, word: Word) -> Status:
    if not word.is_verb and head.lemma not in HEDGE_NOUNS | {"plan"}:
        return "happened"
    if head.lemma in HEDGE_NOUNS or head.lemma in REPORT_NOUNS:
        return "possible"
    return "planned" if head.lemma in PLAN_NOUNS or is_infinitive(word) else "happened"


def _is_studied(head: Word, gerund: Word) -> bool:
    link = gerund.head.lower if gerund.dep == "pcomp" and gerund.head else ""
    if head.lemma in {"close", "closer", "near", "open"}:
        return link == "to" and not head.is_verb
    return head.lemma in STUDYING and link in {"", "about", "at", "in", "into", "of", "with"}


def _accomplishes(head: Word) -> bool:
    if head.lemma in DECIDING:
        return True
    verb = head if head.is_verb else head.head
    is_past = verb is not None and verb.tag == "VBD"
    return is_past and head.lemma in ACCOMPLISHING
