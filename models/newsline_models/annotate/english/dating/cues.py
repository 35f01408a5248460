"""Proposes dates for an event that has no stated time, with the cues that support each date."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cache

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.dating.same_time import same_time_chain
from newsline_models.annotate.english.dating.stated import stated_times, vaguely_timed
from newsline_models.annotate.english.events.arguments import subject_of
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.parsing.document import Word, path_to_root
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset

NEWS_DAYS = 7  # a day at most this long before publication is news rather than background
CARRIED_SENTENCES = 3
MAX_COMPARED = 20
LINKED = -1.0  # the log odds from which a date that the encoder suggests is proposed
ANOTHER = wordset("another first fresh further new second similar")
EARLIER = wordset("before formerly initially once originally past previous previously prior")


class Cues:
    """Proposes dates from the event's sentence, the sentences before it and the whole story."""

    def __init__(self, analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]]) -> None:
        self.analysis = analysis
        self._arguments = arguments
        self.today = analysis.published.isoformat() if analysis.published else None
        triggers = set(analysis.triggers)
        self.stated = stated_times(analysis.document, analysis.expressions, triggers)
        self.vague = vaguely_timed(analysis.document, analysis.expressions, triggers)
        self._in_sentence: dict[int, list[TimeExpression]] = defaultdict(list)
        for expression in analysis.expressions:
            if expression.date is not None:
                self._in_sentence[expression.first.sentence.index].append(expression)
        self._stated_by_root: dict[str, list[Word]] = defaultdict(list)
        self._dated_verbs: dict[int, list[Word]] = defaultdict(list)
        for word in self.stated:
            self._stated_by_root[root_of(word)].append(word)
            if word.is_verb:
                self._dated_verbs[word.sentence.index].append(word)
        sentences = analysis.document.sentences
        self._opening = [s.index for s in sentences if s.field == "text" and not s.is_dateline][:2]
        self.is_recent = cache(self._is_recent)
        old = (time for time in analysis.expressions if self._is_old(time.date))
        self._with_history = {time.first.sentence.index for time in old}
        self.story = self._lead_day() or self.today
        self._speech_day_at = self._speech_days()

    def proposals(self, word: Word) -> dict[str, list[str]]:
        """Returns the cues for each candidate date, with the dates in the order proposed."""
        proposals: dict[str, list[str]] = defaultdict(list)
        for cue, day in self._all(word):
            if day is not None and cue not in proposals[day]:
                proposals[day].append(cue)
        return dict(proposals)

    @property
    def opening_date(self) -> str | None:
        """The date of the first sentence's main event, if the article states one."""
        verbs = (verb for index in self._opening[:1] for verb in self._dated_verbs.get(index, ()))
        past = (v for v in verbs if v.head is None and tense_of(v) in {"past", "perfect"})
        return next((self.stated[verb].date for verb in past), None)

    def partner_date(self, word: Word) -> str | None:
        """Returns the stated date of the nearest event that happens at the same time."""
        for above in same_time_chain(word):
            if above in self.stated:
                return self.stated[above].date
        return None

    def _all(self, word: Word) -> Iterator[tuple[str, str | None]]:
        chain = same_time_chain(word)
        if word in self.vague:  # it has a time ("months ago"), but no date can be derived
            return
        if not self.stated.keys().isdisjoint(chain):
            yield "partner", self.partner_date(word)
        elif above := next((above for above in word.ancestors() if above in self.stated), None):
            yield "speech above" if above.lemma in REPORTING else "above", self.stated[above].date
        linked = self.analysis.linked_dates(word)
        yield from (("linked", day) for day in linked if linked[day] > LINKED)
        yield "retold", self._date_stated_elsewhere(word)
        yield "retold above", next(filter(None, map(self._date_stated_elsewhere, chain[1:])), None)
        own = self._in_sentence[word.sentence.index]
        if own:
            nearest = min(own, key=lambda e: abs(e.first.index - word.index))
            yield "earlier" if nearest.first.index < word.index else "later", nearest.date
        looks_back = _looks_back(chain)
        for cue, day in self._from_previous_sentences(word, chain[-1]):
            if self._is_old(day) or not looks_back:
                yield cue, day
        if chain[-1].lemma in REPORTING:
            yield "speech", self._speech_day_at[word.sentence.index]
        if self.vague.isdisjoint(chain) and not (looks_back or self._is_history(word)):
            if tense_of(chain[-1]) != "present":
                yield "story", self.story
            if tense_of(chain[-1]) != "past":
                yield "today", self.today

    def _is_history(self, word: Word) -> bool:
        """Whether the nearest tensed verb at or above the word is dated well before the news."""
        verb: Word | None = word
        while verb is not None and tense_of(verb) == "none":
            verb = verb.head
        return verb is not None and verb in self.stated and self._is_old(self.stated[verb].date)

    def _is_old(self, day: str | None) -> bool:
        if day is None or self.today is None:
            return False
        return day < self.today and not self.today.startswith(day) and not self.is_recent(day)

    def since_history(self, word: Word) -> int | None:
        """Returns how many sentences ago the article gave a date from well before the news."""
        for distance in range(CARRIED_SENTENCES):
            if word.sentence.index - distance in self._with_history:
                return distance
        return None

    def _from_previous_sentences(self, word: Word, verb: Word) -> Iterator[tuple[str, str | None]]:
        for distance in range(1, CARRIED_SENTENCES + 1):
            if dated := self._dated_verbs.get(word.sentence.index - distance):
                last = min(dated, key=lambda one: len(path_to_root(one)))
                same_subject = bool(self._subjects(verb) & self._subjects(last))
                yield f"carried {min(distance, 2)} {same_subject}", self.stated[last].date
                return

    def _subjects(self, verb: Word) -> set[str]:
        subject = subject_of(verb)
        return set() if subject is None else self._names(subject)

    def _names(self, head: Word) -> set[str]:
        return {chain.name for chain in self.analysis.references.chains_of(head)} or {head.lemma}

    def _date_stated_elsewhere(self, word: Word) -> str | None:
        """Returns the date that the article states at another mention of the same event."""
        others = self._stated_by_root.get(root_of(word))
        other = self.same_event(word, others) if others else None
        return None if other is None else self.stated[other].date

    def same_event(self, word: Word, others: Sequence[Word]) -> Word | None:
        """Returns the first of `others` (triggers with the same root) that is the same event."""
        if not may_repeat(word):
            return None
        agreeing = (o for o in others[:MAX_COMPARED] if o is not word and self._agree(word, o))
        return next(agreeing, None)

    def _agree(self, word: Word, other: Word) -> bool:
        if tense_of(word) == "future" and tense_of(other) in {"past", "perfect", "pluperfect"}:
            return False
        if any(child.lower in ANOTHER or child.lower in EARLIER for child in word.children):
            return False
        if self._is_history(word) and not (other in self.stated and self._is_history(other)):
            return False
        own, others = self._participants(word), self._participants(other)
        if not word.is_verb and not (own and others):
            return word.tag == "NN" and word.child("det", "poss") is not None
        return bool(own and others) and (own <= others or others <= own)

    def _participants(self, word: Word) -> set[str]:
        return {name for _, head in self._arguments.get(word, ()) for name in self._names(head)}

    def _lead_day(self) -> str | None:
        days = (e.date for index in self._opening for e in self._in_sentence[index])
        return next((day for day in days if self.is_recent(day)), None)

    def _speech_days(self) -> list[str | None]:
        """Returns, for each sentence, the last recent day that was stated for a speech verb."""
        days, day = [], None
        for sentence in self.analysis.document.sentences:
            for verb in self._dated_verbs.get(sentence.index, ()):
                if verb.lemma in REPORTING and self.is_recent(self.stated[verb].date):
                    day = self.stated[verb].date
            days.append(day)
        return days

    def _is_recent(self, day: str | None) -> bool:
        published = self.analysis.published
        if day is None or len(day) < len("YYYY-MM-DD") or published is None:
            return False
        return timedelta(0) <= published - date.fromisoformat(day) <= timedelta(NEWS_DAYS)


def may_repeat(word: Word) -> bool:
    """Each "said" is a statement of its own, unlike "announced the deal"."""
    return word.lemma not in REPORTING or word.child("dobj") is not None


def _looks_back(chain: list[Word]) -> bool:
    """Whether the wording puts the event at an unspecified time before the news.

    Examples: "had closed the mill", "previously owned", "the mill built by Varnholt Steel".
    """
    top = chain[-1]
    modifiers = (child.lower for word in chain for child in word.children_by("advmod", "amod"))
    is_background = top.dep in {"acl", "amod", "relcl"} and top.tag in {"VBN", "VBD"}
    is_background |= top.tag in {"VBN", "VBD"} and any(c.lower == "first" for c in top.children)
    return tense_of(top) == "pluperfect" or is_background or not EARLIER.isdisjoint(modifiers)
