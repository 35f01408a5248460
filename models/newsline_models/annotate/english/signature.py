"""Builds a mention's signature: the features that the default matcher compares.

records/features.py describes the layout of the feature row.
"""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.entities.chains import Chain
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.repeats import DEFINITE_DETERMINERS
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.parsing.document import Document, Word, cached_per_word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma, tense_of
from newsline_models.lexicon.names import CONNECTORS
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS
from newsline_models.lexicon.synonyms import MUTUAL, THINGS
from newsline_models.lexicon.vectors import WordVectors
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Signature
from newsline_models.records.features import (
    AGENT,
    CLAUSE,
    FIGURES,
    FIRST_HASHED,
    FIRST_NAME,
    FLAG_NAMES,
    PATIENT,
    PLACES,
    REST,
    ROW,
    STORY,
)

EMPTY_WORDS = wordset(
    "also be billion do have million more mr. mrs. ms. other percent point say such thousand"
)
NUMERALS = "one two three four five six seven eight nine ten eleven twelve"
FIGURE_WORDS = {word: str(value) for value, word in enumerate(NUMERALS.split(), 1)}
MODIFIERS = wordset("amod appos compound nmod")
OTHER_CLAUSES = wordset("advcl conj parataxis relcl")
# These verbs count as speech even when no clause follows them.
SPEAKING = wordset("add comment note remark say state tell")
NEARBY_WORDS = 40
STORY_WORDS = 80  # syndicated copies share their opening but are cut to different lengths
COMMON_WORDS = 300  # this many of the most frequent words are too common to identify a story


@dataclass(frozen=True)
class _Numbering:
    """The numbers that stand for a document's words in feature rows.

    `words` has the numbers of each word (none for a function word), and `story` those that best
    identify the story. `lead` is the index of the text's first sentence, and `opening` counts the
    roots up to the end of that sentence.
    """

    words: list[tuple[int, ...]]
    story: list[int]
    opening: Counter[str]
    lead: int


def signature(trigger: Word, arguments: Sequence[Argument], analysis: Analysis) -> Signature:
    return Signature(
        lemma=phrasal_lemma(trigger),
        words=(root_of(trigger),),
        vector=_feature_row(trigger, arguments, analysis),
    )


def _feature_row(trigger: Word, arguments: Sequence[Argument], analysis: Analysis) -> bytes:
    references, sentence = analysis.references, trigger.sentence.words
    cache = analysis.document.words[0].cache  # so that it is computed once for all the mentions
    if references not in cache:
        cache[references] = _numbering(analysis.document, references, analysis.in_timex)
    numbering: _Numbering = cache[references]

    def numbers(words: Iterable[Word]) -> list[int]:
        return [n for word in words if word is not trigger for n in numbering.words[word.index]]

    def role(*roles: str) -> list[int]:
        heads = [references.phrase_of(head) for own, head in arguments if own in roles]
        return numbers([*heads, *(word for head in heads for word in _modifiers(head, references))])

    position = trigger.index - sentence[0].index
    nearby = sentence[max(0, position - NEARBY_WORDS) : position + NEARBY_WORDS]
    nearby = [word for word in nearby if numbering.words[word.index]]
    nearby.sort(key=lambda word: abs(word.index - trigger.index))
    is_speech = trigger.lemma in SPEAKING or (
        trigger.lemma in REPORTING and trigger.child("ccomp") is not None
    )
    below = _clause(trigger, is_speech)
    agent, patient = role("agent", "owner"), role("patient")
    own = [word for word in nearby if word in below]
    clause = _fill(CLAUSE, numbers(own), without=[*agent, *patient])
    flags = _flags(trigger, is_speech, numbering)
    return ROW.pack(
        sum(flags[name] << bit for bit, name in enumerate(FLAG_NAMES)),
        min(position, 0xFFFF),
        (*_word_numbers(trigger.lemma, False, analysis.document.models.vectors), 0)[0],
        *divmod(_sentence_hash(sentence[0]), 0x10000),
        *_fill(AGENT, agent),
        *_fill(PATIENT, patient),
        *_fill(PLACES, numbers(word for word in own if _is_setting(word, references))),
        *_fill(FIGURES, numbers(word for word in own if word.tag == "CD")),
        *clause,
        *_fill(REST, numbers(nearby), without=[*agent, *patient, *clause]),
        *numbering.story,
    )


