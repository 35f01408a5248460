"""Chooses what a pronoun or a description, such as "the carmaker", refers back to."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass

from newsline_models.annotate.english.entities.binding import (
    GENDERS,
    NEUTER,
    PLURAL,
    acts_or_owns,
    disjoint_from,
    is_empty_subject,
    nouns_before,
    subjects_above,
)
from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.entities.descriptions import (
    FAIR_FIT,
    WEAK_FIT,
    fit,
    is_restricted,
    may_fit,
)
from newsline_models.annotate.english.entities.prominence import FADING, Prominence, weight_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.nouns import COMPANY_NOUNS, PRODUCT_NOUNS, TITLES, kind_described_by
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

PAIR_WORDS = wordset("both two")
DONE_TO_PRODUCTS = wordset("announce build deliver design introduce recall release unveil")
DESCRIPTION_REACH = 12  # sentences
# How many times as prominent as any rival an entity must be, to be chosen and to be sure.
LIKELY_LEAD, SURE_LEAD = 1.3, 2.5
SURE_PROMINENCE = 0.7  # about that of a subject two sentences back

Ranked = list[tuple[float, Chain]]


@dataclass(frozen=True)
class Reading:
    """What a word refers to. `phrase` is the nameless noun that a pronoun stands for, if any."""

    chains: Sequence[Chain] = ()
    is_sure: bool = False
    phrase: Word | None = None


UNRESOLVED = Reading()


class Anaphors:
    """Reads each anaphor from the `readings` and the `prominence` of the words before it."""

    def __init__(
        self,
        document: Document,
        named: Mapping[Word, Chain],
        readings: Mapping[Word, Reading],
        prominence: Prominence,
    ) -> None:
        self._document = document
        self._named = named
        self._readings = readings
        self._prominence = prominence

    def pronoun(self, word: Word) -> Reading:
        if word.lower in GENDERS:
            return self._personal(word)
        if word.lower in NEUTER:
            reading = self._neuter(word)
            is_sure = reading.is_sure and acts_or_owns(word) and reading.chains[0].kind != "place"
            return Reading(reading.chains, is_sure, reading.phrase)
        if word.lower in PLURAL:
            return self._plural(word)
        if word.lower == "both" and word.dep in {"nsubj", "nsubjpass"} and not word.child("prep"):
            return self._pair(word, {"organisation", "person", "product", "other"})
        return UNRESOLVED

    def description(self, noun: Word) -> Reading:
        lemma = noun.lemma.replace(".", "")
        kind = kind_described_by(lemma, noun.lexicon)
        determiner = noun.child("det", "poss")
        if kind is None or is_restricted(noun, self._named):
            return UNRESOLVED
        if determiner is None:
            is_counted = kind == "product" and noun.tag == "NNS" and bool(noun.child("nummod"))
            return self._described(noun, lemma, reach=1) if is_counted else UNRESOLVED
        if noun.tag == "NNS" and kind == "organisation":
            is_pair = any(child.lower in PAIR_WORDS for child in noun.children)
            is_plain = determiner.lower == "the" and noun.lemma in COMPANY_NOUNS
            return self._pair(noun, {kind}) if is_pair or is_plain else UNRESOLVED
        owned = determiner.dep == "poss" and (kind != "organisation" or noun.dep == "nsubj")
        if not (owned or determiner.lower in {"the", "this", "these"}):
            return UNRESOLVED
        if noun.tag == "NNS" and kind != "product":
            return UNRESOLVED
        return self._described(noun, lemma, reach=DESCRIPTION_REACH)

    def _chains_of(self, word: Word) -> Sequence[Chain]:
        return self._readings.get(word, UNRESOLVED).chains

    def _personal(self, pronoun: Word) -> Reading:
        gender, barred = GENDERS[pronoun.lower], self._barred(pronoun)

        def fits(chain: Chain) -> float:
            if chain in barred or chain.gender not in {"", gender}:
                return 0
            if chain.kind == "person":
                return 1
            return WEAK_FIT * (chain.may_be_person or (chain.kind == "other" and not chain.known))

        ranked = self._prominence.ranked(pronoun, fits, reach=6)
        rival, _ = self._rival(pronoun, {"NN"}, is_person=True)
        if not ranked or rival > 2 * ranked[0][0]:
            return UNRESOLVED
        reading = _leader(ranked, rival)
        for chain in reading.chains:
            chain.gender = gender
            chain.votes["person"] += 3
        return reading

    def _neuter(self, pronoun: Word) -> Reading:
        if is_empty_subject(pronoun):
            return UNRESOLVED
        verb = pronoun.head if pronoun.dep == "nsubjpass" else None
        is_made = verb is not None and verb.lemma in DONE_TO_PRODUCTS
        if not is_made and (bound := self._bound(pronoun)) is not None:
            return bound
        barred, head = self._barred(pronoun), pronoun.head.lemma if pronoun.head else ""
        # A product neither speaks nor has a chairman.
        acts = (pronoun.dep == "nsubj" and head in REPORTING) or (
            pronoun.dep == "poss" and head in TITLES
        )

        def fits(chain: Chain) -> float:
            if chain in barred or chain.kind == "person" or (acts and chain.kind == "product"):
                return 0
            if is_made and chain.kind == "organisation":
                return 0
            return WEAK_FIT if chain.kind == "place" else 1

        ranked = self._prominence.ranked(pronoun, fits, reach=2)
        return _best(ranked, *((0, None) if acts else self._rival(pronoun, {"NN"})))

    def _bound(self, pronoun: Word) -> Reading | None:
        """The subject that "it" repeats in "X said it would" and "X closed its mill"."""
        is_nearest = True
        for subject in subjects_above(pronoun):
            if subject.index > pronoun.index and subject.head and subject.head.lemma in REPORTING:
                continue  # "It is quieter, X said" is seldom about X
            reading = self._readings.get(subject, UNRESOLVED)
            for chain in reading.chains[:1]:
                if chain.kind != "person":
                    return Reading([chain], reading.is_sure and is_nearest)
                if chain.employer is not None:
                    return Reading([chain.employer])
            if not reading.chains and _is_nameless_body(subject):
                return Reading(phrase=subject)
            is_nearest = False
        return None

    def _plural(self, pronoun: Word) -> Reading:
        for subject in subjects_above(pronoun):
            members = [self._readings.get(w, UNRESOLVED) for w in (subject, *subject.conjuncts())]
            chains = [chain for member in members for chain in member.chains]
            if chains and (len(chains) > 1 or chains[0].kind == "organisation"):
                return Reading(chains, len(chains) > 1 and all(m.is_sure for m in members))
            if subject.tag == "NNS":
                return Reading(chains, phrase=subject)
        barred, (rival, noun) = self._barred(pronoun), self._rival(pronoun, {"NNS"})
        joined = self._joined(pronoun)
        if joined and not rival and not any(chain in barred for chain in joined):
            return Reading(joined, is_sure=pronoun.dep in {"nsubj", "nsubjpass"})
        ranked = self._prominence.ranked(
            pronoun, lambda c: 0.6 * (c.kind == "organisation" and c not in barred), reach=1
        )
        if ranked and ranked[0][0] > rival and ranked[0][1] in joined:
            return Reading(joined)
        best = _best(ranked, rival, noun)
        return Reading(best.chains, phrase=best.phrase)

    def _joined(self, anaphor: Word) -> list[Chain]:
        """The latest subject or object, in this sentence or the last, that is a list of names."""
        for head in self._prominence.latest(anaphor, reach=1):
            if head in self._named and head.dep in {"nsubj", "nsubjpass", "dobj"}:
                words = [head, *head.conjuncts()]
                chains = list(dict.fromkeys(self._named[w] for w in words if w in self._named))
                if len(chains) > 1:
                    return chains
        return []

    def _pair(self, word: Word, kinds: Set[str]) -> Reading:
        """Two entities of one kind, for "both" or "the two firms"."""
        joined = self._joined(word)
        if len(joined) == 2 and all(chain.kind in {*kinds, "other"} for chain in joined):
            return Reading(joined, is_sure=True)
        if not word.is_noun and self._rival(word, {"NNS"})[0]:
            return UNRESOLVED  # "Two engineers were convicted. Both served jail sentences."
        reach = 4 if word.is_noun else 1
        ranked = self._prominence.ranked(word, lambda chain: chain.kind in kinds, reach)
        if len(ranked) < 2 or ranked[0][1].kind != ranked[1][1].kind:
            return UNRESOLVED
        third = ranked[2][0] if len(ranked) > 2 else 0
        if ranked[1][0] < LIKELY_LEAD * third:
            return UNRESOLVED
        return Reading([chain for _, chain in ranked[:2]], is_sure=not third)

    def _rival(
        self, pronoun: Word, tags: Set[str], *, is_person: bool = False
    ) -> tuple[float, Word | None]:
        """The most prominent nameless noun that the pronoun could stand for instead."""
        rivals = (
            (_prominence_of(noun, pronoun), noun)
            for noun in nouns_before(pronoun, tags, self._document)
            if not self._chains_of(noun)
            and (
                "NNS" in tags
                or (kind_described_by(noun.lemma, noun.lexicon) == "person") == is_person
            )
        )
        return max(rivals, key=lambda rival: rival[0], default=(0, None))

    def _barred(self, word: Word) -> list[Chain]:
        return [chain for other in disjoint_from(word) for chain in self._chains_of(other)]

    def _speakers_employer(self, word: Word) -> Chain | None:
        """The firm of the person who speaks of this word, if the same sentence names both."""
        speakers = (self._named[one] for one in subjects_above(word) if one in self._named)
        employers = (one.employer for one in speakers if one.is_employer_stated)
        named = [self._named.get(one) for one in word.sentence.words if one.index < word.index]
        return next((one for one in employers if one in named), None)

    def _described(self, noun: Word, lemma: str, reach: int) -> Reading:
        barred = self._barred(noun)

        def ranked(fits: Callable[[str, Chain], float]) -> Ranked:
            return self._prominence.ranked(
                noun, lambda chain: 0 if chain in barred else fits(lemma, chain), reach
            )

        if not (fitting := ranked(fit)):
            return UNRESOLVED
        score, chain = fitting[0]
        employer = self._speakers_employer(noun) if lemma in COMPANY_NOUNS else None
        if employer is not None and not chain.is_same_family(employer):
            return Reading([employer])  # "X's chief said the company will hire"
        # A name of unknown kind is a poor choice, but it is a serious rival.
        rivals = [own for own, other in ranked(may_fit) if not chain.is_same_family(other)]
        rivals += [
            _prominence_of(other, noun) * FAIR_FIT
            for other in nouns_before(noun, {"NN"}, self._document)
            if not self._chains_of(other) and _introduces(other, lemma)
        ]
        rival = max(rivals, default=0) * min(1, fit(lemma, chain) / WEAK_FIT)
        if score < LIKELY_LEAD * rival:
            return UNRESOLVED
        is_sure = score >= max(SURE_LEAD * rival, SURE_PROMINENCE * min(1, fit(lemma, chain)))
        chain.nouns.add(lemma)
        may_be_part = chain.kind == "product" and lemma not in PRODUCT_NOUNS  # "the lens"
        return Reading([chain], is_sure and noun.tag != "NNS" and not may_be_part)


def _best(ranked: Ranked, rival: float, noun: Word | None) -> Reading:
    if not ranked or rival > ranked[0][0]:
        return Reading(phrase=noun)
    return _leader(ranked, rival)


def _leader(ranked: Ranked, nameless_rival: float) -> Reading:
    score, chain = ranked[0]
    second = next((own for own, other in ranked if not chain.is_same_family(other)), 0)
    if score < LIKELY_LEAD * second:
        return UNRESOLVED
    needed = max(SURE_LEAD * max(second, nameless_rival), SURE_PROMINENCE)
    return Reading([chain], is_sure=score >= needed)


def _prominence_of(noun: Word, anaphor: Word) -> float:
    return weight_of(noun) * FADING ** (anaphor.sentence.index - noun.sentence.index)


def _is_nameless_body(noun: Word) -> bool:
    return noun.tag == "NN" and kind_described_by(noun.lemma, noun.lexicon) == "organisation"


def _introduces(noun: Word, lemma: str) -> bool:
    """Whether "a startup" brings in a firm without naming it, which "the company" may then be."""
    article = noun.child("det")
    is_new = article is not None and article.lower in {"a", "an", "another", "one"}
    return is_new and (noun.lemma == lemma or (lemma in COMPANY_NOUNS and _is_nameless_body(noun)))
