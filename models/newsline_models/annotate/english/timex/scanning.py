"""Finds the phrases of a document that match the grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.timex.atoms import Atoms, respell
from newsline_models.annotate.english.timex.grammar import (
    CUE_SHAPES,
    CUE_WORDS,
    MODIFIERS,
    RULES,
    Rule,
)
from newsline_models.annotate.english.timex.guards import is_temporal
from newsline_models.annotate.english.timex.notation import filled_slots
from newsline_models.annotate.english.timex.phrases import Phrase

CUES = {
    word: frozenset(cue for cue, words in CUE_WORDS.items() if word in words)
    for words in CUE_WORDS.values()
    for word in words
}
# A phrase extends at most this many words before and after its nearest cue word.
REACH_BACK, REACH_FORWARD = 8, 7
CONTEXT_CHARACTERS = 32
CONTEXT_ATOMS = 3


def find_phrases(document: Document) -> list[Phrase]:
    """Returns the phrases in text order.

    Where matches overlap, the longest wins. A tie goes to the earlier rule.
    """
    phrases = []
    taken: set[int] = set()
    for words, cues in _windows(document):
        atoms = respell(document, words)
        matches = [
            (rule, match) for rule in _rules_for(frozenset(cues)) for match in _matches(rule, atoms)
        ]
        matches.sort(key=lambda found: -len(found[1][0]))
        for rule, match in matches:
            first, last = atoms.word_at(match.start() + 1), atoms.word_at(match.end() - 1)
            if not taken.isdisjoint(range(first.index, last.index + 1)):
                continue
            phrase = _phrase(document, atoms, rule, match)
            if is_temporal(phrase):
                _add_modifier(document, atoms, phrase, match.start(), taken)
                taken.update(word.index for word in phrase.words)
                phrases.append(phrase)
    return sorted(phrases, key=lambda phrase: phrase.first.index)


@lru_cache(maxsize=1000)
def _rules_for(cues: frozenset[str]) -> list[Rule]:
    return [rule for rule in RULES if rule.cue in cues]


def _matches(rule: Rule, atoms: Atoms) -> Iterator[re.Match[str]]:
    position = 0
    while match := rule.pattern.search(atoms.text, position):
        first = atoms.word_at(match.start() + 1)
        if first.lower == "that" and first.tag != "DT" and not _ends_clause(atoms, match):
            position = match.start() + 1  # in "said that March was weak", "that" is a conjunction
        else:
            position = match.end()
            yield match


def _ends_clause(atoms: Atoms, match: re.Match[str]) -> bool:
    """Whether no clause follows, so that "that" is a determiner: "closed it that May"."""
    last = atoms.word_at(match.end() - 1)
    following = last.neighbour(1)
    if following is None or following.tag in (".", ",", ":"):
        return True
    return following.tag in ("CC", "IN", "TO") and last.dep not in ("nsubj", "nsubjpass")


def _windows(document: Document) -> Iterator[tuple[list[Word], set[str]]]:
    """Yields the words around cues, within one paragraph, so that most text is never searched."""
    words = document.words
    start = end = 0
    cues: set[str] = set()
    for word in words:
        found = CUES.get(word.lower) or (not word.lower.isalpha() and _shape_cues(word.lower))
        if not found:
            continue
        paragraph = word.sentence.paragraph
        if word.index >= end or words[start].sentence.paragraph != paragraph:
            if cues:
                yield words[start:end], cues
            start, cues = max(0, word.index - REACH_BACK), set()
            while words[start].sentence.paragraph != paragraph:
                start += 1
        end = min(len(words), word.index + REACH_FORWARD + 1)
        while words[end - 1].sentence.paragraph != paragraph:
            end -= 1
        cues |= found
    if cues:
        yield words[start:end], cues


def _shape_cues(text: str) -> set[str]:
    cues: set[str] = set()
    if len(text) > 1:
        for match in CUE_SHAPES.finditer(text):
            shape = match.lastgroup or ""
            cues.update(CUES.get(match[0], ()) if shape == "word" else (shape,))
    return cues


def _phrase(document: Document, atoms: Atoms, rule: Rule, match: re.Match[str]) -> Phrase:
    start, end = match.span()
    first, last = atoms.word_at(start + 1), atoms.word_at(end - 1)
    padding = [""] * CONTEXT_ATOMS
    before = atoms.text[max(0, start - CONTEXT_CHARACTERS) : start + 1].replace("-", " - ").split()
    after = atoms.text[end : end + CONTEXT_CHARACTERS].replace("-", " - ").split()
    return Phrase(
        rule,
        filled_slots(match),
        document.words[first.index : last.index + 1],
        match[0][1:].replace("-", " "),
        padding + before,
        after + padding,
    )


def _add_modifier(
    document: Document, atoms: Atoms, phrase: Phrase, start: int, taken: set[int]
) -> None:
    pattern = MODIFIERS.get(phrase.rule.form)
    modifier = pattern and pattern.search(atoms.text, max(0, start - CONTEXT_CHARACTERS), start)
    if not modifier:
        return
    if modifier[0].strip() == "the" and phrase.head.dep in ("compound", "amod", "nmod"):
        return  # in "the 30-day truce", "the" belongs to "truce"
    first = atoms.word_at(modifier.start() + 1)
    if taken.isdisjoint(range(first.index, phrase.first.index)):
        phrase.words = document.words[first.index : phrase.last.index + 1]
        spelt = modifier[0].replace("-", " ").split()
        phrase.before = phrase.before[: -len(spelt) - (phrase.before[-1] == "-")]