def _flags(trigger: Word, is_speech: bool, numbering: _Numbering) -> dict[str, bool]:
    """Several flags identify the article's main event, which other articles also report."""
    head, tense = trigger.head, tense_of(trigger)
    in_lead = trigger.sentence.index <= numbering.lead
    return {
        "verb": trigger.is_verb,
        "speech": is_speech,
        "title": trigger.sentence.field == "title",
        "lead": in_lead,
        "main": head is None or (trigger.dep == "ccomp" and head.lemma in REPORTING),
        "retold": numbering.opening[root_of(trigger)] > in_lead,
        "definite": any(
            c.lower in DEFINITE_DETERMINERS or c.dep == "poss" for c in trigger.children
        ),
        "plural": trigger.tag == "NNS",
        "past": tense in {"past", "perfect", "pluperfect"},
        "unreal": tense in {"future", "modal"} or trigger.tag == "VB",
        "mutual": trigger.lemma in MUTUAL,
    }


def _fill(columns: slice, numbers: Iterable[int], without: Sequence[int] = ()) -> list[int]:
    size = columns.stop - columns.start
    unique = dict.fromkeys(numbers)
    for number in without:
        unique.pop(number, None)
    kept = list(unique)[:size]
    return kept + [0] * (size - len(kept))


def _modifiers(head: Word, references: References) -> list[Word]:
    """Returns the modifiers of a common noun: "coastal steel mill", "stake in Norlund"."""
    if references.is_name(head):
        return []
    words = [child for child in reversed(head.children) if child.dep in MODIFIERS]
    for preposition in head.children:
        if preposition.lower in {"of", "in"}:
            words += preposition.children_by("pobj")
    return words


def _clause(trigger: Word, is_speech: bool) -> set[Word]:
    """Returns the words under the trigger, leaving out clauses that report other events."""
    words = [trigger]
    for word in words:
        for child in word.children:
            is_other = not is_speech and child.is_verb and child.dep in OTHER_CLAUSES
            if not is_other and abs(child.index - trigger.index) < NEARBY_WORDS:
                words.append(child)
    return set(words)


def _is_setting(word: Word, references: References) -> bool:
    """Whether the word names a location, as in "in Leeds" and "the Leeds branch"."""
    is_placed = word.dep == "compound" or (
        word.head is not None and word.head.lower in {"at", "in"}
    )
    return is_placed and any(chain.kind == "place" for chain in references.chains_of(word))


def _numbering(document: Document, references: References, in_timex: frozenset[int]) -> _Numbering:
    names = {chain: _name_numbers(chain) for chain in references.chains}
    words: list[tuple[int, ...]] = []
    vectors = document.models.vectors
    for word in document.words:
        own: tuple[int, ...] = ()
        if word.index not in in_timex and not word.sentence.is_dateline:
            if word.tag.startswith(("NN", "VB", "JJ", "CD")) and not references.is_name(word):
                own = _word_numbers(word.lemma, word.tag == "CD", vectors)
            if chains := references.chains_of(word):
                own = (*(number for chain in chains for number in names[chain]), *own)
        words.append(own)
    body = (s for s in document.sentences if s.field == "text" and not s.is_dateline)
    text = [word for sentence in body for word in sentence.words] or document.words
    counts = Counter(
        n for word in text[:STORY_WORDS] for n in words[word.index] if n > COMMON_WORDS
    )
    lead = text[0].sentence.index
    opening = Counter(root_of(word) for s in document.sentences[: lead + 1] for word in s.words)
    story = sorted(counts, key=lambda n: (-counts[n] - (n >= FIRST_NAME), -min(n, FIRST_NAME)))
    return _Numbering(words, _fill(STORY, story), opening, lead)


def _name_numbers(chain: Chain) -> tuple[int, ...]:
    """Hashes the words that a short form of the name would keep, such as a surname."""
    distinctive = [w for w in chain.words if w not in CONNECTORS and w not in ORGANISATION_ENDINGS]
    words = distinctive or chain.words
    kept = words[-1:] if chain.kind == "person" else dict.fromkeys((words[0], words[-1]))
    return tuple(FIRST_NAME + _hash(word) % FIRST_NAME for word in kept)


@lru_cache(maxsize=20_000)
def _word_numbers(lemma: str, is_figure: bool, vectors: WordVectors) -> tuple[int, ...]:
    if lemma in EMPTY_WORDS or not lemma[:1].isalnum():
        return ()
    if is_figure:
        lemma = FIGURE_WORDS.get(lemma) or lemma.replace(",", "").rstrip("bkmn")
    lemma = THINGS.get(lemma, lemma)
    hashed = FIRST_HASHED + _hash(lemma) % (FIRST_NAME - FIRST_HASHED)
    return (vectors.numbers.get(lemma, hashed),)


@cached_per_word
def _sentence_hash(first: Word) -> int:
    return _hash(" ".join([word.lower for word in first.sentence.words[: 4 * NEARBY_WORDS]]))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
