"""Dates the events that state no time, from their clause, their story and the publication day."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from newsline_models.analysis import Analysis, Argument, Dating
from newsline_models.anchoring.stated import stated_times
from newsline_models.events.status import status_of
from newsline_models.events.tense import phrasal_lemma, tense_of
from newsline_models.events.verbs import IMPLYING, LIGHT, REPORTING
from newsline_models.lexicon import lexicon
from newsline_models.parsing.document import Sentence, Word
from newsline_models.wordlists import wordset

NEWS_DAYS = 7  # a day this close to publication belongs to the story, not to its background
EARLIER_WORDS = wordset("ago already before earlier formerly initially once originally previously")
SAME_TIME_MARKS = wordset("as when while")
MAX_STEPS = 8


def date_events(
    analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]]
) -> dict[Word, Dating]:
    dater = _Dater(analysis, arguments)
    return {word: Dating(dater.date_of(word), dater.stated.get(word)) for word in analysis.triggers}


class _Dater:
    def __init__(self, analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]]) -> None:
        self._analysis = analysis
        self._arguments = arguments
        self._today = analysis.published.isoformat() if analysis.published else None
        self.stated = stated_times(analysis.document, analysis.expressions, set(analysis.triggers))
        self._told: dict[str, list[Word]] = defaultdict(list)
        for word in self.stated:
            self._told[_root(word)].append(word)
        self._scenes = self._find_scenes()

    def date_of(self, word: Word, steps: int = MAX_STEPS) -> str | None:
        if word in self.stated:
            return self.stated[word].date
        if steps == 0:
            return None
        partner = _simultaneous_with(word)
        if partner is not None and partner in self.stated:
            return self.stated[partner].date
        if (retold := self._retold(word)) is not None:
            return retold
        if partner is not None:
            return self.date_of(partner, steps - 1)
        return self._from_story(word)

    def _retold(self, word: Word) -> str | None:
        """The date that the article states where it tells the same event again."""
        if word.lemma in REPORTING and word.child("dobj") is None:
            return None
        for other in self._told[_root(word)][:20]:
            if other.sentence is not word.sentence and self._agree(word, other):
                return self.stated[other].date
        return None

    def _agree(self, word: Word, other: Word) -> bool:
        if tense_of(word) == "future" and tense_of(other) in {"past", "perfect", "pluperfect"}:
            return False
        own, others = self._participants(word), self._participants(other)
        if not word.is_verb and not own:
            return word.child("det") is not None and word.tag == "NN"
        return bool(own) and bool(others) and (own <= others or others <= own)

    def _participants(self, word: Word) -> set[str]:
        references = self._analysis.references
        return {
            name
            for _, head in self._arguments.get(word, ())
            for name in [chain.name for chain in references.chains_of(head)] or [head.lemma]
        }

    def _from_story(self, word: Word) -> str | None:
        tense = tense_of(word)
        if status_of(word) in {"planned", "possible"} or tense in {"none", "pluperfect"}:
            return None
        if any(child.lower in EARLIER_WORDS for child in word.children):
            return None
        story, scene = self._scenes[word.sentence.index]
        if word.sentence.field == "title" or word.lemma in REPORTING:
            return story
        if tense == "present":
            return self._today
        if tense == "perfect":
            return story
        if word.dep == "relcl":
            return None
        return scene

    def _find_scenes(self) -> list[tuple[str | None, str | None]]:
        """For each sentence, the day of the news being told and the time last set."""
        sentences = self._analysis.document.sentences
        main = {
            word.sentence.index: expression.date
            for word, expression in reversed(self.stated.items())
            if word.is_verb and word.head is None and tense_of(word) in {"past", "perfect"}
        }
        story = self._lead_day(sentences) or self._today
        scene, scene_at = story, 0
        scenes = []
        for sentence in sentences:
            if (stated := main.get(sentence.index)) is not None:
                scene, scene_at = stated, sentence.index
                story = stated if self._is_news(stated) else story
            elif sentence.index - scene_at > 1:
                scene = story
            scenes.append((story, scene))
        return scenes

    def _lead_day(self, sentences: list[Sentence]) -> str | None:
        opening = [s.index for s in sentences if s.field == "text"][:2]
        days = (e.date for e in self._analysis.expressions if e.first.sentence.index in opening)
        return next((day for day in days if day and self._is_news(day)), None)

    def _is_news(self, day: str) -> bool:
        published = self._analysis.published
        if len(day) < len("YYYY-MM-DD"):
            return False
        return published is None or (
            timedelta(0) <= published - date.fromisoformat(day) <= timedelta(NEWS_DAYS)
        )


def _root(word: Word) -> str:
    """The verb behind a trigger, so that "launch" and "launched" are one."""
    noun = None if word.is_verb else lexicon().nouns.get(word.lemma)
    return noun.verb if noun is not None and noun.verb else word.lemma


def _simultaneous_with(word: Word) -> Word | None:
    """The word above, if the grammar puts both at one time."""
    head, tense = word.head, tense_of(word)
    if head is None:
        return None
    if word.dep == "conj":
        return head if tense == tense_of(head) or tense == "none" else None
    if word.dep in {"pobj", "pcomp"}:
        during = head.lower in {"at", "during", "in", "by", "while", "with"}
        return head.head if during and head.head is not None and head.head.is_verb else None
    if not word.is_verb:
        is_object = word.dep in {"dobj", "nsubjpass", "attr"}
        return head if is_object and phrasal_lemma(head) in LIGHT | IMPLYING else None
    if word.dep == "xcomp":
        return head if status_of(word) == status_of(head) else None
    if word.dep == "advcl":
        marks = {child.lower for child in word.children_by("mark", "advmod")}
        is_together = tense == tense_of(head) and bool(marks & SAME_TIME_MARKS)
        return (
            head
            if is_together
            or (tense == "none" and not word.child("aux"))
            or (word.tag == "VB" and tense == "none")
            else None
        )
    return None
