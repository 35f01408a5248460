"""Corrects attachments that the parser regularly gets wrong in news sentences."""

from __future__ import annotations

from itertools import takewhile

from newsline_models.annotate.english.parsing.document import Sentence, Word

EPITHETS = {"ailing", "embattled", "leading", "struggling", "troubled"}
FINITE = {"VBD", "VBZ", "VBP"}


def repair(sentence: Sentence) -> None:
    for word in sentence.words:
        if word.dep == "conj" and word.tag in FINITE and not word.child("nsubj", "nsubjpass"):
            _raise_conjunct(word, sentence)
        elif word.dep == "csubj" and word.lower in EPITHETS:
            _lower_epithet(word)
        elif word.dep == "relcl" and word.children and word.children[0].lower == "who":
            _raise_to_person(word)
        elif word.tag == "VBZ" and word.dep == "ROOT" and not word.child("nsubj", "nsubjpass"):
            for noun in word.children_by("compound")[-1:]:  # "X names Ida Marsh chief"
                noun.dep = "nsubj"


def _raise_conjunct(verb: Word, sentence: Sentence) -> None:
    """Attaches "declined" to "said" in "said it would sell, but declined to comment"."""
    first = verb.head
    if first is None or first.dep in {"ROOT", "conj"}:
        return
    between = sentence.words[first.index - sentence.words[0].index :][: verb.index - first.index]
    is_set_off = any(word.text in {",", '"', "”"} for word in between[-4:])
    if first.tag == verb.tag and not (is_set_off and first.dep in {"relcl", "advcl"}):
        return
    for above in first.ancestors():
        if above.tag == verb.tag and above.index < verb.index:
            verb.attach(above, "conj")
            return


def _raise_to_person(clause: Word) -> None:
    """Attaches "who resigned" to the person in "Ida Marsh, its head since 2019, who resigned"."""
    if clause.head is not None and clause.head.label in {"DATE", "GPE"}:
        nouns = takewhile(lambda above: not above.is_verb, clause.ancestors())
        if (person := next((noun for noun in nouns if noun.label == "PERSON"), None)) is not None:
            clause.attach(person, "relcl")


def _lower_epithet(epithet: Word) -> None:
    """Makes the noun, not "Struggling", the subject of "Struggling carmaker X filed"."""
    phrase = [word for word in epithet.subtree() if word.is_noun and word.dep != "compound"]
    if (noun := next((word for word in phrase if word.label != "GPE"), None)) is not None:
        noun.attach(epithet.head, "nsubj")
        epithet.attach(noun, "amod")
        epithet.retag("JJ")
