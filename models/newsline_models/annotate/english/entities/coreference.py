"""Resolves names, pronouns and descriptions within an article, in one pass through the text."""

from __future__ import annotations

from collections.abc import Set

from newsline_models.annotate.english.entities.binding import (
    GENDERS,
    NEUTER,
    PLURAL,
    disjoint_from,
    is_empty_subject,
    nouns_before,
    subjects_above,
)
from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.entities.chains import build_chains
from newsline_models.annotate.english.entities.descriptions import (
    MODIFIERS,
    WEAK_FIT,
    fit,
    is_restricted,
    named_beside,
)
from newsline_models.annotate.english.entities.employers import note_employers
from newsline_models.annotate.english.entities.prominence import FADING, Prominence, weight_of
from newsline_models.annotate.english.entities.spans import find_names
from newsline_models.annotate.english.entities.speakers import speaker_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.nouns import COMPANY_NOUNS, TITLES, kind_described_by
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

SPEAKER = wordset("i me my myself")
SPEAKERS = wordset("we us our ourselves")
PAIR_WORDS = wordset("both two")
DONE_TO_PRODUCTS = wordset("announce build deliver design introduce recall release unveil")
DESCRIPTION_REACH = 12  # sentences


class References:
    """What each noun or pronoun of a document refers to."""

    def __init__(self, document: Document, in_timex: Set[int]) -> None:
        self._document = document
        self.chains = build_chains(find_names(document, in_timex))
        self._named = {w: c for c in self.chains for span in c.spans for w in span.words}
        self._spans = {w: span for c in self.chains for span in c.spans for w in span.words}
        self._heads = {span.head: chain for chain in self.chains for span in chain.spans}
        self._resolved: dict[Word, list[Chain]] = {w: [c] for w, c in self._named.items()}
        self._phrases: dict[Word, Word] = {}
        self._prominence = Prominence()
        note_employers(self.chains, self._named)
        for word in document.words:
            if word.is_noun and word.dep not in MODIFIERS and word not in self._named:
                self._resolved[word] = named_beside(word, self._named)
        first_person = []
        for word in sorted(document.words, key=lambda word: word.sentence.field == "title"):
            if word.lower in SPEAKER | SPEAKERS and word.tag.startswith("PRP"):
                first_person.append(word)  # the speaker may only be named after the quotation
            elif word in self._heads:
                self._resolved[word] = self._resolved[word] + self._current_model(word)
                for chain in self._resolved[word]:
                    self._prominence.note(chain, word)
            elif word not in self._named and word.index not in in_timex:
                self._resolve(word)
        for word in first_person:
            self._resolved[word] = self._first_person(word)

    def chains_of(self, word: Word) -> list[Chain]:
        return self._resolved.get(word, [])

    def phrase_of(self, word: Word) -> Word:
        """The plain noun that a pronoun stands for, or the word itself."""
        return self._phrases.get(word, word)

    def is_name(self, word: Word) -> bool:
        return word in self._named

    def is_mention(self, word: Word) -> bool:
        """Whether the word heads a name, pronoun or description of some entity."""
        return word in self._heads or (word not in self._named and bool(self.chains_of(word)))

    def in_one_name(self, word: Word, other: Word) -> bool:
        return word in self._spans and self._spans[word] is self._spans.get(other)

    def _resolve(self, word: Word) -> None:
        if word.lower in GENDERS:
            chains = self._personal(word)
        elif word.lower in NEUTER:
            chains = self._neuter(word)
        elif word.lower in PLURAL:
            chains = self._plural(word)
        elif word.lower == "both" and word.dep in {"nsubj", "nsubjpass"}:
            chains = self._pair(word)
        elif word.is_noun and word.dep not in MODIFIERS:
            chains = self.chains_of(word) or self._description(word)
        else:
            return
        self._resolved[word] = chains
        for chain in chains:
            self._prominence.note(chain, word)

    def _personal(self, pronoun: Word) -> list[Chain]:
        gender, barred = GENDERS[pronoun.lower], self._barred(pronoun)

        def fits(chain: Chain) -> float:
            if chain in barred or chain.gender not in {"", gender}:
                return 0
            if chain.kind == "person":
                return 1
            return WEAK_FIT * (chain.kind == "other" or chain.may_be_person)

        ranked = self._prominence.ranked(pronoun, fits, reach=6)
        rival = self._rival(pronoun, {"NN"}, is_person=True)
        if not ranked or (rival is not None and rival[0] > 2 * ranked[0][0]):
            return []
        ranked[0][1].gender = gender
        ranked[0][1].votes["person"] += 3
        return [ranked[0][1]]

    def _neuter(self, pronoun: Word) -> list[Chain]:
        if is_empty_subject(pronoun):
            return []
        verb = pronoun.head if pronoun.dep == "nsubjpass" else None
        is_made = verb is not None and verb.lemma in DONE_TO_PRODUCTS
        for subject in () if is_made else subjects_above(pronoun):
            if subject.index > pronoun.index and subject.head and subject.head.lemma in REPORTING:
                continue  # "It is quieter, X said" is seldom about X
            chains = [c.employer or c for c in self.chains_of(subject)[:1]]
            if chains and chains[0].kind != "person":
                return chains
        barred = self._barred(pronoun)
        acts = (
            pronoun.dep == "nsubj" and pronoun.head is not None and pronoun.head.lemma in REPORTING
        )

        if pronoun.dep == "poss" and pronoun.head is not None:  # nor has a product a chairman
            acts = pronoun.head.lemma in TITLES

        def fits(chain: Chain) -> float:
            if chain in barred or chain.kind == "person" or (acts and chain.kind == "product"):
                return 0
            if is_made and chain.kind == "organisation":
                return 0
            return WEAK_FIT if chain.kind == "place" else 1

        ranked = self._prominence.ranked(pronoun, fits, reach=2)
        return self._best(pronoun, ranked, None if acts else self._rival(pronoun, {"NN"}))

    def _plural(self, pronoun: Word) -> list[Chain]:
        for subject in subjects_above(pronoun):
            chains = [c for word in (subject, *subject.conjuncts()) for c in self.chains_of(word)]
            if chains and (len(chains) > 1 or chains[0].kind == "organisation"):
                return chains
            if subject.tag == "NNS":
                self._phrases[pronoun] = subject
                return chains
        barred = self._barred(pronoun)
        ranked = self._prominence.ranked(
            pronoun, lambda c: 0.6 * (c.kind == "organisation" and c not in barred), reach=1
        )
        chains = self._best(pronoun, ranked, self._rival(pronoun, {"NNS"}))
        return self._with_partners(chains[0], pronoun) if chains else []

    def _with_partners(self, chain: Chain, anaphor: Word) -> list[Chain]:
        """The chain and those that were just joined to it by "and"."""
        for head in self._prominence.mentions(chain):
            if head in self._heads and 0 <= anaphor.sentence.index - head.sentence.index <= 1:
                first = head.head if head.dep == "conj" else head
                joined = [first, *first.conjuncts()] if first is not None else []
                if len(partners := [self._named[w] for w in joined if w in self._named]) > 1:
                    return partners
        return [chain]

    def _pair(self, word: Word) -> list[Chain]:
        ranked = self._prominence.ranked(word, lambda c: c.kind == "organisation", reach=4)
        return [chain for _, chain in ranked[:2]] if len(ranked) > 1 else []

    def _best(
        self, pronoun: Word, ranked: list[tuple[float, Chain]], rival: tuple[float, Word] | None
    ) -> list[Chain]:
        if rival is not None and (not ranked or rival[0] > ranked[0][0]):
            self._phrases[pronoun] = rival[1]
            return []
        return [chain for _, chain in ranked[:1]]

    def _rival(
        self, pronoun: Word, tags: Set[str], *, is_person: bool = False
    ) -> tuple[float, Word] | None:
        """The most prominent nameless noun that the pronoun could stand for instead."""
        rivals = (
            (weight_of(noun) * FADING ** (pronoun.sentence.index - noun.sentence.index), noun)
            for noun in nouns_before(pronoun, tags, self._document)
            if not self.chains_of(noun)
            and (
                "NNS" in tags
                or (kind_described_by(noun.lemma, noun.lexicon) == "person") == is_person
            )
        )
        return max(rivals, key=lambda rival: rival[0], default=None)

    def _barred(self, word: Word) -> list[Chain]:
        return [chain for other in disjoint_from(word) for chain in self.chains_of(other)]

    def _description(self, noun: Word) -> list[Chain]:
        lemma = noun.lemma.replace(".", "")
        kind = kind_described_by(lemma, noun.lexicon)
        determiner = noun.child("det", "poss")
        if kind is None or is_restricted(noun, self._named):
            return []
        if determiner is None:
            is_counted = kind == "product" and noun.tag == "NNS" and bool(noun.child("nummod"))
            return self._described(noun, lemma, reach=1) if is_counted else []
        if noun.tag == "NNS" and kind == "organisation":
            is_pair = any(child.lower in PAIR_WORDS for child in noun.children)
            is_plain = determiner.lower == "the" and noun.lemma in COMPANY_NOUNS
            return self._pair(noun) if is_pair or is_plain else []
        owned = determiner.dep == "poss" and (kind != "organisation" or noun.dep == "nsubj")
        if not (owned or determiner.lower in {"the", "this", "these"}):
            return []
        if noun.tag == "NNS" and kind != "product":
            return []
        return self._described(noun, lemma, reach=DESCRIPTION_REACH)

    def _described(self, noun: Word, lemma: str, reach: int) -> list[Chain]:
        barred = self._barred(noun)
        ranked = self._prominence.ranked(
            noun, lambda chain: 0 if chain in barred else fit(lemma, chain), reach
        )
        if not ranked:
            return []
        ranked[0][1].nouns.add(lemma)
        return [ranked[0][1]]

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

    def _first_person(self, pronoun: Word) -> list[Chain]:
        speaker = speaker_of(pronoun, self._document)
        if speaker is None:
            return []
        chains = self.chains_of(speaker)[:1]
        if pronoun.lower in SPEAKER:
            return [chain for chain in chains if chain.kind == "person"]
        if not chains:  # "a spokesman for X"
            chains = [c for word in speaker.subtree() for c in self.chains_of(word)][:1]
        bodies = (chain.employer or chain for chain in chains)
        return [body for body in bodies if body.kind == "organisation"]
