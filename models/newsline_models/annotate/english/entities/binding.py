"""What grammar alone says of a pronoun: which words it must, may or cannot stand for."""

from __future__ import annotations

from collections.abc import Iterator, Set

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

GENDERS = {
    **dict.fromkeys(("he", "him", "his", "himself"), "he"),
    **dict.fromkeys(("she", "her", "herself"), "she"),
}
NEUTER = wordset("it its itself")
PLURAL = wordset("they them their themselves")
# Who "accepted her resignation" did not resign.
RESPONDING = wordset("accept condemn criticise criticize demand praise reject welcome")
LOOK_BACK = 60  # words


def is_empty_subject(pronoun: Word) -> bool:
    """The "it" of "it is unclear whether" and "it seems that"."""
    verb = pronoun.head
    if verb is None or pronoun.dep not in {"nsubj", "nsubjpass"}:
        return False
    if pronoun.dep == "nsubjpass" or verb.lemma in {
        "appear",
        "emerge",
        "feel",
        "look",
        "seem",
        "turn",
    }:
        return verb.child("ccomp") is not None
    if verb.lemma != "be":
        return False
    clauses = [*verb.children_by("ccomp", "xcomp")]
    clauses += [
        c for adjective in verb.children_by("acomp") for c in adjective.children_by("ccomp")
    ]
    return any(clause.index > verb.index for clause in clauses) or any(
        child.lemma == "time" for child in verb.children_by("attr")
    )


def acts_or_owns(pronoun: Word) -> bool:
    """Whether "it" owns or does something. In "it is a big deal" it may stand for nothing."""
    verb = pronoun.head
    if verb is None or pronoun.dep not in {"nsubj", "nsubjpass"}:
        return pronoun.dep == "poss"
    is_infinitive = any(child.tag == "TO" for child in verb.children)  # "allows it to work"
    return not is_infinitive and verb.lemma != "be" and verb.lower not in {"'s", "’s"}


def subjects_above(pronoun: Word) -> list[Word]:
    """Subjects that bind the pronoun: "X said it would" and "X closed its mill"."""
    if pronoun.dep not in {"poss", "nsubj", "nsubjpass"}:
        return []
    subjects = (verb.child("nsubj", "nsubjpass") for verb in pronoun.ancestors())
    above = set(pronoun.ancestors())
    return [s for s in subjects if s is not None and s is not pronoun and s not in above][:2]


def _shares_verb(noun: Word, pronoun: Word) -> bool:
    return noun.head is pronoun.head and pronoun.dep != "poss"


def nouns_before(pronoun: Word, tags: Set[str], document: Document) -> Iterator[Word]:
    """The subjects and objects of this sentence and the last that the pronoun could stand for."""
    for word in document.words[max(0, pronoun.index - LOOK_BACK) : pronoun.index]:
        is_near = pronoun.sentence.index - word.sentence.index <= 1
        is_argument = word.tag in tags and word.dep in {"nsubj", "nsubjpass", "dobj"}
        if is_near and is_argument and not _shares_verb(word, pronoun):
            yield word


def disjoint_from(word: Word) -> list[Word]:
    """An object is not its own clause's subject, nor a noun its own possessor."""
    if word.lower.endswith("self"):
        return []
    verb = next((above for above in word.ancestors() if above.is_verb), None)
    others = [word.child("poss")]
    if verb is not None and word.dep == "dobj":
        subject = verb.child("nsubj", "nsubjpass")
        if subject is None and verb.tag == "VB" and verb.head is not None:  # "named X to follow"
            subject = verb.head.child("dobj") or verb.head.child("nsubj", "nsubjpass")
        others.append(subject)
    elif verb is not None and word.dep == "poss" and verb.lemma in RESPONDING:
        others.append(verb.child("nsubj") if word.head is verb.child("dobj") else None)
    return [other for other in others if other is not None]


def pronoun_bound_by(subject: Word) -> str:
    """The pronoun of "X said she would" or "X closed its mill", if there is one."""
    verb = subject.head
    if verb is None or subject.dep != "nsubj" or verb.lemma in RESPONDING:
        return ""
    bound = [thing.child("poss") for thing in verb.children_by("dobj")]
    if verb.lemma in REPORTING:
        clauses = [clause for clause in verb.children_by("ccomp") if clause.index > verb.index]
        bound += [c.child("nsubj") for c in clauses if c.lemma != "be"]
    return next((word.lower for word in bound if word and word.tag.startswith("PRP")), "")
