"""Resolves names, pronouns and descriptions within an article, in one pass through the text."""

from __future__ import annotations

from collections.abc import Sequence, Set
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from newsline_models.annotate.english.entities.anaphors import (
    DESCRIPTION_REACH,
    UNRESOLVED,
    Anaphors,
    Reading,
)
from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.entities.chains import build_chains
from newsline_models.annotate.english.entities.descriptions import MODIFIERS, named_beside
from newsline_models.annotate.english.entities.employers import note_employers
from newsline_models.annotate.english.entities.prominence import Prominence
from newsline_models.annotate.english.entities.spans import find_names
from newsline_models.annotate.english.entities.speakers import speaker_of
from newsline_models.annotate.english.parsing.document import INDEX, Document, Sentence, Word
from newsline_models.lexicon.nouns import kind_described_by
from newsline_models.lexicon.wordlists import wordset

SPEAKER = wordset("i me my myself")
FIRST_PERSON = SPEAKER | wordset("we us our ourselves")


class References:
    """What each noun or pronoun of a document refers to. A doubtful one refers to nothing."""

    def __init__(self, document: Document, in_timex: Set[int]) -> None:
        self._document = document
        self.chains = build_chains(find_names(document, in_timex))
        self._named = {w: c for c in self.chains for span in c.spans for w in span.words}
        self._spans = {w: span for c in self.chains for span in c.spans for w in span.words}
        self._heads = {span.head: chain for chain in self.chains for span in chain.spans}
        self._readings = {w: Reading([c], is_sure=True) for w, c in self._named.items()}
        self._prominence = Prominence()
        self._anaphors = Anaphors(document, self._named, self._readings, self._prominence)
        note_employers(self.chains, self._named)
        sentences = [sentence for sentence in document.sentences if not sentence.is_dateline]
        story = [word for sentence in sentences for word in sentence.words]
        for word in story:
            is_description = word.is_noun and word.dep not in MODIFIERS and word not in self._named
            if is_description and (beside := named_beside(word, self._named)):
                is_described = kind_described_by(word.lemma, word.lexicon) is not None
                self._readings[word] = Reading(beside, is_sure=is_described)
        first_person = []
        in_title = sum(len(s.words) for s in sentences if s.field == "title")
        for word in story[in_title:] + story[:in_title]:
            if word.lower in FIRST_PERSON and word.tag.startswith("PRP"):
                first_person.append(word)  # the speaker may only be named after the quotation
            elif word in self._heads:
                self._note(word, Reading([self._heads[word], *self._current_model(word)], True))
            elif word not in self._named and word.index not in in_timex:
                self._resolve(word)
        for word in first_person:
            self._readings[word] = self._first_person(word)

    def chains_of(self, word: Word) -> Sequence[Chain]:
        return self._readings[word].chains if word in self._readings else ()

    @cached_property
    def mentions(self) -> list[Word]:
        """All the words for which `is_mention` is true, in text order."""
        return sorted(filter(self.is_mention, self._readings), key=INDEX)

    @cached_property
    def busiest(self) -> Chain | None:
        return max(self.chains, key=lambda chain: len(chain.spans), default=None)

    @cached_property
    def in_title(self) -> set[Chain]:
        return {c for c in self.chains for span in c.spans if span.head.sentence.field == "title"}

    def mentions_in(self, sentence: Sentence) -> Sequence[Word]:
        return self._by_sentence.get(sentence, ())

    @cached_property
    def _by_sentence(self) -> dict[Sentence, list[Word]]:
        return {own: list(words) for own, words in groupby(self.mentions, attrgetter("sentence"))}

    def is_sure(self, word: Word) -> bool:
        """Whether the word is a name, or a pronoun or description with no plausible rival."""
        return self._readings.get(word, UNRESOLVED).is_sure

    def phrase_of(self, word: Word) -> Word:
        """The plain noun that a pronoun stands for, or the word itself."""
        return self._readings.get(word, UNRESOLVED).phrase or word

    def is_name(self, word: Word) -> bool:
        return word in self._named

    def is_mention(self, word: Word) -> bool:
        """Whether the word heads a name, pronoun or description of some entity."""
        return word in self._heads or (word not in self._named and bool(self.chains_of(word)))

    def in_one_name(self, word: Word, other: Word) -> bool:
        return word in self._spans and self._spans[word] is self._spans.get(other)

    def _resolve(self, word: Word) -> None:
        reading = self._anaphors.pronoun(word)
        if reading is UNRESOLVED and word.is_noun and word.dep not in MODIFIERS:
            reading = self._readings.get(word) or self._anaphors.description(word)
        if reading is not UNRESOLVED:
            self._note(word, reading)

    def _note(self, word: Word, reading: Reading) -> None:
        self._readings[word] = reading
        for chain in reading.chains:
            self._prominence.note(chain, word, is_sure=reading.is_sure)

    def _current_model(self, head: Word) -> list[Chain]:
        """The model under discussion, where "the new X" gives only its family's name."""
        family = self._heads[head]
        if family.kind != "product" or not any(child.lower == "new" for child in head.children):
            return []
        size = len(family.words)
        ranked = self._prominence.ranked(
            head, lambda c: c is not family and c.words[:size] == family.words, DESCRIPTION_REACH
        )
        return [chain for _, chain in ranked[:1]]

    def _first_person(self, pronoun: Word) -> Reading:
        speaker = speaker_of(pronoun, self._document)
        if speaker is None:
            return UNRESOLVED
        chains = self.chains_of(speaker)[:1]
        is_sure = self.is_sure(speaker) and speaker.sentence is pronoun.sentence
        if pronoun.lower in SPEAKER:
            people = [chain for chain in chains if chain.kind == "person"]
            return Reading(people, is_sure and bool(people))
        # A person's "we" may be a firm, a trade or a nation, so only a firm's own "we" is sure.
        is_sure = is_sure and chains[0].kind == "organisation"
        if not chains:  # "a spokesman for X"
            chains = [c for word in speaker.subtree() for c in self.chains_of(word)][:1]
        bodies = (chain.employer or chain for chain in chains)
        return Reading([body for body in bodies if body.kind == "organisation"], is_sure)
