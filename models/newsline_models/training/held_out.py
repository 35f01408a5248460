"""A held-out article as the encoder has read it, with what its labels say of each happening."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from newsline_models.annotate.english.analysis import Analysis, Anchors
from newsline_models.annotate.english.anchoring import anchor
from newsline_models.annotate.english.events.summary import Summariser
from newsline_models.annotate.english.news.happenings import Happening
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.training.company_events import CompanyEvent
from newsline_models.training.encoder.examples import word_at
from newsline_models.training.encoder.labels import LabelledEvent, Labels

FRESH_DAYS = 2  # the label "now" stands for the day of publication or this many before it


@dataclass(frozen=True)
class Text:
    """`events` maps each labelled trigger to its event. `listed` are the second set of labels."""

    analysis: Analysis
    anchors: Anchors
    events: dict[Word, LabelledEvent]
    listed: Sequence[CompanyEvent]

    @cached_property
    def summariser(self) -> Summariser:
        analysis = self.analysis
        return Summariser(analysis.document, analysis.references, analysis.in_timex)

    def label_of(self, happening: Happening) -> LabelledEvent | None:
        """Accepts a trigger next to the labelled one in the tree, as "agreed" is to "buy"."""
        votes: Counter[str] = Counter()
        for word, chance in happening.chances.items():
            near = (self.events[w] for w in (word, word.head, *word.children) if w in self.events)
            if event := next(near, None):
                votes[event.id] += round(chance * (1000 if word in self.events else 300))
        best = max(votes, key=votes.__getitem__, default=None)
        return next((event for event in self.events.values() if event.id == best), None)

    def listed_as(self, happening: Happening) -> CompanyEvent | None:
        """A summary may tell of two events, so the one that has the trigger's word is preferred."""
        votes: Counter[CompanyEvent] = Counter()
        for word, chance in happening.by_sentence.items():
            for event in self.listed:
                if event.is_told_by(self.summariser.summary(word)):
                    has_trigger = any(map(word.lower.startswith, event.words))
                    votes[event] += round(chance * (1000 if has_trigger else 300))
        return max(votes, key=votes.__getitem__, default=None)

    def dates_of(self, event: LabelledEvent) -> list[list[str | None]]:
        """Returns the dates that are not wrong, in groups of equally good ones, the best first."""
        if event.date == "now" and (today := self.analysis.published):
            return [[str(today - timedelta(days)) for days in range(FRESH_DAYS + 1)], [None]]
        return [[event.date], [event.date[: len("YYYY-MM")]], [None]]

    def is_dated_well(self, event: LabelledEvent, day: str | None) -> bool:
        is_vague = event.date == "?" or len(event.date) == len("YYYY")
        if day is None or event.date == "?":
            return is_vague
        return day.startswith(event.date) or any(day in days for days in self.dates_of(event))


def text_of(analysis: Analysis, labels: Labels, listed: Sequence[CompanyEvent]) -> Text:
    words = ((word_at(analysis, at), event) for event in labels.events for at in event.mentions)
    return Text(analysis, anchor(analysis), {word: event for word, event in words if word}, listed)
